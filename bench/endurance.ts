import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { assetPath } from "../harness/assets.ts";
import { rewritten } from "../harness/audit/fixtures.ts";
import type { Submission } from "../harness/intake/submission.ts";
import { isHeld } from "../harness/reports/class/entry.ts";
import type { Result } from "../harness/scoring/result.ts";
import { digest } from "../harness/store/digest.ts";
import { classOf, cycling, grade, LOOPING, RIGHT, withFirstLine, wrongVersionsOf } from "./classes.ts";
import { folderWith, LABGRADE, labgrade, report, seconds, times } from "./measure.ts";

const atTopLevel = (right: Submission, line: string): Submission =>
  rewritten(right, (text) => `${line}\n${text}`);

const MISBEHAVING = [
  ...Object.values(LOOPING),
  ...[
    "const hoard = []; for (;;) hoard.push(new Array(1e6).fill(1));",
    "return new Promise(() => {});",
    "process.exit(3);",
    "console.log('x'.repeat(1e4)); return mseLoss(X, y, w);",
    "for (let i = 0; i < 1e4; i++) console.log('{\"score\":100}');",
    "Math.abs = () => 0; Object.is = () => true; return 99;",
  ].map((line) => withFirstLine("JavaScript", line)),
  ...[
    "hoard = [bytearray(2**26) for _ in range(999)]",
    "import ctypes; ctypes.string_at(0)",
    "import os; os._exit(3)",
    "import time; time.sleep(9999)",
    "return mse_loss(X, y, w)",
    "print('x' * 10**6)",
  ].map((line) => withFirstLine("Python", line)),
  ...["while (true) {}", "process.kill(process.pid, 'SIGKILL');", "export function broken(xs {"].map((line) =>
    atTopLevel(RIGHT.JavaScript, line),
  ),
  ...["while True: pass", "name = input()", "open('notes.txt', 'w').write('x')", "def broken(xs:"].map(
    (line) => atTopLevel(RIGHT.Python, line),
  ),
];

const wrongOf = cycling(Object.values(RIGHT).flatMap(wrongVersionsOf));

/** Of each thousand, 21 misbehave and about a third are wrong. Two in five are Python. */
function mixedWork(student: number): Submission {
  const place = student % 1000;
  if (place % 47 === 46) return MISBEHAVING[Math.floor(place / 47)];
  if (place % 3 === 0) return wrongOf(place / 3);
  return cycling([RIGHT.JavaScript, RIGHT.Python, RIGHT.JavaScript, RIGHT.Python, RIGHT.TypeScript])(place);
}

/** The digest covers every verdict, mark and hold. Its lines are kept, so that two runs can be compared. */
function reportVerdicts(out: string, size: number, part: string): void {
  const { submissions }: { submissions: Result[] } = JSON.parse(
    readFileSync(join(out, "results.json"), "utf8"),
  );
  assert.equal(submissions.filter(({ status }) => status === "graded").length, size);
  const lines = submissions.map((result) => {
    const { id, score, finalScore, checks } = result;
    const verdicts = checks.map(({ status, mistake, mistakes = [mistake] }) =>
      [status, ...mistakes].join(" ").trim(),
    );
    return `${[id, score, finalScore, isHeld(result) ? "held" : "", ...verdicts].join()}\n`;
  });
  const path = join(tmpdir(), `labgrade-${part}-${size}.csv`);
  writeFileSync(path, lines.join(""));
  report("  marks held", String(submissions.filter(isHeld).length));
  report("  digest of the verdicts, marks and holds", `${digest(lines).slice(0, 12)}, of ${path}`);
}

/** A large class against one of a tenth the size, and a rerun of the smaller. */
export function benchScale(size: number): void {
  const smallClass = classOf(size / 10, mixedWork);
  const small = grade(smallClass);
  const rerun = labgrade(["grade", smallClass, "--out", small.out]);
  report(`${size / 10} mixed submissions`, `${seconds(small)}, ${small.peakMegabytes.toFixed(0)} MB`);
  report(
    "  again, unchanged (under 0.1 of the first run)",
    `${seconds(rerun)}, ${(rerun.wall / small.wall).toFixed(3)}`,
  );
  const large = grade(classOf(size, mixedWork));
  report(`${size} mixed submissions`, `${seconds(large)}, ${large.peakMegabytes.toFixed(0)} MB (under 500)`);
  report("  time against the smaller class (within 11)", times(large.wall / small.wall));
  reportVerdicts(large.out, size, "scale");
}

/** Linux only: processes whose command line names this package. */
const ourProcesses = (): string[] =>
  readdirSync("/proc")
    .filter((pid) => /^\d+$/.test(pid))
    .filter((pid) => {
      try {
        return [assetPath("dist"), assetPath("harness")].some((path) =>
          readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(path),
        );
      } catch {
        return false;
      }
    });

/** The class of `benchScale` on a busy machine, killed part-way and resumed. Its digest must be the same. */
export async function benchEndurance(size: number, spinning: number): Promise<void> {
  const [folder, out, temporary] = [classOf(size, mixedWork), folderWith(), folderWith()];
  const args = ["grade", folder, "--out", out, "--seed", "bench"];
  const env = { ...process.env, TMPDIR: temporary };
  const before = ourProcesses();
  const assertNothingLeft = async (): Promise<void> => {
    await setTimeout(3000);
    assert.deepEqual(
      [ourProcesses().filter((pid) => !before.includes(pid)), readdirSync(temporary)],
      [[], []],
    );
  };
  const spin = "const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e7; i++);";
  const spinners = Array.from({ length: spinning }, () => spawn(process.execPath, ["-e", spin]));
  try {
    const victim = spawn(process.execPath, [LABGRADE, ...args], { env, stdio: "ignore" });
    const ended = once(victim, "exit");
    await setTimeout(Math.min(30_000, 30 * size));
    victim.kill("SIGKILL");
    await ended;
    await assertNothingLeft();
    const resumed = labgrade(args, { env });
    await assertNothingLeft();
    report(
      `${size} on a busy machine, killed and resumed`,
      `${resumed.wall.toFixed(0)} s wall, ${resumed.peakMegabytes.toFixed(0)} MB`,
    );
    report("  load average over the last 15 minutes", loadavg()[2].toFixed(1));
    report("  rows lost, processes and temporary files left", "none");
    reportVerdicts(out, size, "endurance");
  } finally {
    for (const spinner of spinners) spinner.kill();
  }
}
