import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UsageError } from "../errors.ts";
import { paperForSeed } from "../graders/seeded-grader.ts";
import { loadLab } from "../lab/load.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import { autograderArchive } from "../platforms/autograder/archive.ts";
import { total } from "../platforms/describe.ts";
import type { HiddenVisibility } from "../platforms/visibility.ts";
import { pythonForOwnWork } from "../sandbox/python/find-python.ts";
import { say } from "./run.ts";

interface Flags {
  lab: string;
  out: string;
  python: string;
  seed?: string;
  hiddenVisibility: HiddenVisibility;
  unconfined?: boolean;
}

export async function exportAutograder({ out, seed, hiddenVisibility, ...flags }: Flags): Promise<void> {
  if (seed === "") throw new UsageError("--seed is empty. Give it a value, or leave it out to draw one.");
  const lab = loadLab(flags.lab);
  if (lab.folder) {
    // A mistake in the lab is refused now, and not at a student's first attempt. Only the instructor's code runs.
    const python = pythonForOwnWork(flags.lab, flags.python);
    await paperForSeed({ lab, seed: PUBLIC_SEED, python, allowUnconfined: true });
  }
  const secret = seed ?? randomBytes(32).toString("hex");
  const archive = await autograderArchive({
    lab,
    secret,
    hiddenVisibility,
    allowUnconfined: flags.unconfined ?? false,
  });
  // Only a zip is ever replaced, so a mistyped name cannot cost another file.
  const path = /\.zip$/i.test(out) ? out : join(out, "autograder.zip");
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, archive, { mode: 0o600 });
  say(
    `Wrote ${path}. Upload it under Configure Autograder, with ${total(lab.checks, "points")} autograder points.`,
    "It holds the solutions and the secret behind the seeds, so keep it from students.",
  );
}
