import type { Student } from "../../../intake/student.ts";
import type { Lab } from "../../../lab/lab.ts";
import type { CheckResult, Result } from "../../../scoring/result.ts";
import type { ClassEntry } from "../entry.ts";

const STEPS = ["ridgeFit", "mseLoss", "standardize", "selectModel"];

export const LAB: Lab = {
  name: "made-up",
  title: "A made-up lab",
  checks: STEPS.map((step) => ({ step, id: "values", points: 25, hidden: false })),
  manual: [],
  allowedImports: [],
  forbidden: [],
  graceMinutes: 0,
  late: [],
};

interface Facts {
  /** The checks that failed, by step. */
  failed?: Record<string, Partial<CheckResult>>;
  student?: Partial<Student>;
  result?: Partial<Result>;
  workDir?: string;
}

export function madeUpEntry(id: string, { failed = {}, student, result, workDir }: Facts = {}): ClassEntry {
  const checks = LAB.checks.map(({ step, id, points }): CheckResult => {
    const check = { step, id, title: "Returns the right values", maxPoints: points };
    return step in failed
      ? { ...check, status: "failed", points: 0, ...failed[step] }
      : { ...check, status: "passed", points };
  });
  const score = checks.reduce((sum, { points }) => sum + points, 0);
  return {
    student: { id, flags: [], lms: {}, ...student },
    result: {
      id,
      lab: LAB.name,
      status: "graded",
      score,
      maxScore: 100,
      finalScore: score,
      maxFinalScore: 100,
      manual: [],
      notes: [],
      replay: `labgrade check work/${id} --seed 5eed`,
      checks,
      ...result,
    },
    feedbackPage: `feedback/${id}.html`,
    workDir,
  };
}
