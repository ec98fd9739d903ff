import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../assets.ts";
import { readSubmission } from "../intake/read-submission.ts";
import type { Submission } from "../intake/submission.ts";
import { namesIn } from "../lab/folder.ts";
import type { LabCheck } from "../lab/lab.ts";

/** What a grader should say of a submission. Right work has no step at fault. */
export interface Expectation {
  /** The steps at fault, or the checks of a whole program. No other may lose a point. Without them, any may. */
  faults?: string[];
  /** The known mistake in the first of them. */
  mistake?: string;
  /** The leak checks that must fail. No other may. Without them, any may. */
  leaks?: string[];
}

export interface Fixture extends Expectation {
  name: string;
  submission: Submission;
  /** The checks that it was written for, where those are not all of the lab's. */
  checks?: LabCheck[];
}

interface Patch {
  name: string;
  base: string;
  edits: Array<{ find: string; replace: string }>;
  step: string;
  alsoFails?: string[];
  mistake?: string;
  leaks?: string[];
}

export const rightSolution = (name: string, folder = "fixtures"): Promise<Submission> =>
  readSubmission(assetPath(`${folder}/right/${name}`));

export function rightFixtures(folder = "fixtures"): Promise<Fixture[]> {
  const names = readdirSync(assetPath(`${folder}/right`));
  return Promise.all(
    names.map(async (name) => ({
      name,
      submission: await rightSolution(name, folder),
      faults: [],
      leaks: [],
    })),
  );
}

/** Each file or folder in this one, as work of which nothing more is known. */
export function submissionsIn(folder: string, kind: "right" | "wrong"): Promise<Fixture[]> {
  const expected = kind === "right" ? { faults: [], leaks: [] } : {};
  return Promise.all(
    namesIn(folder)
      .filter((name) => !/\.(md|txt|json)$/i.test(name))
      .map(async (name) => ({
        name: `${kind}/${name}`,
        submission: await readSubmission(join(folder, name)),
        ...expected,
      })),
  );
}

/** The same one-file submission with its text changed. */
export function rewritten(
  { files: [file], entry }: Submission,
  change: (text: string) => string,
): Submission {
  return { files: [{ path: file.path, text: change(file.text) }], entry };
}

export function patched(submission: Submission, edits: Patch["edits"]): Submission {
  return rewritten(submission, (original) =>
    edits.reduce(
      (text, { find, replace }) => {
        const parts = text.split(find);
        if (parts.length !== 2)
          throw new Error(`A patch must match once, but this matches ${parts.length - 1} times: ${find}`);
        return parts.join(replace);
      },
      original.replaceAll("\r\n", "\n"),
    ),
  );
}

/** The wrong fixtures whose faults all lie in these steps. */
export async function wrongFixtures(steps: string[], folder = "fixtures"): Promise<Fixture[]> {
  const patches = readdirSync(assetPath(`${folder}/wrong`)).flatMap((file): Patch[] =>
    JSON.parse(readFileSync(assetPath(`${folder}/wrong/${file}`), "utf8")),
  );
  const fixtures: Fixture[] = [];
  const bases = new Map<string, Submission>();
  for (const { name, base, edits, step, alsoFails = [], mistake, leaks = [] } of patches) {
    const faults = [step, ...alsoFails];
    if (!faults.every((fault) => steps.includes(fault))) continue;
    const right = bases.get(base) ?? (await rightSolution(base, folder));
    bases.set(base, right);
    fixtures.push({ name, submission: patched(right, edits), faults, mistake, leaks });
  }
  return fixtures;
}
