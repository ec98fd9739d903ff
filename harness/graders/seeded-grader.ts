import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { contentOf, type Lab } from "../lab/lab.ts";
import { type Paper, PUBLIC_SEED, readPaper, writePaper } from "../paper/paper.ts";
import { digest } from "../store/digest.ts";
import { writeAtomically } from "../store/disk.ts";
import { graderVersion } from "../store/grader-version.ts";
import { createGrader, type Grader } from "./grader.ts";
import { openCourse } from "./open-course.ts";
import { visiblePart } from "./self-check.ts";

export interface SeededGraderOptions {
  lab: Lab;
  seed: string;
  /** False leaves out the checks that the lab hides. */
  hidden?: boolean;
  python: string;
  allowUnconfined: boolean;
  /** The file that keeps the paper of an instructor's lab, and whatever else than the lab and seed it depends on. */
  shelf?: { path: string; conditions?: string };
}

/** One file for each lab, so that an edit replaces it. A private seed's paper is never left lying there. */
function usersShelf({ folder }: Lab, seed: string, python: string): SeededGraderOptions["shelf"] {
  if (seed !== PUBLIC_SEED) return undefined;
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const name = digest([folder?.file]);
  return { path: join(cache, "labgrade", `paper-${name}.json`), conditions: python };
}

/** Setting an instructor's paper takes a while, and their solution may not answer alike twice. */
async function shelved(
  { lab, seed, python, shelf = usersShelf(lab, seed, python) }: SeededGraderOptions,
  set: () => Promise<Paper>,
): Promise<Paper> {
  if (!lab.folder || !shelf) return set();
  const label = `${digest([contentOf(lab), lab.checks.map(({ step, id }) => [step, id]), seed, graderVersion(), shelf.conditions])}\n`;
  const kept = await readFile(shelf.path, "utf8").catch(() => "");
  if (kept.startsWith(label)) return readPaper(kept.slice(label.length));
  const paper = await set();
  // Where it cannot be kept, it is only set again next time.
  await mkdir(dirname(shelf.path), { recursive: true })
    .then(() =>
      writeAtomically(shelf.path, label + writePaper(paper), {
        mode: seed === PUBLIC_SEED ? 0o600 : undefined,
      }),
    )
    .catch(() => {});
  return paper;
}

/** The whole paper, as a grader for this seed would have it. Throws `UsageError` for a mistake in the lab. */
export async function paperForSeed(options: SeededGraderOptions): Promise<Paper> {
  const { lab, seed, python, allowUnconfined } = options;
  const course = await openCourse(lab, { python, allowUnconfined });
  return shelved(options, () => course.setPaper(seed)).finally(() => course.close?.());
}

/** A grader that has the solution, so it can set any paper, carry marks and shrink counterexamples. */
export async function graderForSeed(options: SeededGraderOptions): Promise<Grader> {
  const { lab, seed, hidden = true, python, allowUnconfined } = options;
  const course = await openCourse(lab, { python, allowUnconfined });
  try {
    const whole = await shelved(options, () => course.setPaper(seed));
    const paper = hidden ? whole : visiblePart(whole, lab);
    const sitting = { paper, panel: course, solution: course.solution, isPrivate: seed !== PUBLIC_SEED };
    return createGrader({ lab, python, allowUnconfined, ...sitting });
  } catch (error) {
    await course.close?.();
    throw error;
  }
}
