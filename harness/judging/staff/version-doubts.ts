import type { Findings } from "../../scoring/result.ts";

/** As `host/libraries/versions.py` adds it to an error's message. */
const VERSION_CAUSE =
  /The version may be the cause: this is (\S+ \S+), and the code seems written for (.+?)\.(?: |$)/;
/** How a top-level statement that was passed over makes a step fail. */
const LOST_NAME = /NameError|ImportError|module '[^']+' has no attribute/;

export const blamesVersion = ({ message }: { message: string }): boolean => VERSION_CAUSE.test(message);

/** Adds a doubt for each error that may have cost points only because of this machine's Python or libraries. */
export function withVersionDoubts(findings: Findings): Findings {
  const lost = findings.verdicts
    .filter(({ status }) => status === "failed" || status === "blocked")
    .map(({ message }) => message ?? "");
  if (findings.language !== "python" || lost.length === 0) return findings;
  const lacksName = lost.some((message) => LOST_NAME.test(message));
  // Nobody can say what was in a cell that could not be read.
  const notes = findings.notes.filter(({ message }) => lacksName || message.startsWith("SyntaxError"));
  const doubts = [...lost, ...notes.map(({ message }) => message)].flatMap((message) => {
    const [, here, wanted] = VERSION_CAUSE.exec(message) ?? [];
    if (!here) return [];
    return `An error may come from the grader's ${here}, since the code seems written for ${wanted}. Grade again with --python naming an installation that has it.`;
  });
  if (doubts.length === 0) return findings;
  return { ...findings, doubts: [...(findings.doubts ?? []), ...new Set(doubts)] };
}
