import { extname } from "node:path";
import { patched, rightSolution, wrongFixtures } from "../harness/audit/fixtures.ts";
import type { Submission } from "../harness/intake/submission.ts";
import { stepNames } from "../harness/lab/lab.ts";
import { loadLab } from "../harness/lab/load.ts";
import { randomFrom } from "../properties/random.ts";
import { type Cost, folderWith, labgrade } from "./measure.ts";

export const RIGHT = {
  JavaScript: await rightSolution("plain-loops.js"),
  TypeScript: await rightSolution("normal-equations.ts"),
  Python: await rightSolution("numpy_inverse.py"),
};

const extensionOf = ({ files }: Submission): string => extname(files[0].path);

const WRONG = randomFrom("bench").shuffled(await wrongFixtures(stepNames(loadLab("model-selection"))));

/** The wrong fixtures that are patches on this solution. */
export const wrongVersionsOf = (right: Submission): Submission[] =>
  WRONG.map(({ submission }) => submission).filter((wrong) => extensionOf(wrong) === extensionOf(right));

/** A right solution with these lines at the start of `mseLoss`, which other steps call. */
export function withFirstLine(language: "JavaScript" | "Python", line: string): Submission {
  const find = language === "Python" ? "def mse_loss(X, y, w):\n" : "export function mseLoss(X, y, w) {\n";
  return patched(RIGHT[language], [{ find, replace: `${find}    ${line}\n` }]);
}

export const LOOPING = {
  JavaScript: withFirstLine("JavaScript", "for (;;);"),
  Python: withFirstLine("Python", "while True: pass"),
};

/** One file for each student, each with code of its own, so that nothing can be cached between them. */
export function classOf(size: number, workOf: (student: number) => Submission): string {
  const files = Array.from({ length: size }, (_, student) => {
    const work = workOf(student);
    const extension = extensionOf(work);
    const own =
      extension === ".py"
        ? `def own_${student}(x): return x + ${student}`
        : `function own${student}(x) { return x + ${student}; }`;
    return [`student-${student}${extension}`, `${work.files[0].text}\n${own}\n`];
  });
  return folderWith(Object.fromEntries(files));
}

export const cycling =
  (works: Submission[]) =>
  (student: number): Submission =>
    works[student % works.length];

/** Into an empty folder, with feedback pages. */
export function grade(folder: string, ...flags: string[]): Cost & { peakMegabytes: number; out: string } {
  const out = folderWith();
  return { ...labgrade(["grade", folder, "--out", out, "--seed", "bench", ...flags]), out };
}
