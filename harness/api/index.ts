import { UsageError } from "../errors.ts";
import { graderForSeed } from "../graders/seeded-grader.ts";
import { checkPath, findStep } from "../graders/self-check.ts";
import { loadLab } from "../lab/load.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import { pythonForWork } from "../sandbox/python/find-python.ts";
import type { Result } from "../scoring/result.ts";

export { GraderError, UsageError } from "../errors.ts";
export type { CheckResult, Result } from "../scoring/result.ts";

interface CommonOptions {
  /** A built-in lab, a lab file, or the folder of a lab of your own. */
  lab?: string;
  /** The seed of the cases. */
  seed?: string;
  /** The Python interpreter. By default, the first that is found with numpy. */
  python?: string;
  /** Run Python even where it cannot be confined. Only for code that you trust. */
  unconfined?: boolean;
}

export interface CheckOptions extends CommonOptions {
  /** Run this step alone. */
  step?: string;
  /** Also run the checks that the lab hides. */
  hidden?: boolean;
}

export interface GradeOptions extends CommonOptions {
  /** The output folder. It keeps the private seed, the marks and the reports. */
  out: string;
  /** How many submissions to grade at once. */
  jobs?: number;
  /** A CSV file with an id column, or the LMS's gradebook export. */
  roster?: string;
  onProgress?(done: number, total: number): void;
}

/** Grades one file, folder or notebook. A fault of the grader gives a result whose status is `error`. */
export async function check(path: string, options: CheckOptions = {}): Promise<Result> {
  const { seed = PUBLIC_SEED, unconfined = false } = options;
  const python = pythonForWork(unconfined, options.python);
  const lab = loadLab(options.lab ?? "model-selection");
  const step = options.step === undefined ? undefined : findStep(lab, options.step);
  const grader = await graderForSeed({
    lab,
    hidden: options.hidden ?? false,
    seed,
    python,
    allowUnconfined: unconfined,
  });
  try {
    return (await checkPath(path, lab, grader, { step, figures: false })).result;
  } finally {
    await grader.close();
  }
}

/** Grades a class and writes its reports, as `labgrade grade` does. Gives one result for each student. */
export async function grade(path: string, options: GradeOptions): Promise<Result[]> {
  const { jobs = 1, out } = options;
  if (!out) throw new UsageError("out must name the output folder.");
  if (!Number.isInteger(jobs) || jobs < 1) throw new UsageError("jobs takes a whole number from 1.");
  const { gradeClass } = await import("../grade/grade-class.ts");
  const { entries } = await gradeClass(path, options);
  return entries.map(({ result }) => result);
}
