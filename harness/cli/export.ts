import { Command, InvalidArgumentError } from "commander";
import type { ExportOptions, Lms } from "../gradebook/export-gradebook.ts";
import { gradescopeCommand } from "./gradescope.ts";
import { forgetOption } from "./options.ts";
import { EXIT } from "./run.ts";

const GRADEBOOKS: Array<[Lms, description: string]> = [
  ["canvas", "write Canvas's gradebook file and feedback zip"],
  ["moodle", "fill in Moodle's grading worksheet, and write its feedback zip"],
  ["brightspace", "write Brightspace's gradebook file and feedback zip"],
  ["blackboard", "write Blackboard's gradebook file"],
];

export function exportCommand(): Command {
  const command = new Command("export").description("write the files that a course platform takes");
  for (const [lms, description] of GRADEBOOKS) {
    const target = command
      .command(lms)
      .description(description)
      .argument("[dir]", "the folder that `grade` wrote", ".")
      .option("--roster <file>", "the LMS's own gradebook export, unless `grade` was given it")
      .option("--lab <name-or-path>", "the lab, if it is no longer where `grade` found it")
      .addOption(forgetOption())
      .option("--out-of <points>", "scale the marks to this maximum (default: the column's)", parseMaximum)
      .option("--out <dir>", "where to write the files (default: DIR/export)")
      .action((dir: string, options: ExportOptions) => exportToLms(lms, dir, options));
    if (lms !== "moodle") target.option("--column <title-or-id>", "the gradebook's column to fill");
  }
  return command.addCommand(gradescopeCommand());
}

function parseMaximum(text: string): number {
  const points = Number(text);
  if (!(Number.isFinite(points) && points > 0)) throw new InvalidArgumentError("It takes a number above 0.");
  return points;
}

async function exportToLms(lms: Lms, dir: string, options: ExportOptions): Promise<void> {
  const { exportGradebook } = await import("../gradebook/export-gradebook.ts");
  const { formatExported } = await import("../gradebook/summary.ts");
  const exported = await exportGradebook(lms, dir, {
    ...options,
    onUpdate: (text) => process.stdout.write(text),
  });
  process.stdout.write(formatExported(exported));
  if (!exported.gradebook) process.exitCode = EXIT.error;
}
