import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { assetPath } from "../../assets.ts";
import { GraderError, messageOf, UsageError } from "../../errors.ts";
import { sandboxFor } from "../../graders/grader.ts";
import { openCourse } from "../../graders/open-course.ts";
import { readSubmission } from "../../intake/read-submission.ts";
import { examine } from "../../judging/examine.ts";
import type { Course } from "../../paper/course.ts";
import type { Paper } from "../../paper/paper.ts";
import { terminalText } from "../../reports/escape.ts";
import { afterPenalty } from "../../scoring/late.ts";
import { score } from "../../scoring/score.ts";
import { writeAtomically } from "../../store/disk.ts";
import { type GradescopeResults, gradescopeError, gradescopeResults } from "../gradescope.ts";
import { withDeadline } from "./deadline.ts";
import { latenessOf, parseMetadata, seedOf } from "./metadata.ts";
import { type AutograderSettings, SETTINGS_FILE } from "./settings.ts";

/** Leaves time to write the results before run_autograder ends this program. */
const DEADLINE_SECONDS = 540;

const SEEDS_TO_TRY = 3;

/** An instructor's code may fail on a rare draw. What it says then can quote the solution, so only staff read it. */
async function paperFrom(course: Course, first: string): Promise<{ seed: string; paper: Paper }> {
  for (let tries = 0; tries < SEEDS_TO_TRY; tries++) {
    const seed = tries === 0 ? first : `${first}-${tries}`;
    try {
      return { seed, paper: await course.setPaper(seed) };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.log(`With --seed ${seed}: ${error.message}`);
    }
  }
  throw new GraderError("The lab's own code failed while the cases were drawn. The staff's log says why.");
}

/** Grades the attempt in Gradescope's folder. Standard output is for staff only. */
async function gradeAttempt(root: string): Promise<GradescopeResults> {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const settings: AutograderSettings = JSON.parse(await readFile(assetPath(SETTINGS_FILE), "utf8"));
  const { allowUnconfined } = settings;
  const { folder } = settings.lab;
  const lab = { ...settings.lab, folder: folder && { ...folder, path: assetPath(folder.path) } };
  const metadata = parseMetadata(await readFile(join(root, "submission_metadata.json"), "utf8"));
  const { late, flags } = latenessOf(metadata, lab);
  const course = await openCourse(lab, { python: "python3", allowUnconfined });
  const { seed, paper } = await paperFrom(course, seedOf(metadata, settings.secret)).catch(async (error) => {
    await course.close?.();
    throw error;
  });
  console.log([`To repeat this run, give labgrade check: --hidden --seed ${seed}`, ...flags].join("\n"));

  const sandbox = withDeadline(
    sandboxFor({ lab, paper, panel: course, python: "python3", allowUnconfined }),
    deadline,
  );
  try {
    const submission = await readSubmission(join(root, "submission"));
    const { findings } = await examine(submission, sandbox, {
      paper,
      panel: course,
      solution: course.solution,
      isPrivate: true,
      figures: false,
    });
    for (const remark of [...(findings.doubts ?? []), ...(findings.flags ?? [])])
      console.log(terminalText(remark));
    const result = score({ id: String(metadata.id), lab, findings });
    const finalScore =
      late && result.score !== null ? afterPenalty(result.score, late.percent) : result.score;
    return gradescopeResults({ ...result, late, finalScore }, settings.hiddenVisibility);
  } finally {
    await Promise.all([sandbox.close(), course.close?.()]);
  }
}

const [root] = process.argv.slice(2);
const results = await gradeAttempt(root).catch((error: unknown) => {
  console.error(error);
  return gradescopeError(messageOf(error));
});
await writeAtomically(join(root, "results", "results.json"), JSON.stringify(results));
