import type { Layout } from "../student.ts";
import { DOWNLOADS, type Download } from "./downloads.ts";
import { inventPeople, type Person } from "./people.ts";
import type { Tree } from "./trees.ts";

export interface GeneratedClass extends Pick<Download, "zipName" | "gradebook"> {
  people: Person[];
  files: Tree;
  roster: string;
  /** The cell that each student should get under `LAB`, by their id in the gradebook. Held students have none. */
  marks: Record<string, string>;
}

/** A made-up class with every oddity that we know of, as one LMS would hand it over. */
export async function generateClass(
  layout: Layout,
  { size = 12, seed = "class", withPython = true } = {},
): Promise<GeneratedClass> {
  const { zipName, gradebook, hasTimes, ...download } = DOWNLOADS[layout];
  const people = await inventPeople(size, seed, withPython);
  const files: Tree = { ".DS_Store": "", "__MACOSX/._notes.txt": "", ...download.classFiles?.(people) };
  for (const person of people) Object.assign(files, download.filesOf(person));

  function markOf(person: Person, index: number): string | undefined {
    const hasNamesake = person.oddity === "namesake" && (index % 2 === 0 || index + 1 < size);
    // Brightspace gives only names, so there namesakes cannot be told apart.
    if (hasNamesake && layout === "brightspace") return undefined;
    if (person.oddity === "missing") return "0";
    if (!person.isRight || (layout === "canvas" && person.oddity === "late resubmission")) return undefined;
    return hasTimes && person.oddity === "late resubmission" ? "9" : "10";
  }
  const marks = Object.fromEntries(
    people.flatMap((person, index) => {
      const mark = markOf(person, index);
      return mark === undefined ? [] : [[gradebook.idOf(person), mark]];
    }),
  );
  return { zipName, gradebook, people, files, roster: download.roster(people), marks };
}
