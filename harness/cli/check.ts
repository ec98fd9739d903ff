import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { relative } from "node:path";
import { Command, Option } from "commander";
import { messageOf, UsageError } from "../errors.ts";
import type { Grader } from "../graders/grader.ts";
import type { Lab } from "../lab/lab.ts";
import type { Feedback } from "../reports/feedback.ts";
import { pythonForWork } from "../sandbox/python/find-python.ts";
import { startPythonAhead } from "../sandbox/python/head-start.ts";
import { canonicalName } from "../values/shape.ts";
import { FORMATS, type Format } from "./formats.ts";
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

interface Checker {
  lab: Lab;
  /** For those of the lab's checks that are to run. */
  grader: Grader;
  /** A kit's feedback page, which is kept up to date. */
  page?: string;
  /** How a kit's check is typed. */
  command?: string;
  /** A step's name as a kit's stubs spell it. */
  spell?(name: string): string;
}

/** The `check` command of labgrade and of the students' kit. */
export function checkCommand<Flags extends CheckFlags>(
  open: (flags: Flags) => Promise<Checker>,
  isOwnWork: (flags: Flags) => boolean = () => true,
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
    .option("--step <name-or-number>", "run this step alone")
    .option("--student-number <number>", "seeds the plots of your own data")
    .option("--watch", "check again whenever the work is saved")
    .addOption(pythonOption())
    .action(async (path: string, flags: Flags) => {
      const python = pythonForWork(isOwnWork(flags), flags.python);
      const dismissPython = startPythonAhead(path, python);
      let checker: Checker | undefined;
      try {
        checker = await open({ ...flags, python });
        const checkOnce = await prepareCheck(path, flags, checker);
        if (flags.watch) await (await import("./watch.ts")).watchSubmission(path, checkOnce);
        else process.exitCode = await checkOnce();
      } finally {
        dismissPython();
        await checker?.grader.close();
      }
    });
}

/** Returns a function that grades the work as it then stands, reports, and gives the exit code. */
async function prepareCheck(
  path: string,
  flags: CheckFlags,
  { lab, grader, page, spell, command = "labgrade check PATH" }: Checker,
): Promise<() => Promise<number>> {
  const { checkPath, findStep, meetsGate } = await import("../graders/self-check.ts");
  if (lab.checks.some(({ step }) => canonicalName(step) === canonicalName(path)) && !existsSync(path)) {
    // npm keeps for itself any option that comes before "--", and passes its value on.
    throw new UsageError(`${path} is a step, not a file. To check it alone, run: ${command} --step ${path}`);
  }
  const format: Format = FORMATS[flags.format];
  const step = flags.step === undefined ? undefined : findStep(lab, flags.step, spell);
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
async function writePage(page: string, report: Feedback, path: string): Promise<void> {
  const plots = report.figures.length > 0 ? ", with plots," : "";
  const outcome = await writeFile(page, await FORMATS.html.render(report, path)).then(
    () => `This report${plots} is also in ${relative(".", page)}.`,
    (error) => `The report could not be saved: ${messageOf(error)}`,
  );
  console.log(`\n${outcome}`);
}
