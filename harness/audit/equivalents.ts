import { existsSync, readFileSync } from "node:fs";
import { messageOf, UsageError } from "../errors.ts";
import { decodeText } from "../intake/text.ts";

export const EQUIVALENTS_FILE = "equivalent-mutants.json";

/** Why a mutant is still right work. It may be wrong in a lab that has one of `exceptIn`. */
type Entry = string | { reason?: string; exceptIn?: string[] } | null;

function entriesIn(path: string): Array<[string, Entry]> {
  try {
    return Object.entries(JSON.parse(decodeText(readFileSync(path))));
  } catch (error) {
    throw new UsageError(
      `${path} must be a JSON object that gives each mutant's name its reason: ${messageOf(error)}`,
    );
  }
}

/** The names of the mutants that a person has found to be right work, in a lab with these steps. */
export function readEquivalents(path: string, steps: string[]): Set<string> {
  const names = (existsSync(path) ? entriesIn(path) : []).flatMap(([name, entry]) => {
    const { reason, exceptIn = [] } = typeof entry === "string" ? { reason: entry } : (entry ?? {});
    if (typeof reason !== "string" || !reason.trim())
      throw new UsageError(`${path}: ${JSON.stringify(name)} has no reason. Say why it is still right work.`);
    return exceptIn.some((step) => steps.includes(step)) ? [] : [name];
  });
  return new Set(names);
}
