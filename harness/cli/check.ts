import { Command, Option } from "commander";
import type { Grader } from "../judging/grader.ts";
import type { Lab } from "../scoring/lab.ts";
import { FORMATS } from "./formats.ts";
import { parsePercent, pythonOption } from "./options.ts";
import { EXIT } from "./run.ts";

export interface CheckFlags {
  format: keyof typeof FORMATS;
  minScore: number;
  python: string;
  step?: string;
  studentNumber?: string;
}

/** The lab to score against, and a grader for those of its checks that are to run. */
export type GraderSource<Flags> = (flags: Flags) => Promise<{ lab: Lab; grader: Grader }>;

/** The `check` command. labgrade and the students' kit differ only in where their grader comes from. */
export function checkCommand<Flags extends CheckFlags>(openGrader: GraderSource<Flags>): Command {
  return new Command("check")
    .description("grade one file, folder or notebook")
    .argument("[path]", "the work to check", ".")
    .addOption(
      new Option("--format <format>", "what to write to standard output")
        .choices(Object.keys(FORMATS))
        .default("text"),
    )
    .option("--min-score <percent>", "exit with 1 below this share of the points", parsePercent, 100)
    .option("--step <name>", "run this step alone")
    .option("--student-number <number>", "seeds the plots of your own data")
    .addOption(pythonOption())
    .action(async (path: string, flags: Flags) => {
      const { checkPath, findStep, meetsGate } = await import("../judging/self-check.ts");
      const { lab, grader } = await openGrader(flags);
      try {
        const format = FORMATS[flags.format];
        const step = flags.step === undefined ? undefined : findStep(lab, flags.step);
        const report = await checkPath(path, lab, grader, {
          step,
          studentNumber: flags.studentNumber,
          figures: format.drawsFigures,
        });
        process.stdout.write(await format.render(report));
        if (report.result.status === "error") process.exitCode = EXIT.error;
        else process.exitCode = meetsGate(report.result, flags.minScore) ? EXIT.success : EXIT.belowGate;
      } finally {
        await grader.close();
      }
    });
}
