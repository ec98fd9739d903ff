import { join } from "node:path";
import { groupBy } from "../intake/group-by.ts";
import { type ClassEntry, flagsOf, listIds, marksOwed } from "../reports/class/entry.ts";
import { terminalText } from "../reports/escape.ts";
import { counted } from "../reports/view/wording.ts";
import { MARKS_FILE } from "./marks-sheet.ts";
import { type Published, standingOf } from "./reporter.ts";
import type { Standing } from "./stored.ts";

/** The class page lists the rest. */
const MOST_CONCERNS = 15;
const MOST_IDS = 5;

/** What a run did, which marks moved, what needs a person, and where the reports are. */
export function formatSummary(outDir: string, published: Published, reused = 0): string {
  const reports = [
    ["Class page", "index.html"],
    ["Feedback", "feedback/"],
    ["Grades", "grades.csv"],
    ["Results", "results.json"],
    ["Your marks", MARKS_FILE],
  ].map(([name, file]) => `${name.padEnd(12)}${join(outDir, file)}`);
  const sections = [
    headline(published, reused),
    movesSection(published),
    section("Needs a person:", concerns(published)),
    section("Reports:", reports),
  ];
  return terminalText(`${sections.filter(Boolean).join("\n\n")}\n`);
}

export function hasGraderErrors(published: Published): boolean {
  return failedIds(published).size > 0;
}

/** Whom the grader failed in this run, whether or not they keep an earlier mark. */
function failedIds({ run, entries }: Published): Set<string> {
  const failed = run.members.filter(
    ({ work, error }, position) =>
      work === "present" && (error !== undefined || entries[position].result.status === "error"),
  );
  return new Set(failed.map(({ student }) => student.id));
}

function headline(published: Published, reused: number): string {
  const { run, entries } = published;
  const withStatus = (status: string): number =>
    entries.filter(({ result }) => result.status === status).length;
  const scope = run.shard ? `, shard ${run.shard.index}/${run.shard.count}` : "";
  const errors = failedIds(published).size;
  const counts = [
    `${withStatus("graded")} graded${reused > 0 ? ` (${reused} unchanged, so not run again)` : ""}`,
    ...(withStatus("missing") > 0 ? [`${withStatus("missing")} missing`] : []),
    ...(errors > 0 ? [counted(errors, "grader error")] : []),
  ];
  return `${run.lab.name}${scope}: ${counts.join(", ")}.`;
}

function movesSection({ entries, before }: Published): string {
  if (!before) return "";
  const earlier = new Map(before.map((standing) => [standing.id, markOf(standing)]));
  const now = new Map(entries.map(({ result }) => [result.id, markOf(standingOf(result))]));
  const moves = [...new Set([...now.keys(), ...earlier.keys()])]
    .filter((id) => earlier.get(id) !== now.get(id))
    .map((id) => `${id}: ${earlier.get(id) ?? "new"} -> ${now.get(id) ?? "no longer in the class"}`);
  return section(`${counted(moves.length, "mark")} moved:`, moves) || "No mark moved.";
}

function markOf({ status, score, finalScore }: Standing): string {
  if (status === "error") return finalScore === null ? "grader error" : `${finalScore} (grader error)`;
  if (status === "missing") return finalScore ? `${finalScore} (missing)` : "missing";
  if (finalScore === null) return `${score} + marks owed`;
  return finalScore === score ? `${score}` : `${finalScore} (${score} automatic)`;
}

/** Grader errors come first, as they are what the exit code reports. */
function concerns(published: Published): string[] {
  const { entries, unattributed } = published;
  const failed = failedIds(published);
  const all = [
    ...concernLines(entries.filter(({ student }) => failed.has(student.id))),
    ...unattributed,
    ...concernLines(entries.filter(({ student }) => !failed.has(student.id))),
  ];
  const rest = all.length - MOST_CONCERNS;
  return rest > 0 ? [...all.slice(0, MOST_CONCERNS), `…and ${rest} more, on the class page.`] : all;
}

/** Students with the same concern share a line, so that one fault of the machine is said once. */
function concernLines(entries: ClassEntry[]): string[] {
  const all = entries.flatMap((entry) => concernsOf(entry).map((text) => ({ text, id: entry.student.id })));
  return [...groupBy(all, ({ text }) => text)].map(
    ([text, same]) =>
      `${listIds(
        same.map(({ id }) => id),
        MOST_IDS,
      )}: ${text}`,
  );
}

function concernsOf(entry: ClassEntry): string[] {
  const { status, error, failure } = entry.result;
  const owed = marksOwed(entry.result).map(({ id }) => id);
  return [
    ...(status === "error" ? [`Grader error, so no mark: ${error}`] : []),
    ...flagsOf(entry),
    ...(status === "graded" && failure ? [`Did not load: ${failure.message}`] : []),
    ...(owed.length > 0
      ? [`Manual marks are owed. Enter them in ${MARKS_FILE}, under ${owed.join(", ")}.`]
      : []),
  ];
}

/** Each item keeps to one line, so that a student's text cannot pass for a line of ours. */
function section(title: string, items: string[]): string {
  return items.length === 0
    ? ""
    : [title, ...items.map((item) => `  ${item.replace(/\s*\n\s*/g, " ")}`)].join("\n");
}
