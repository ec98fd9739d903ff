import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import { HIDDEN_VISIBILITIES, type HiddenVisibility } from "../platforms/visibility.ts";
import { terminalText } from "../reports/escape.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { labOption, pythonOption, unconfinedOption } from "./options.ts";

interface Flags {
  lab: string;
  out: string;
  python: string;
  seed?: string;
  hiddenVisibility: HiddenVisibility;
  unconfined?: boolean;
}

export function gradescopeCommand(): Command {
  return new Command("gradescope")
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
    .action(exportAutograder);
}

async function exportAutograder({
  out,
  seed,
  hiddenVisibility,
  unconfined = false,
  ...flags
}: Flags): Promise<void> {
  const { loadLab } = await import("../lab/load.ts");
  const { autograderArchive } = await import("../platforms/autograder/archive.ts");
  const { total } = await import("../platforms/describe.ts");
  if (seed === "") throw new UsageError("--seed is empty. Give it a value, or leave it out to draw one.");
  const lab = loadLab(flags.lab);
  if (lab.folder) {
    // A mistake in the lab is refused now, and not at a student's first attempt. Only the instructor's code runs.
    const { paperForSeed } = await import("../graders/seeded-grader.ts");
    const python = pythonForOwnWork(flags.lab, flags.python);
    await paperForSeed({ lab, seed: PUBLIC_SEED, python, allowUnconfined: true });
  }
  const secret = seed ?? randomBytes(32).toString("hex");
  const archive = await autograderArchive({ lab, secret, hiddenVisibility, allowUnconfined: unconfined });
  // Only a zip is ever replaced, so a mistyped name cannot cost another file.
  const path = /\.zip$/i.test(out) ? out : join(out, "autograder.zip");
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, archive, { mode: 0o600 });
  const lines = [
    `Wrote ${path}. Upload it under Configure Autograder, with ${total(lab.checks, "points")} autograder points.`,
    "It holds the solutions and the secret behind the seeds, so keep it from students.",
  ];
  console.log(terminalText(lines.join("\n")));
}
