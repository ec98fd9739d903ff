import { resolve } from "node:path";
import type { Layout, Student } from "../intake/student.ts";
import type { Lab } from "../scoring/lab.ts";
import { hasLateRule, UNTIMED } from "../scoring/late.ts";
import { applyMarks, type Marks, withFlags } from "../scoring/marks.ts";
import type { Findings, Result } from "../scoring/result.ts";
import { score, unscored } from "../scoring/score.ts";
import { workFolder } from "./file-names.ts";
import { staleFlags } from "./resubmission.ts";
import { gradingPath } from "./store.ts";
import type { Grading, Member, Run } from "./stored.ts";

/** Canvas marks late work itself, and in a folder it is for the TA to say. */
const TIMED_LAYOUTS: Layout[] = ["moodle", "brightspace", "gradescope"];

export interface Setting {
  outDir: string;
  run: Run;
  seed: string;
}

/** A student's result under today's rubric and marks, from what the store holds. It runs no code. */
export function rescore(
  setting: Setting,
  member: Member,
  grading: Grading | undefined,
  marks?: Marks,
): Result {
  const { lab } = setting.run;
  const { student } = member;
  const { id, ...automatic } = automaticResult(lab, member, grading);
  const named = { id, ...(student.name !== undefined && { name: student.name }), ...automatic };
  // A mark that is kept is also as late as the attempt that earned it.
  const handedIn = grading?.student ?? student;
  const flagged = withFlags(named, [
    ...student.flags,
    ...(grading?.flags ?? []),
    ...keptFlags(member, grading, lab),
    ...(grading ? staleFlags(setting.run, grading, marks) : []),
    ...(grading && lacksTime(setting.run, handedIn, marks) ? [UNTIMED] : []),
  ]);
  const result = applyMarks(flagged, lab, handedIn, marks);
  // Work that could not be attributed may be theirs, so their zero is not yet a mark.
  if (result.status === "missing" && student.unsettled && !result.overridden)
    return { ...result, finalScore: null };
  const failed = result.checks.some(({ status }) => status === "failed" || status === "blocked");
  const replayable = member.work !== "missing" && (failed || member.error !== undefined);
  return replayable ? { ...result, replay: replayCommand(setting, member, result) } : result;
}

function lacksTime({ lab, layout }: Run, { submittedAt }: Student, marks: Marks = {}): boolean {
  const isSettled = (submittedAt ?? marks.submitted ?? marks.override) !== undefined;
  return hasLateRule(lab) && TIMED_LAYOUTS.includes(layout) && !isSettled;
}

function automaticResult(lab: Lab, member: Member, grading: Grading | undefined): Result {
  const { id } = member.student;
  if (member.work === "missing")
    return unscored({ id, lab, status: "missing", message: "Nothing was handed in." });
  if (grading && covers(grading.findings, lab)) return score({ id, lab, findings: grading.findings });
  const absence = grading
    ? "The work is no longer in the download, so the lab's new checks could not be run."
    : "The stored result is damaged or gone. Run `labgrade grade` again.";
  return unscored({ id, lab, status: "error", message: member.error ?? absence });
}

/** A check that was never run would count as lost. */
function covers({ verdicts }: Findings, lab: Lab): boolean {
  const judged = new Set(verdicts.map(({ step, id }) => `${step} ${id}`));
  return lab.checks.every(({ step, id }) => judged.has(`${step} ${id}`));
}

function keptFlags({ student, work, error }: Member, grading: Grading | undefined, lab: Lab): string[] {
  if (!grading) return [];
  const kept = covers(grading.findings, lab)
    ? "The earlier mark is kept."
    : "The earlier mark is still stored, but the lab has gained checks since.";
  if (work === "vanished") {
    return [`The work is no longer in the download. ${kept} To drop it, delete ${gradingPath(student.id)}.`];
  }
  return error === undefined ? [] : [`The grader failed this time. ${kept} ${error}`];
}

function replayCommand({ outDir, run, seed }: Setting, member: Member, result: Result): string {
  return shellCommand([
    ...["labgrade", "check", member.path ?? resolve(outDir, workFolder(member.student.id))],
    ...["--lab", run.labSource, "--seed", seed, "--hidden"],
    ...(result.language === "javascript" || run.python === "python3" ? [] : ["--python", run.python]),
    ...(result.unconfined ? ["--unconfined"] : []),
  ]);
}

function shellCommand(words: string[]): string {
  return words
    .map((word) => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
