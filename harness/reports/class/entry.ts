import { groupBy } from "../../collections.ts";
import type { Student } from "../../intake/student.ts";
import type { Result } from "../../scoring/result.ts";

/** One student or group. Paths are relative to the output folder. */
export interface ClassEntry {
  student: Student;
  result: Result;
  feedbackPage: string;
  /** Where `saveWork` put their files. Absent when nothing was handed in. */
  workDir?: string;
}

export function labelOf({ student }: ClassEntry): string {
  return student.name && student.name !== student.id ? `${student.name} (${student.id})` : student.id;
}

/** A relative link. Names may hold `#`, `%` or `:`, which would otherwise lead elsewhere. */
export function hrefOf(...paths: string[]): string {
  return paths
    .flatMap((path) => path.split(/[/\\]/))
    .map(encodeURIComponent)
    .join("/");
}

export function marksOwed({ status, manual, overridden }: Result): Result["manual"] {
  return status === "missing" || overridden ? [] : manual.filter(({ points }) => points === null);
}

/** Missing work has a failure too, and is another matter. */
export function didNotLoad({ failure, status }: Result): boolean {
  return failure !== undefined && status !== "missing";
}

export function flagsOf({ student, result }: ClassEntry): string[] {
  const flags = [...new Set([...student.flags, ...(result.flags ?? [])])];
  return flags.filter((flag) => !result.held?.includes(flag));
}

export function isHeld({ held = [] }: Pick<Result, "held">): boolean {
  return held.length > 0;
}

/** Who is held and why. Students with the same reasons share a line. */
export function heldLines(
  entries: Array<Pick<ClassEntry, "student" | "result">>,
  mostIds?: number,
): string[] {
  const held = entries.filter(({ result }) => isHeld(result));
  return [...groupBy(held, ({ result }) => result.held?.join(" "))].map(([reasons, same]) => {
    const ids = same.map(({ student }) => student.id);
    return `${listIds(ids, mostIds)}: Held. ${reasons}`;
  });
}

export function listIds(ids: string[], most = 20): string {
  const rest = ids.length - most;
  return ids.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
