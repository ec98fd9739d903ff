import { roundPoints } from "../../scoring/score.ts";
import { isWrittenReport } from "../../store/kept-files.ts";
import { CODE_PAGE, type SavedWork } from "../../store/work.ts";
import { type ClassEntry, didNotLoad, flagsOf, hrefOf, marksOwed } from "./entry.ts";
import { lossOf } from "./statistics.ts";

/** A line of the table. An empty number sorts last. */
export function rowOf(
  entry: ClassEntry,
  attachments: SavedWork["attachments"] | undefined,
  tags: string[],
): object {
  const { student, result, feedbackPage, workDir = "" } = entry;
  const owed = marksOwed(result).reduce((sum, { maxPoints }) => sum + maxPoints, 0);
  const losses = result.status === "graded" ? result.checks.filter(lossOf) : [];
  const lostIn = new Set(losses.map(({ step }) => step));
  const facts = { missing: result.status === "missing", late: result.late, failing: lostIn.size > 0 };
  return {
    id: student.id,
    name: student.name === student.id ? undefined : student.name,
    group: student.group,
    status: result.status,
    unloaded: didNotLoad(result),
    flags: flagsOf(entry).join(" "),
    held: result.held?.join(" "),
    score: formatPoints(result.score),
    finalScore: formatPoints(result.finalScore),
    overridden: result.overridden,
    owed: owed > 0 ? formatPoints(owed) : "",
    late: result.late,
    feedback: hrefOf(feedbackPage),
    code: attachments && hrefOf(workDir, CODE_PAGE),
    reports: (attachments ?? [])
      .filter(({ name }) => isWrittenReport(name))
      .slice(0, 2)
      .map(({ name, fileName }) => ({ name, href: hrefOf(workDir, fileName) })),
    lostIn: result.status === "error" ? "Not graded" : abridged([...lostIn]),
    replay: lostIn.size > 0 || result.status === "error" ? result.replay : undefined,
    tags: [...tags, ...Object.entries(facts).flatMap(([tag, holds]) => (holds ? [tag] : []))].join(" "),
  };
}

function abridged(steps: string[]): string {
  return steps.length > 3 ? `${steps.slice(0, 2).join(", ")} and ${steps.length - 2} more` : steps.join(", ");
}

export function formatPoints(points: number | null): string {
  return points === null ? "" : String(roundPoints(points, 2));
}
