import { groupBy } from "../collections.ts";
import { underPresentIds } from "../intake/roster/present-ids.ts";
import { classIds, type Run } from "../store/schemas.ts";
import { MARKING } from "../store/store.ts";
import { type Entry, inForce, isBlank, standing } from "./entries.ts";
import { type Journal, readJournal } from "./journal.ts";
import { type Rubric, rubricsOf } from "./rubric.ts";

/** The markers' files, sorted out for a class. */
export interface Marking extends Journal {
  /** The entries that nobody has undone, by the student's present id. */
  byStudent: Map<string, Entry[]>;
  rubrics: Map<string, Rubric>;
  /** The work for which entries stand under ids that are not in the class. */
  strays: Array<{ id: string; work?: string }>;
  /** How many lines each marker has written. */
  lines: Record<string, number>;
}

export function readMarking(outDir: string, run: Run): Marking {
  const { entries, unused } = readJournal(outDir);
  const live = inForce(entries).filter(({ undo }) => undo === undefined);
  const ids = classIds(run);
  const owned = underPresentIds(
    live.flatMap((entry) => (entry.student === undefined ? [] : [{ id: entry.student, entry }])),
    ids,
    run.members.map(({ student }) => student),
  );
  const byStudent = new Map(
    [...groupBy(owned, ({ id }) => id)].map(([id, own]) => [id, own.map(({ entry }) => entry)]),
  );
  const inClass = new Set(ids);
  const strays = [...byStudent].flatMap(([id, own]) =>
    inClass.has(id) ? [] : standing(own).flatMap((entry) => (isBlank(entry) ? [] : { id, work: entry.work })),
  );
  const items = live.filter(({ item }) => item !== undefined);
  const rubrics = rubricsOf(run.lab, items);
  const unknown = [
    ...strays.map(({ id }) => `"${id}", who is not in this class`),
    ...items.flatMap(({ set = "" }) =>
      rubrics.has(set) ? [] : `"${set}", which is no manual mark of this lab`,
    ),
  ];
  return {
    entries,
    byStudent,
    rubrics,
    strays,
    lines: Object.fromEntries([...groupBy(entries, ({ by }) => by)].map(([by, own]) => [by, own.length])),
    unused: [
      ...unused,
      ...[...new Set(unknown)].map((what) => `The entries in ${MARKING}/ for ${what}, were not used.`),
    ],
  };
}
