import type { Submission } from "../harness/intake/submission.ts";
import { timeBareProcess, timeVitest } from "./baselines.ts";
import { classOf, cycling, grade, LOOPING, RIGHT, wrongVersionsOf } from "./classes.ts";
import { type Cost, folderWith, LABGRADE, marginal, report, run, seconds, times } from "./measure.ts";
import { timeNbgrader } from "./nbgrader.ts";
import { timeCheck, timeKitCheck, timeWatch } from "./self-check.ts";

const [FEW, MANY] = [20, 220];

const perSubmission = (workOf: Parameters<typeof classOf>[1], ...flags: string[]): Cost =>
  marginal((size) => grade(classOf(size, workOf), ...flags), FEW, MANY);

/** One job otherwise borrows the second core, since the grader works while its sandbox does. */
function onOneCore(work: Submission): Cost {
  const pinned = [
    "taskset",
    "--cpu-list",
    "0",
    process.execPath,
    LABGRADE,
    "grade",
    "--seed",
    "bench",
    "--jobs",
    "1",
  ];
  return marginal((size) => run([...pinned, classOf(size, () => work), "--out", folderWith()]), FEW, MANY);
}

/** Batches and self-checks, beside the peers. */
export async function benchPeers(nbgraderPath?: string): Promise<void> {
  const nbgrader = nbgraderPath === undefined ? undefined : timeNbgrader(nbgraderPath);
  if (nbgrader) {
    report("nbgrader, each further submission", seconds(nbgrader.batch));
    report("nbgrader validate", seconds(nbgrader.validate));
  }
  const vitest = timeVitest(RIGHT.JavaScript);
  report("One vitest run (JavaScript)", seconds(vitest));

  for (const [language, work] of Object.entries(RIGHT)) {
    const batch = perSubmission(() => work);
    const bare = await timeBareProcess(work);
    report(`${language}: each further submission`, seconds(batch));
    if (nbgrader) report("  faster than nbgrader (target 10)", times(nbgrader.batch.wall / batch.wall));
    report("  faster than vitest (target 3)", times(vitest.wall / batch.wall));
    report(
      "  CPU against a bare process (at most 1.5)",
      `${times(batch.cpu / bare.cpu)} of ${bare.cpu.toFixed(3)} s`,
    );

    const cold = timeCheck(work);
    for (const [place, cost] of Object.entries({ installed: cold, "in a kit": timeKitCheck(work) })) {
      const ratio = nbgrader
        ? `, ${times(nbgrader.validate.wall / cost.wall)} faster than nbgrader (target 4)`
        : "";
      report(`  check from cold, ${place}`, `${cost.wall.toFixed(3)} s${ratio}`);
    }
    const watch = await timeWatch(work);
    report(
      "  --watch, save to verdict (under 0.5 of cold)",
      `${watch.toFixed(3)} s, ${times(watch / cold.wall)}`,
    );
  }
}

/** Wrong work against right, and two jobs against one. */
export function benchMixes(): void {
  for (const language of ["JavaScript", "Python"] as const) {
    const right = RIGHT[language];
    const wrongOf = cycling(wrongVersionsOf(right));
    const allRight = perSubmission(() => right, "--jobs", "2");
    const mixed = perSubmission(
      (i) => (i % 50 === 25 ? LOOPING[language] : i % 2 ? right : wrongOf(i / 2)),
      "--jobs",
      "2",
    );
    report(
      `${language}: a wrong submission against a right one (at most 2)`,
      times(perSubmission(wrongOf, "--jobs", "2").cpu / allRight.cpu),
    );
    report("  half wrong and 2% looping (at most 2)", times(mixed.wall / allRight.wall));
    report(
      "  two jobs against one (target 1.8)",
      times(perSubmission(() => right, "--jobs", "1").wall / allRight.wall),
    );
    if (process.platform === "linux")
      report("  the same, with the one job held to one core", times(onOneCore(right).wall / allRight.wall));
  }
}
