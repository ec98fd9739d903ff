import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { assetPath } from "../../assets.ts";
import { messageOf } from "../../errors.ts";
import { readSubmission } from "../../intake/read-submission.ts";
import { examine } from "../../judging/examine.ts";
import { sandboxFor } from "../../judging/grader.ts";
import { openCourse } from "../../judging/open-course.ts";
import { afterPenalty } from "../../scoring/late.ts";
import { score } from "../../scoring/score.ts";
import { type GradescopeResults, gradescopeError, gradescopeResults } from "../gradescope.ts";
import { latenessOf, parseAttempt, seedOf } from "./attempt.ts";
import { withDeadline } from "./deadline.ts";
import { type AutograderSettings, SETTINGS_FILE } from "./settings.ts";

/** Leaves time to write the results before run_autograder ends this program. */
const DEADLINE_SECONDS = 540;

/** Grades the attempt in Gradescope's folder. Standard output is for staff only. */
async function gradeAttempt(root: string): Promise<GradescopeResults> {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const settings: AutograderSettings = JSON.parse(await readFile(assetPath(SETTINGS_FILE), "utf8"));
  const { lab, allowUnconfined } = settings;
  const attempt = parseAttempt(await readFile(join(root, "submission_metadata.json"), "utf8"));
  const seed = seedOf(attempt, settings.secret);
  const { late, flags } = latenessOf(attempt, lab);
  console.log([`To repeat this run, give labgrade check: --hidden --seed ${seed}`, ...flags].join("\n"));

  const course = await openCourse(lab, { python: "python3", allowUnconfined });
  const paper = await course.setPaper(seed);
  const sandbox = withDeadline(
    sandboxFor({ lab, paper, panel: course, python: "python3", allowUnconfined }),
    deadline,
  );
  try {
    const submission = await readSubmission(join(root, "submission"));
    const { findings } = await examine(submission, sandbox, {
      paper,
      panel: course,
      examiner: course.examiner,
      figures: false,
    });
    const result = score({ id: String(attempt.id), lab, findings });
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
await writeFileAtomic(join(root, "results", "results.json"), JSON.stringify(results));
