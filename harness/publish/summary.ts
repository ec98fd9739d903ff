import { join } from "node:path";
import { groupBy } from "../collections.ts";
import { HOW_TO_RELEASE } from "../marks/holds.ts";
import { shellCommand } from "../marks/scorer.ts";
import { type ClassEntry, flagsOf, heldLines, isHeld, listIds, marksOwed } from "../reports/class/entry.ts";
import { oneLine, terminalText } from "../reports/escape.ts";
import { counted } from "../reports/view/wording.ts";
import type { Standing } from "../store/schemas.ts";
import { MARKS_FILE } from "../store/store.ts";
import { type Published, standingOf } from "./reporter.ts";

/** The class page lists the rest. */
const MOST_CONCERNS = 15;
const MOST_IDS = 5;
const NO_MOVES = "No mark moved.";

/** What a run did, which marks moved, what needs a person, and where the reports are. */
export function formatSummary(outDir: string, published: Published): string {
  const reports = [
    ["Class page", "index.html"],
    ["Feedback", "feedback/"],
    ["Grades", "grades.csv"],
    ["Results", "results.json"],
    ["Your marks", MARKS_FILE],
  ].map(([name, file]) => `  ${name.padEnd(12)}${join(outDir, file)}`);
  return underHeadline(published, [
    movesSection(published),
    section("Needs a person:", [...holds(published), ...concerns(published)]),
    ["Reports:", ...reports].join("\n"),
    !published.run.shard &&
      `To mark and regrade in a browser: ${shellCommand(["labgrade", "review", outDir])}`,
  ]);
}

/** What a run would do. With no earlier reports, every mark is new. */
export function formatDryRun(outDir: string, published: Published): string {
  return underHeadline(published, [
    movesSection({ ...published, before: published.before ?? [] }, true),
    section("Would be held:", abridged(heldLines(published.entries))),
    `This was a dry run: nothing in ${outDir} was changed.`,
  ]);
}

/** For a command that brings the reports up to date on its way. Empty when there is nothing to say. */
export function formatChanges(published: Published, notices: string[]): string {
  const moves = movesSection(published);
  const lines = [...notices.map((notice) => `! ${oneLine(notice)}`), ...(moves === NO_MOVES ? [] : [moves])];
  return terminalText(lines.map((line) => line && `${line}\n`).join(""));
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

function underHeadline(published: Published, sections: Array<string | false>): string {
  const { run, entries, reused = 0, notices = [] } = published;
  const withStatus = (status: string): number =>
    entries.filter(({ result }) => result.status === status).length;
  const scope = run.shard ? `, shard ${run.shard.index}/${run.shard.count}` : "";
  const errors = failedIds(published).size;
  const held = entries.filter(({ result }) => isHeld(result)).length;
  const counts = [
    `${withStatus("graded")} graded${reused > 0 ? ` (${reused} unchanged, so not run again)` : ""}`,
    ...(withStatus("missing") > 0 ? [`${withStatus("missing")} missing`] : []),
    ...(held > 0 ? [`${held} held`] : []),
    ...(errors > 0 ? [counted(errors, "grader error")] : []),
  ];
  const all = [`${run.lab.name}${scope}: ${counts.join(", ")}.`, notices.join("\n"), ...sections];
  return terminalText(`${all.filter(Boolean).join("\n\n")}\n`);
}

function movesSection({ entries, before, maximumBefore }: Published, isDry = false): string {
  if (!before) return "";
  const earlier = new Map(before.map((standing) => [standing.id, markOf(standing)]));
  const now = new Map(entries.map(({ result }) => [result.id, markOf(standingOf(result))]));
  const moves = [...new Set([...now.keys(), ...earlier.keys()])]
    .filter((id) => earlier.get(id) !== now.get(id))
    .map((id) => `${id}: ${earlier.get(id) ?? "new"} -> ${now.get(id) ?? "no longer in the class"}`);
  const maximum = entries[0]?.result.maxFinalScore;
  const isRescaled = maximumBefore !== undefined && maximumBefore !== maximum;
  const parts = [
    isRescaled && `Marks ${isDry ? "would be" : "are now"} out of ${maximum}, not ${maximumBefore}.`,
    section(`${counted(moves.length, "mark")} ${isDry ? "would move" : "moved"}:`, moves),
  ];
  return parts.filter(Boolean).join("\n") || (isDry ? "No mark would move." : NO_MOVES);
}

function markOf({ status, score, finalScore, isHeld }: Standing): string {
  if (isHeld) return "held";
  if (status === "error") return finalScore === null ? "grader error" : `${finalScore} (grader error)`;
  if (status === "missing") return finalScore ? `${finalScore} (missing)` : "missing";
  if (finalScore === null) return `${score} + marks owed`;
  return finalScore === score ? `${score}` : `${finalScore} (${score} automatic)`;
}

function holds({ entries }: Published): string[] {
  const lines = heldLines(entries);
  return lines.length > 0 ? [...abridged(lines), HOW_TO_RELEASE] : [];
}

/** Grader errors come first, as they are what the exit code reports. */
function concerns(published: Published): string[] {
  const { entries, unattributed } = published;
  const failed = failedIds(published);
  return abridged([
    ...concernLines(entries.filter(({ student }) => failed.has(student.id))),
    ...unattributed,
    ...concernLines(entries.filter(({ student }) => !failed.has(student.id))),
  ]);
}

function abridged(all: string[]): string[] {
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
  const { status, error } = entry.result;
  const owed = marksOwed(entry.result).map(({ id }) => id);
  return [
    ...(status === "error" ? [`Grader error, so no mark: ${error}`] : []),
    ...flagsOf(entry),
    ...(owed.length > 0
      ? [
          `Manual marks are owed. Enter them in ${MARKS_FILE}, under ${owed.join(", ")}, or with \`labgrade review\`.`,
        ]
      : []),
  ];
}

function section(title: string, items: string[]): string {
  return items.length === 0 ? "" : [title, ...items.map((item) => `  ${oneLine(item)}`)].join("\n");
}
