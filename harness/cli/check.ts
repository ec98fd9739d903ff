import { writeFile } from "node:fs/promises";
import { relative } from "node:path";
import { Command, Option } from "commander";
import { messageOf } from "../errors.ts";
import type { Grader } from "../judging/grader.ts";
import type { Lab } from "../scoring/lab.ts";
import { FORMATS, type Format, type Report } from "./formats.ts";
import { parsePercent, pythonOption } from "./options.ts";
import { EXIT } from "./run.ts";

export interface CheckFlags {
  format: keyof typeof FORMATS;
  minScore: number;
  python: string;
  step?: string;
  studentNumber?: string;
  watch?: boolean;
}

/** The lab to score against, and a grader for those of its checks that are to run. */
export type GraderSource<Flags> = (flags: Flags) => Promise<{ lab: Lab; grader: Grader }>;

/** The `check` command of labgrade and of the students' kit, which also keeps the feedback `page` up to date. */
export function checkCommand<Flags extends CheckFlags>(
  openGrader: GraderSource<Flags>,
  page?: string,
): Command {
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
    .option("--watch", "check again whenever the work is saved")
    .addOption(pythonOption())
    .action(async (path: string, flags: Flags) => {
      const { lab, grader } = await openGrader(flags);
      try {
        const checkOnce = await prepareCheck({ path, flags, lab, grader, page });
        if (flags.watch) await (await import("./watch.ts")).watchSubmission(path, checkOnce);
        else process.exitCode = await checkOnce();
      } finally {
        await grader.close();
      }
    });
}

interface Check {
  path: string;
  flags: CheckFlags;
  lab: Lab;
  grader: Grader;
  page?: string;
}

/** Returns a function that grades the work as it then stands, reports, and gives the exit code. */
async function prepareCheck({ path, flags, lab, grader, page }: Check): Promise<() => Promise<number>> {
  const { checkPath, findStep, meetsGate } = await import("../judging/self-check.ts");
  const format: Format = FORMATS[flags.format];
  const step = flags.step === undefined ? undefined : findStep(lab, flags.step);
  const options = { step, studentNumber: flags.studentNumber, figures: format.drawsFigures };
  return async () => {
    const report = await checkPath(path, lab, grader, options);
    const output = await format.render(report, path);
    if (flags.watch) console.clear();
    process.stdout.write(output);
    if (page && flags.format === "text") await writePage(page, report, path);
    if (report.result.status === "error") return EXIT.error;
    return format.ignoresGate || meetsGate(report.result, flags.minScore) ? EXIT.success : EXIT.belowGate;
  };
}

/** The verdict stands even where the page cannot be written. */
async function writePage(page: string, report: Report, path: string): Promise<void> {
  const outcome = await writeFile(page, await FORMATS.html.render(report, path)).then(
    () => `The full report, with plots, is in ${relative(".", page)}.`,
    (error) => `The full report could not be saved: ${messageOf(error)}`,
  );
  console.log(`\n${outcome}`);
}
