import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeCellsOf, runInKernel } from "../harness/kit/testing/kernel.ts";
import { RIGHT } from "./classes.ts";
import { folderWith, labgrade, middle, report, times } from "./measure.ts";
import { timeValidate } from "./nbgrader.ts";

const REPEATS = 7;

/** `check` in a real kernel under Deno, from sending the cell to its last output. */
export function benchCells(nbgrader?: string): void {
  const kit = folderWith();
  labgrade(["kit", kit, "--language", "ipynb"]);
  const [setup] = codeCellsOf(readFileSync(join(kit, "lab.ipynb"), "utf8"));
  const timed = ['check("ridge_fit")', "check()"].flatMap((call) =>
    Array(REPEATS).fill({ source: `assert ${call}.passed` }),
  );
  const shown = runInKernel(kit, [setup, { source: RIGHT.Python.files[0].text }, ...timed]);
  const failed = shown.find(({ error }) => error);
  if (failed) throw new Error(failed.error);
  const seconds = shown.slice(2).map((cell) => cell.seconds);
  const [step, lab] = [seconds.slice(0, REPEATS), seconds.slice(REPEATS)].map(middle);
  report("The first check in a kernel", `${seconds[0].toFixed(3)} s`);
  report("One step from a cell, warm (under 0.3 s)", `${step.toFixed(3)} s`);
  report("A whole lab from a cell, warm", `${lab.toFixed(3)} s`);
  if (nbgrader)
    report("  faster than nbgrader validate (target 4)", times(timeValidate(nbgrader).wall / lab));
}
