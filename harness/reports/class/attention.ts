import { HOW_TO_RELEASE } from "../../marks/holds.ts";
import { isNotebook } from "../../source/language.ts";
import { isWrittenReport } from "../../store/kept-files.ts";
import type { SavedWork } from "../../store/work.ts";
import { placeOf } from "../view/wording.ts";
import { type ClassEntry, didNotLoad, flagsOf, hrefOf, labelOf, marksOwed } from "./entry.ts";
import { formatPoints } from "./rows.ts";
import type { Tagger } from "./statistics.ts";

type Files = Pick<SavedWork, "sources" | "attachments">;

/** One kind of thing that needs a person. */
interface Kind {
  tag: string;
  title: string;
  advice: string;
  reasons(entry: ClassEntry, files: Files | undefined): string[];
}

const OPEN_UP_TO = 6;

const KINDS: Kind[] = [
  {
    tag: "held",
    title: "Held marks",
    advice: `These students have no final mark, and no export includes them. ${HOW_TO_RELEASE}`,
    reasons: ({ result }) => result.held ?? [],
  },
  {
    tag: "error",
    title: "Grader errors",
    advice: "These students have no mark, not a zero. Fix the cause and run the same command again.",
    reasons: ({ result }) => (result.status === "error" ? [result.error ?? "The grader failed."] : []),
  },
  {
    tag: "unloaded",
    title: "Work that did not load",
    advice: "The code could not be opened or run, or it was unclear which file to grade.",
    reasons: ({ result }) => {
      if (!result.failure || !didNotLoad(result)) return [];
      const { message, location } = result.failure;
      return [location ? `${placeOf(location)}: ${message}` : message];
    },
  },
  {
    tag: "flagged",
    title: "Flags",
    advice: "Worth knowing. These marks follow the lab's rules, and are not held for this.",
    reasons: flagsOf,
  },
  {
    tag: "unconfined",
    title: "Unconfined runs",
    advice: "This code could reach the disk and the network, and so could have affected marks.",
    reasons: ({ result }) => (result.unconfined ? ["Ran without confinement."] : []),
  },
  {
    tag: "owed",
    title: "Marks owed",
    advice: "Enter them in marks.csv and run the same command again.",
    reasons: ({ result }, files) => {
      const marks = marksOwed(result).map(
        ({ title, maxPoints }) => `${title} (out of ${formatPoints(maxPoints)})`,
      );
      return marks.length > 0 ? [`${marks.join("; ")}.`, ...lackOfReport(files)] : [];
    },
  },
];

function lackOfReport(files: Files | undefined): string[] {
  if (!files || files.attachments.some(({ name }) => isWrittenReport(name))) return [];
  return [
    `No written report was handed in${files.sources.some(isNotebook) ? ", unless it is in the notebook" : ""}.`,
  ];
}

export function concernsOf(
  entries: ClassEntry[],
  kept: Map<ClassEntry, Files>,
  unattributed: string[],
  tag: Tagger,
): object[] {
  const ofStudents = KINDS.map(({ reasons, ...kind }) => ({
    ...kind,
    items: entries.flatMap((entry) => {
      const text = reasons(entry, kept.get(entry)).join(" ");
      if (text === "") return [];
      tag(entry.result, kind.tag);
      return [{ person: { label: labelOf(entry), href: hrefOf(entry.feedbackPage) }, text }];
    }),
  }));
  const ofNobody = {
    title: "Unattributed files and rows",
    advice: "These counted for nobody, or could belong to more than one student.",
    items: unattributed.map((text) => ({ text })),
  };
  return [ofNobody, ...ofStudents]
    .filter(({ items }) => items.length > 0)
    .map((concern) => ({
      ...concern,
      count: concern.items.length,
      open: concern.items.length <= OPEN_UP_TO,
    }));
}
