import type { SourceFile } from "../../intake/submission.ts";
import { clipped } from "../../reports/view/wording.ts";
import type { Location } from "../../sandbox/outcome.ts";
import { type Change, Mutator } from "../../source/changes.ts";
import {
  definitionOf,
  languageIn,
  neededBy,
  statementsOf,
  type Unit,
  type UnitStatement,
  withUnits,
} from "../../source/code.ts";
import { stemOf } from "../../source/language.ts";

/** A change, and where in the solution it is made. */
export interface Mutation {
  /** The file, the function, and its line as changed. It survives edits elsewhere in the file. */
  name: string;
  /** The function, class or variable that holds it. */
  holder: string;
  location: Location;
  before: string;
  after: string;
  original: SourceFile[];
  files(): SourceFile[];
  /** The solution, made to stop if it comes to this place. */
  tripped(): SourceFile[];
}

const SOLUTION_PART = /(?:BEGIN|###) SOLUTION[\s\S]*?END SOLUTION/g;

const flat = (text: string): string => text.trim().replace(/\s+/g, " ");

/** The top-level statements that these names need, through `module.name` too. */
export function codeBehind(names: string[], solution: SourceFile[]): UnitStatement[] {
  const stems = solution.map(({ path }) => stemOf(path));
  const wanted = new Set(names.map((name) => definitionOf(name, solution)?.name ?? name));
  // A call of one of its functions at the top level is the solution's own demonstration.
  const statements = solution
    .flatMap(statementsOf)
    .filter(({ actsOn, binds }) => binds.length > 0 || !actsOn || !definitionOf(actsOn, solution)?.callable);
  for (;;) {
    const code = neededBy([...wanted], statements).filter(({ imports }) => imports === undefined);
    const count = wanted.size;
    for (const { unit, from, to } of code) {
      for (const [, owner, name] of unit.source.slice(from, to).matchAll(/(\w+)\.(\w+)/g))
        if (stems.includes(owner)) wanted.add(name);
    }
    if (wanted.size === count) return code;
  }
}

export function changed(
  solution: SourceFile[],
  unit: Unit,
  { from, to, text }: Omit<Change, "node">,
): SourceFile[] {
  const edit = (other: Unit): string =>
    other === unit ? unit.source.slice(0, from) + text + unit.source.slice(to) : other.source;
  return solution.map((file) => (file === unit.file ? withUnits(file, edit) : file));
}

/** Every mutation of the code behind these names, apart from what students are given. */
export function mutationsOf(solution: SourceFile[], names: string[]): Mutation[] {
  const hasParts = solution.some(({ text }) => text.includes("END SOLUTION"));

  const mutations = codeBehind(names, solution).flatMap((statement) => {
    const { unit } = statement;
    const { source, file, cell } = unit;
    const holder = statement.binds[0] ?? statement.actsOn;
    const parts = [...source.matchAll(SOLUTION_PART)];
    const isAsked = ({ from }: Change): boolean =>
      !hasParts || parts.some(({ index, 0: part }) => index < from && from < index + part.length);
    const mutator = new Mutator(source, languageIn(file) === "python");
    const changes = mutator.changesIn(statement.node).filter(isAsked);
    return changes.map((change): Mutation => {
      const lines = source.slice(0, change.from).split("\n");
      const [start, end] = [lines.at(-1), source.slice(change.to).split("\n", 1)[0]];
      const [before, after] = [source.slice(change.from, change.to), change.text].map((middle) =>
        flat(start + middle + end),
      );
      // `pass`, `if (True):` and `return x` could stand for any of several lines.
      const shown = after.length < 20 ? `${after} in place of ${clipped(before, 80)}` : after;
      return {
        name: `${file.path}, ${holder}: ${shown}`,
        holder,
        location: { file: file.path, line: lines.length, cell },
        before,
        after,
        original: solution,
        files: () => changed(solution, unit, change),
        tripped: () => changed(solution, unit, mutator.tripwireAt(change.node)),
      };
    });
  });
  return [...new Map(mutations.map((each) => [JSON.stringify([each.location, each.after]), each])).values()];
}
