import { groupBy } from "../collections.ts";
import type { Lab } from "../lab/lab.ts";
import { addPoints } from "../scoring/score.ts";
import { type Entry, isBlank, START, standing } from "./entries.ts";

export interface RubricItem {
  id: string;
  points: number;
  comment: string;
  /** The entries that define it now. */
  versions: Entry[];
  /** They disagree. */
  isDisputed: boolean;
}

/** The items of one manual mark, from the lab file and the markers' files together. */
export interface Rubric {
  outOf: number;
  /** The points of a student before any item. */
  start: RubricItem;
  /** In the order in which they were made. */
  items: RubricItem[];
  removed: string[];
}

const LAB_FILE_MARKER = "the lab file";

/** By the id of the manual mark. `live` are the entries in force that name an item. */
export function rubricsOf(lab: Lab, live: Entry[]): Map<string, Rubric> {
  return new Map(
    lab.manual.map((mark) => {
      const given = Object.entries(mark.rubric ?? {});
      const countsUp = given.some(([, one]) => one.points > 0) && given.every(([, one]) => one.points >= 0);
      const fromLab = given.map(([item, { points, comment }]) => labEntry(mark.id, item, points, comment));
      if (mark.start !== undefined) fromLab.push(labEntry(mark.id, START, mark.start, ""));
      const entries = [...fromLab, ...live.filter(({ set }) => set === mark.id)];
      const all = [...groupBy(entries, ({ item }) => item as string)].map(([id, own]) => itemOf(id, own));
      const items = all.filter(({ versions }) => versions.length > 0);
      const usual = { ...itemOf(START, []), points: countsUp ? 0 : mark.points };
      const rubric: Rubric = {
        outOf: mark.points,
        start: items.find(({ id }) => id === START) ?? usual,
        items: items.filter(({ id }) => id !== START),
        removed: all.filter((item) => !items.includes(item)).map(({ id }) => id),
      };
      return [mark.id, rubric];
    }),
  );
}

/** Its id follows its content, so an edit of the lab file is never taken for what a marker replaced. */
function labEntry(set: string, item: string, value: number, reason: string): Entry {
  return { id: `lab: ${set} ${item} ${value} ${reason}`, by: LAB_FILE_MARKER, set, item, value, reason };
}

function itemOf(id: string, entries: Entry[]): RubricItem {
  const versions = standing(entries).filter((entry) => !isBlank(entry));
  const { value = 0, reason = "" } = versions.at(-1) ?? {};
  const isDisputed = versions.some((other) => other.value !== value || (other.reason ?? "") !== reason);
  return { id, points: Number(value), comment: reason, versions, isDisputed };
}

export function pointsBy({ start, outOf }: Rubric, items: RubricItem[]): number {
  return Math.min(outOf, Math.max(0, addPoints([start, ...items].map(({ points }) => points))));
}
