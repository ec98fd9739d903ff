import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import seedrandom from "seedrandom";
import { assetPath } from "../harness/assets.ts";
import { sandboxFor } from "../harness/graders/grader.ts";
import { openCourse } from "../harness/graders/open-course.ts";
import { readSubmission } from "../harness/intake/read-submission.ts";
import { examine } from "../harness/judging/examine.ts";
import { loadLab } from "../harness/lab/load.ts";
import { placeOf } from "../harness/reports/view/wording.ts";
import type { Sandbox } from "../harness/sandbox/contract.ts";
import type { Verdict } from "../harness/scoring/result.ts";
import { folderWith, middle, report } from "./measure.ts";

const LAB = assetPath("fixtures/own-labs/house-prices");
const MACHINE = { python: "python3", allowUnconfined: false };
const LARGE_ROWS = 15_000;
/** Clean and leaky, with rows that their values tell and rows that only nudges do. */
const AT_SCALE = [
  "clean/plain-dropna.py",
  "clean/iqr-outliers-first.ipynb",
  "clean/csv-module.py",
  "leaky/selects.alpha-loop.ipynb",
  "leaky/preprocessing.scaler-refitted-on-test.py",
  "leaky/preprocessing.minmax-by-hand.py",
].map((name) => assetPath(`fixtures/leak-programs/${name}`));

interface Trial {
  path: string;
  verdict: Verdict;
  reruns: number;
  /** Of the check, and of the program's ordinary run before it. */
  cpu: { check: number; run: number };
}

/** Of this process and all below it, those that have ended included. Linux only. */
function cpuSeconds(pid = String(process.pid)): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
  const ticks = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 15);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "latin1").match(/\d+/g) ?? [];
  return (
    ticks.reduce((sum, each) => sum + Number(each) / 100, 0) +
    children.reduce((sum, child) => sum + cpuSeconds(child), 0)
  );
}

async function trials(labFolder: string, paths: string[]): Promise<Trial[]> {
  const lab = loadLab(labFolder);
  const panel = await openCourse(lab, MACHINE);
  const paper = await panel.setPaper("bench");
  const sandbox = sandboxFor({ lab, paper, panel, ...MACHINE });
  const all: Trial[] = [];
  for (const path of paths) {
    const starts: number[] = [];
    const counting: Sandbox = {
      ...sandbox,
      runWhole(program, options) {
        starts.push(cpuSeconds());
        return sandbox.runWhole(program, options);
      },
    };
    const { findings } = await examine(await readSubmission(path), counting, {
      paper,
      panel,
      figures: false,
    });
    const end = cpuSeconds();
    const [first = end, second = end] = starts;
    all.push({
      path,
      verdict: findings.verdicts[0],
      reruns: starts.length - 1,
      cpu: { check: end - second, run: second - first },
    });
  }
  await Promise.all([sandbox.close(), panel.close?.()]);
  return all;
}

function describe({ path, verdict: { status, mistake, location, message }, reruns, cpu }: Trial): void {
  const found =
    status === "blocked"
      ? `blocked: ${message}`
      : `${mistake ?? status}${
          location
            ? `, ${placeOf(location)
                .replace(basename(path), "")
                .replace(/^(, |:)/, "")}`
            : ""
        }`;
  report(`  ${basename(path)}`, `${reruns} reruns, ${cpu.check.toFixed(2)} s CPU, ${found}`);
}

/** The same houses many times over, each number moved a little. */
function largeLab(): string {
  const [header, ...rows] = readFileSync(join(LAB, "given/houses.csv"), "utf8").trim().split("\n");
  const random = seedrandom("houses");
  const moved = (cell: string): string =>
    /^\d/.test(cell)
      ? (Number(cell) * (0.85 + 0.3 * random())).toFixed(cell.split(".")[1]?.length ?? 0)
      : cell;
  const lines = Array.from({ length: LARGE_ROWS }, (_, i) =>
    [i + 1, ...rows[i % rows.length].split(",").slice(1).map(moved)].join(),
  );
  return folderWith({
    "lab.json": readFileSync(join(LAB, "lab.json"), "utf8"),
    "given/houses.csv": [header, ...lines, ""].join("\n"),
  });
}

/** `folder` holds programs in clean/ and leaky/. They are for the house-prices lab, unless it is a lab itself. */
export async function benchLeaks(folder = assetPath("bench/leak-programs")): Promise<void> {
  const [cleanPaths, leakyPaths] = ["clean", "leaky"].map((label) =>
    readdirSync(join(folder, label)).map((name) => join(folder, label, name)),
  );
  const all = await trials(existsSync(join(folder, "lab.json")) ? folder : LAB, [
    ...cleanPaths,
    ...leakyPaths,
  ]);
  all.forEach(describe);
  const having = (status: string, paths: string[]): string =>
    `${all.filter(({ path, verdict }) => verdict.status === status && paths.includes(path)).length} of ${paths.length}`;
  report("Leaky programs found", having("failed", leakyPaths));
  report("Clean programs accused", having("failed", cleanPaths));
  report("Programs blocked", having("blocked", [...cleanPaths, ...leakyPaths]));
  const spread = (values: number[]): string =>
    `${+middle(values).toFixed(2)} at the median, ${+Math.max(...values).toFixed(2)} at most`;
  report("Reruns", spread(all.map(({ reruns }) => reruns)));
  report("CPU seconds of the check", spread(all.map(({ cpu }) => cpu.check)));
  report("CPU seconds with the program's own run", spread(all.map(({ cpu }) => cpu.check + cpu.run)));
}

export async function benchLeaksAtScale(): Promise<void> {
  for (const [rows, lab] of [
    ["150", LAB],
    [LARGE_ROWS.toLocaleString("en"), largeLab()],
  ]) {
    console.log(`On ${rows} rows:`);
    (await trials(lab, AT_SCALE)).forEach(describe);
  }
}
