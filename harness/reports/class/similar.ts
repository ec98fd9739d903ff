import { join } from "node:path";
import { groupBy } from "../../collections.ts";
import type { SourceFile } from "../../intake/submission.ts";
import { rankLeads, type Work } from "../../similarity/leads.ts";
import { matchesOf } from "../../similarity/matches.ts";
import { CODE_PAGE, readSources } from "../../store/work.ts";
import { type ClassEntry, hrefOf, labelOf } from "./entry.ts";
import type { Tagger } from "./statistics.ts";

/** An entry whose files were kept. */
export interface ComparedEntry extends Work {
  entry: ClassEntry;
  workDir: string;
  sources: string[];
}

/** Later leads are listed with links to the code, so that the page stays light. */
const SIDE_BY_SIDE = 50;

/** `setAside` are sets of works with the same code, which is no lead. */
export function similarWork(
  outDir: string,
  entries: ComparedEntry[],
  tag: Tagger,
): { leads: object[]; setAside: object[] } {
  const works = oneForEachGroup(entries);
  const { leads, ignored, setAside } = rankLeads(works);
  const filesOf = (work: number): SourceFile[] =>
    readSources(join(outDir, works[work].workDir), works[work].sources);
  const personOf = (work: number): object => {
    const { entry, workDir } = works[work];
    const { group } = entry.student;
    const label = group === undefined ? labelOf(entry) : `${labelOf(entry)} for ${group}`;
    return { label, href: hrefOf(workDir, CODE_PAGE) };
  };
  const views = leads.map(({ closest: { left, right, similarity }, weakest, members }, rank) => {
    for (const work of members) tag(works[work].entry.result, `s${rank}`);
    return {
      percent: Math.round(100 * similarity),
      weakestPercent: Math.round(100 * weakest),
      left: personOf(left),
      right: personOf(right),
      others: members.filter((work) => work !== left && work !== right).map(personOf),
      matches: rank < SIDE_BY_SIDE ? matchesOf(filesOf(left), filesOf(right), ignored) : [],
      tag: `s${rank}`,
    };
  });
  const sets = setAside.map((members, rank) => {
    for (const work of members) tag(works[work].entry.result, `i${rank}`);
    return { count: members.length, tag: `i${rank}` };
  });
  return { leads: views, setAside: sets };
}

/** The members of a group handed in one piece of work, so the first stands for all. */
function oneForEachGroup(entries: ComparedEntry[]): ComparedEntry[] {
  const teams = groupBy(entries, (work) => work.entry.student.group ?? work);
  return [...teams.values()].map(([first]) => first);
}
