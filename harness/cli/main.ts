#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { PUBLIC_SEED } from "../paper/paper.ts";
import { auditCommand } from "./audit.ts";
import { type CheckFlags, checkCommand } from "./check.ts";
import { exportCommand } from "./export.ts";
import { kitCommand } from "./kit.ts";
import { newCommand } from "./new.ts";
import { forgetOption, labOption, parseCount, parsePort, parseShard, unconfinedOption } from "./options.ts";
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
    async ({ seed, hidden, python, unconfined = false, ...flags }: LabgradeCheckFlags) => {
      const { loadLab } = await import("../lab/load.ts");
      const { graderForSeed } = await import("../graders/seeded-grader.ts");
      const lab = loadLab(flags.lab);
      return {
        lab,
        grader: await graderForSeed({
          lab,
          hidden: hidden ?? false,
          seed,
          python,
          allowUnconfined: unconfined,
        }),
      };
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
    "a built-in lab or a JSON lab file (default: the folder's last, else model-selection)",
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
  .action(async (folders, flags) => (await import("./merge.ts")).merge(folders, flags));
program.addCommand(newCommand());
program.addCommand(auditCommand());

program.addCommand(kitCommand());
program.addCommand(exportCommand());

program.hook("preAction", async (_, command) => {
  if (process.platform === "win32") await (await import("./hand-over.ts")).handOverToWsl(command);
});

await runProgram(program);
