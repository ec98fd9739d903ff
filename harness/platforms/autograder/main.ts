import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { assetPath } from "../../assets.ts";
import { messageOf } from "../../errors.ts";
import { readSubmission } from "../../intake/read-submission.ts";
import { graderForSeed } from "../../judging/seeded-grader.ts";
import { afterPenalty } from "../../scoring/late.ts";
import { score } from "../../scoring/score.ts";
import { type GradescopeResults, gradescopeError, gradescopeResults } from "../gradescope.ts";
import { latenessOf, parseAttempt, seedOf } from "./attempt.ts";
import { type AutograderSettings, SETTINGS_FILE } from "./settings.ts";

/** Grades the attempt in Gradescope's folder. Standard output is for staff only. */
async function gradeAttempt(root: string): Promise<GradescopeResults> {
  const settings: AutograderSettings = JSON.parse(await readFile(assetPath(SETTINGS_FILE), "utf8"));
  const { lab, allowUnconfined } = settings;
  const attempt = parseAttempt(await readFile(join(root, "submission_metadata.json"), "utf8"));
  const seed = seedOf(attempt, settings.secret);
  const { late, flags } = latenessOf(attempt, lab);
  console.log([`To repeat this run, give labgrade check: --hidden --seed ${seed}`, ...flags].join("\n"));

  const grader = await graderForSeed({ lab, seed, python: "python3", allowUnconfined });
  try {
    const { findings } = await grader.examine(await readSubmission(join(root, "submission")), {
      figures: false,
    });
    const result = score({ id: String(attempt.id), lab, findings });
    const finalScore =
      late && result.score !== null ? afterPenalty(result.score, late.percent) : result.score;
    return gradescopeResults({ ...result, late, finalScore }, settings.hiddenVisibility);
  } finally {
    await grader.close();
  }
}

const [root] = process.argv.slice(2);
const results = await gradeAttempt(root).catch((error: unknown) => {
  console.error(error);
  return gradescopeError(messageOf(error));
});
await writeFileAtomic(join(root, "results", "results.json"), JSON.stringify(results));
