import { isKept, newLab } from "../new-lab/new-lab.ts";
import { summaryOf } from "../new-lab/summary.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { EXIT, say } from "./run.ts";

export async function runNew(
  solution: string,
  flags: { out?: string; python: string; unconfined?: boolean },
): Promise<void> {
  const python = pythonForOwnWork(solution, flags.python);
  const made = await newLab(solution, flags.out, { python, allowUnconfined: flags.unconfined ?? false });
  say(summaryOf(made));
  process.exitCode = made.fates.some(isKept) ? EXIT.success : EXIT.belowGate;
}
