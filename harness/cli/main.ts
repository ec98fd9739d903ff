#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { PUBLIC_SEED } from "../../properties/paper.ts";
import { type CheckFlags, checkCommand } from "./check.ts";
import { labOption, unconfinedOption } from "./options.ts";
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
  checkCommand(async ({ seed, hidden, python, unconfined = false, ...flags }: LabgradeCheckFlags) => {
    const { loadLab } = await import("../scoring/lab-file.ts");
    const { visiblePart } = await import("../judging/self-check.ts");
    const { graderForSeed } = await import("../judging/seeded-grader.ts");
    const lab = loadLab(flags.lab);
    return {
      lab,
      grader: await graderForSeed({
        lab: hidden ? lab : visiblePart(lab),
        seed,
        python,
        allowUnconfined: unconfined,
      }),
    };
  })
    .addOption(labOption())
    .option("--seed <seed>", "the seed of the cases", PUBLIC_SEED)
    .option("--hidden", "also run the checks that the lab hides")
    .addOption(unconfinedOption()),
);

await runProgram(program);
