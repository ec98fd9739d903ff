import type { Submission } from "../../intake/submission.ts";
import type { Lab } from "../../lab/lab.ts";

/** What the stand-in has been asked, and how it is to behave. */
export const machine = {
  papers: 0,
  examined: [] as string[],
  numbers: [] as Array<string | undefined>,
  broken: false,
};

/**
 * Takes the place of seeded-grader.ts, and runs no code. `RIGHT` passes every check. Other work says what is
 * found in it, in words such as `passes:mseLoss`, `starter` and `doubt:slow`.
 */
export function graderForSeed({ lab }: { lab: Lab }): object {
  machine.papers++;
  return {
    close: async () => {},
    async examine({ files: [{ path, text }] }: Submission, { studentNumber }: { studentNumber?: string }) {
      machine.examined.push(path);
      machine.numbers.push(studentNumber);
      if (machine.broken) throw new Error("The sandbox is gone.");
      const verdicts = lab.checks.map(({ step, id }) => {
        const status = text.includes("[1, ...row]") || text.includes(`passes:${step}`) ? "passed" : "failed";
        return {
          step,
          id,
          title: "A rule.",
          status,
          message: status,
          ...(text === "starter" && { notStarted: true }),
        };
      });
      const language = path.endsWith(".py") ? "python" : "javascript";
      return {
        findings: { language, notes: [], verdicts, doubts: text.match(/doubt:\w+/g) ?? undefined },
        figures: [],
      };
    },
  };
}
