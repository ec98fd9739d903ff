import { posix } from "node:path";
import type { Findings } from "../../scoring/result.ts";
import { outlineOf } from "../../source/outline/outline-of.ts";
import type { Reading } from "../../source/reading.ts";
import { within } from "../../source/tree.ts";

export type Note = Findings["notes"][number];

/** Top-level code that failed, and the names that it would have set, with those of the code that needed them. */
export interface Loss {
  note: Note;
  names: Set<string>;
  echoes: number;
}

/** Code that runs can throw one too, over a text that it parses. */
const SYNTAX_ERROR =
  /^(Syntax|Indentation|Tab)Error\b(?!.*(JSON|regular expression|statement was passed over))/s;
const FAILED = /^\w*(Error|Exception)\b|statement was passed over/;
const LACKING =
  /name '([^']+)' is not defined|cannot import name '([^']+)'|module '[^']+' has no attribute '([^']+)'|defines nothing named (\S+)|ReferenceError: (\S+) is not defined/;
const IMPORTED_FROM = /cannot import name '[^']+' from '(?:\w+\.)*(\w+)'/;
/** JavaScript's errors for a variable that was declared and never set do not always name it. */
const UNSET = /undefined|is not (a function|a constructor|iterable)/;

export const isSyntaxError = ({ message }: Note): boolean => SYNTAX_ERROR.test(message);

/** The notes on top-level code, where a failure that only follows from another is counted under that one. */
export function lossesIn(notes: Note[], reading: Reading): Loss[] {
  const losses: Loss[] = [];
  for (const note of notes) {
    const names = namesLostBy(note, reading);
    const cause = isSyntaxError(note) ? undefined : lossBehind(note, losses, reading)?.loss;
    if (!cause) losses.push({ note, names: new Set(names), echoes: 0 });
    else {
      cause.echoes++;
      for (const name of names) cause.names.add(name);
    }
  }
  return losses;
}

/** The failed code that should have set a name which this error lacked. */
export function lossBehind(
  error: Note,
  losses: Loss[],
  reading: Reading,
): { loss: Loss; name: string } | undefined {
  if (losses.length === 0) return undefined;
  const module = IMPORTED_FROM.exec(error.message)?.[1];
  const isBrokenModule = ({ note }: Loss): boolean =>
    isSyntaxError(note) && posix.parse(note.location?.file ?? "").name === module;
  return namesLackedBy(error, reading).flatMap((name) => {
    const loss = losses.find((each) => each.names.has(name) || isBrokenModule(each));
    return loss ? { loss, name } : [];
  })[0];
}

function namesLackedBy({ message, location }: Note, reading: Reading): string[] {
  const named = LACKING.exec(message)?.slice(1).join("");
  if (named) return [named];
  const statement = !reading.isPython && location && UNSET.test(message) && reading.statementAt(location);
  if (!statement) return [];
  const { node, code, from, uses, callables } = statement;
  const locals = within(node)
    .filter(({ name }) => name === "VariableDefinition")
    .map((local) => code.slice(local.from - from, local.to - from));
  const words = (callables.size > 0 ? reading.lineAt(location) : code).split(/[^\w$]+/);
  return uses.filter((name) => words.includes(name) && !locals.includes(name));
}

function namesLostBy(note: Note, reading: Reading): string[] {
  const location = note.calledFrom?.at(-1)?.location ?? note.location;
  const unit = location && reading.unitAt(location);
  if (!location || !unit || !FAILED.test(note.message)) return [];
  // An outline reads on past a syntax error.
  const outlined = (text: string): string[] =>
    outlineOf({ path: reading.isPython ? "unit.py" : "unit.ts", text }).definitions.map(({ name }) => name);
  if (isSyntaxError(note)) {
    return [...reading.statementsIn(unit).flatMap(({ binds }) => binds), ...outlined(unit.source)];
  }
  const binds = reading.statementAt(location)?.binds ?? [];
  // A main block binds nothing as a whole.
  return binds.length > 0 ? binds : outlined(reading.lineAt(location).trim());
}
