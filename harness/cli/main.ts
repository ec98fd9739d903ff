#!/usr/bin/env node
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import type { Subject } from "../audit/audit.ts";
import type { Lms } from "../gradebook/export-gradebook.ts";
import { KIT_FORMS } from "../kit/dialects.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import { HIDDEN_VISIBILITIES } from "../platforms/visibility.ts";
import { type CheckFlags, checkCommand } from "./check.ts";
import {
  forgetOption,
  labOption,
  parseCount,
  parseMaximum,
  parsePort,
  parseShard,
  pythonOption,
  unconfinedOption,
} from "./options.ts";
import { runProgram } from "./run.ts";

interface LabgradeCheckFlags extends CheckFlags {
  lab: string;
  seed: string;
  hidden?: boolean;
  unconfined?: boolean;
}

// Each command imports its own work, so that none pays for another's start-up.
const program = new Command("labgrade").description(manifest.description).version(manifest.version);

program.addCommand(
  checkCommand(
    async ({ seed, hidden = false, python, unconfined = false, ...flags }: LabgradeCheckFlags) => {
      const { loadLab } = await import("../lab/load.ts");
      const { graderForSeed } = await import("../graders/seeded-grader.ts");
      const lab = loadLab(flags.lab);
      return { lab, grader: await graderForSeed({ lab, hidden, seed, python, allowUnconfined: unconfined }) };
    },
    ({ unconfined = false }) => unconfined,
  )
    .addOption(labOption())
    .option("--seed <seed>", "the seed of the cases", PUBLIC_SEED)
    .option("--hidden", "also run the checks that the lab hides")
    .addOption(unconfinedOption()),
);

program
  .command("grade")
  .description("grade a class, or bring its marks and reports up to date")
  .argument("<path>", "an LMS's download, or a folder with one file, folder or zip for each student")
  .requiredOption("--out <dir>", "the output folder")
  .option(
    "--lab <name-or-file>",
    "a built-in lab, a JSON lab file or a lab's folder (default: the folder's last, else model-selection)",
  )
  .option("--seed <seed>", "the seed of the cases (default: a private one, kept in the output folder)")
  .option("--jobs <n>", "submissions to grade at once (default: one for each core)", parseCount)
  .option("--roster <file>", "a CSV or .xlsx file with an id column, or the LMS's gradebook export")
  .option("--shard <i/n>", "grade one of n parts of the class; needs --seed", parseShard)
  .option("--dry-run", "say whose marks would move, and change nothing")
  .option("--python <path>", "the Python interpreter (default: the folder's last, else the first with numpy)")
  .addOption(unconfinedOption())
  .addOption(forgetOption())
  .action(async (path, flags) => (await import("./grade.ts")).grade(path, flags));

program
  .command("review")
  .description("open the marking desk: reports, rubrics, regrades and held marks in a browser")
  .argument("[dir]", "the folder that `grade` wrote", ".")
  .option("--marker <name>", "who is marking (default: the page asks)")
  .option("--port <n>", "the port on this machine (default: any that is free)", parsePort)
  .addOption(unconfinedOption())
  .addOption(forgetOption())
  .action(async (dir, flags) => (await import("./review.ts")).review(dir, flags));

program
  .command("merge")
  .description("join the output folders of a class's shards")
  .argument("<dirs...>", "every shard's output folder")
  .requiredOption("--out <dir>", "the merged output folder")
  .addOption(forgetOption())
  .action(async (folders, flags) => (await import("./grade.ts")).merge(folders, flags));

program
  .command("new")
  .description("write a lab's folder from your own solution")
  .argument("<solution>", "a .py, .ipynb, .ts or .js file, or a folder of them")
  .option("--out <dir>", "a new or empty folder (default: NAME-lab, after the solution)")
  .addOption(pythonOption())
  .addOption(unconfinedOption())
  .action(async (solution, flags) => (await import("./new.ts")).runNew(solution, flags));

program
  .command("audit")
  .description("measure a lab's false fails, misses and diagnoses")
  .addOption(labOption())
  .option("--seeds <count>", "how many papers to set", parseCount, 2)
  .option("--seed <prefix>", "the papers' seeds are <prefix>-1, <prefix>-2, …", "audit")
  .addOption(
    new Option(
      "--subjects <kinds...>",
      "what to grade (default: all, but no mutants of a built-in lab)",
    ).choices(["right", "wrong", "catalogue", "mutants"] satisfies Subject[]),
  )
  .option("--right <folder>", "grade these right submissions in place of the lab's")
  .option("--wrong <folder>", "grade these wrong submissions in place of the lab's")
  .option("--match <pattern>", "only the fixtures whose names match", (pattern) => new RegExp(pattern))
  .option("--jobs <count>", "submissions to grade at once", parseCount, availableParallelism())
  .addOption(new Option("--format <format>").choices(["text", "json"]).default("text"))
  .addOption(pythonOption())
  .addOption(unconfinedOption())
  .action(async (flags) => (await import("./audit.ts")).runAudit(flags));

program
  .command("kit")
  .description("write the students' starter repository, or update one")
  .argument("<dir>", "the folder to write")
  .addOption(labOption())
  .addOption(
    new Option("--language <language>", "the stubs' language (default: the solution's, else ts)").choices(
      KIT_FORMS,
    ),
  )
  .addOption(pythonOption())
  .action(async (dir, flags) => (await import("./kit.ts")).runKit(dir, flags));

const exporting = program.command("export").description("write the files that a course platform takes");

const GRADEBOOKS: Array<[Lms, description: string]> = [
  ["canvas", "write Canvas's gradebook file and feedback zip"],
  ["moodle", "fill in Moodle's grading worksheet, and write its feedback zip"],
  ["brightspace", "write Brightspace's gradebook file and feedback zip"],
  ["blackboard", "write Blackboard's gradebook file"],
];
for (const [lms, description] of GRADEBOOKS) {
  const target = exporting
    .command(lms)
    .description(description)
    .argument("[dir]", "the folder that `grade` wrote", ".")
    .option("--roster <file>", "the LMS's own gradebook export, unless `grade` was given it")
    .option("--lab <name-or-path>", "the lab, if it is no longer where `grade` found it")
    .addOption(forgetOption())
    .option("--out-of <points>", "scale the marks to this maximum (default: the column's)", parseMaximum)
    .option("--out <dir>", "where to write the files (default: DIR/export)")
    .action(async (dir, flags) => (await import("./export.ts")).exportToLms(lms, dir, flags));
  if (lms !== "moodle") target.option("--column <title-or-id>", "the gradebook's column to fill");
}

exporting
  .command("gradescope")
  .description("write Gradescope's autograder zip")
  .addOption(labOption())
  .option("--out <file>", "the zip to write, or a folder for it", "autograder.zip")
  .option("--seed <secret>", "what every attempt's seed is derived from (default: a new secret)")
  .addOption(
    new Option("--hidden-visibility <when>", "when students see the checks that the lab hides")
      .choices(HIDDEN_VISIBILITIES)
      .default("after_published"),
  )
  .addOption(pythonOption())
  .addOption(unconfinedOption())
  .action(async (flags) => (await import("./gradescope.ts")).exportAutograder(flags));

program.hook("preAction", async (_, command) => {
  if (process.platform === "win32") await (await import("./hand-over.ts")).handOverToWsl(command);
});

await runProgram(program);
