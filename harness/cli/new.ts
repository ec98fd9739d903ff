import { Command } from "commander";
import { terminalText } from "../reports/escape.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { pythonOption, unconfinedOption } from "./options.ts";
import { EXIT } from "./run.ts";

interface NewFlags {
  out?: string;
  python: string;
  unconfined?: boolean;
}

export function newCommand(): Command {
  return new Command("new")
    .description("write a lab's folder from your own solution")
    .argument("<solution>", "a .py, .ipynb, .ts or .js file, or a folder of them")
    .option("--out <dir>", "a new or empty folder (default: NAME-lab, after the solution)")
    .addOption(pythonOption())
    .addOption(unconfinedOption())
    .action(async (solution: string, { out, python, unconfined = false }: NewFlags) => {
      const { isKept, newLab } = await import("../new-lab/new-lab.ts");
      const { summaryOf } = await import("../new-lab/summary.ts");
      const made = await newLab(solution, out, {
        python: pythonForOwnWork(solution, python),
        allowUnconfined: unconfined,
      });
      console.log(terminalText(summaryOf(made)));
      process.exitCode = made.fates.some(isKept) ? EXIT.success : EXIT.belowGate;
    });
}
