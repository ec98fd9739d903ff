import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import type { Grader } from "../../graders/grader.ts";
import { graderForSeed } from "../../graders/seeded-grader.ts";
import { loadLab } from "../../lab/load.ts";
import type { Result } from "../../scoring/result.ts";
import { score } from "../../scoring/score.ts";

type Texts = Record<string, string>;

export interface OpenLab {
  folder: string;
  /** One text is `lab.py`. */
  grade(work: string | Texts): Promise<Result>;
}

/** Returns a function that writes a lab's folder and sets its paper. All of them end with the test file. */
export function useLabs(): (lab: object, files: Texts, seed?: string) => Promise<OpenLab> {
  const root = mkdtempSync(join(tmpdir(), "labgrade-labs-"));
  const graders: Grader[] = [];
  afterAll(async () => {
    await Promise.all(graders.map((grader) => grader.close()));
    rmSync(root, { recursive: true });
  });
  return async (json, files, seed = "test") => {
    const folder = mkdtempSync(join(root, "lab-"));
    for (const [path, text] of Object.entries({ "lab.json": JSON.stringify(json), ...files })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const lab = loadLab(folder);
    const grader = await graderForSeed({ lab, seed, python: "python3", allowUnconfined: false });
    graders.push(grader);
    return {
      folder,
      async grade(work) {
        const texts = typeof work === "string" ? { "lab.py": work } : work;
        const submission = { files: Object.entries(texts).map(([path, text]) => ({ path, text })) };
        const { findings } = await grader.examine(submission);
        return {
          ...score({ id: "student", lab, findings }),
          ...(findings.doubts && { held: findings.doubts }),
        };
      },
    };
  };
}

/** The checks that did not simply pass, each with its status and any named mistake. */
export const troubles = ({ checks }: Result): Texts =>
  Object.fromEntries(
    checks
      .filter(({ status }) => status !== "passed")
      .map(({ step, id, status, mistake }) => [`${step}/${id}`, [status, mistake].filter(Boolean).join(" ")]),
  );

/** Each `find` must occur. */
export function edited(text: string, ...edits: Array<[find: string, replace: string]>): string {
  return edits.reduce((current, [find, replace]) => {
    if (!current.includes(find)) throw new Error(`There is no ${find} to replace.`);
    return current.replace(find, () => replace);
  }, text);
}
