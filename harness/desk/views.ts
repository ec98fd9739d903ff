// What the server sends and the page shows.
import type { Entry } from "../marks/entries.ts";
import type { Rubric } from "../marks/rubric.ts";
import type { Result } from "../scoring/result.ts";
import type { Listing } from "../similarity/listings.ts";

export interface Row {
  id: string;
  name?: string;
  status: Result["status"];
  finalScore: number | null;
  /** The ids of the manual marks that are still to be given. */
  owed: string[];
  held: string[];
}

export interface MarkView extends Rubric {
  id: string;
  /** Its column in marks.csv. */
  field: string;
  title: string;
  bonus?: boolean;
  /** How many students have each item. */
  uses: Record<string, number>;
}

/** Students whose step fails in the same way. */
export interface Group {
  key: string;
  step: string;
  field: string;
  mistake?: string;
  message?: string;
  example?: Result["checks"][number]["counterexample"];
  /** From the grader. */
  earned: number;
  outOf: number;
  /** `isApart` when somebody has set their points there by themselves. */
  members: Array<{ id: string; work?: string; isApart: boolean; isCovered: boolean }>;
  points?: number;
  comment?: string;
  seen: string[];
}

export interface ClassView {
  title: string;
  /** What each field of points is out of. */
  maxima: Record<string, number>;
  hasLateRule: boolean;
  timeZone?: string;
  rows: Row[];
  marks: MarkView[];
  groups: Group[];
  notices: string[];
}

export interface Pulse {
  /** Changes whenever any view might have. */
  version: number;
  /** The name to offer a new marker, and whether the command line gave it. */
  marker: { name: string; isGiven: boolean };
  /** Why the views cannot be brought up to date. */
  problem?: string;
  /** Whether the pages and results.json have caught up, or else what stops them. */
  reports: { isCurrent: boolean; problem?: string };
  others: Array<{ marker: string; student: string }>;
}

/** The entries that one keystroke or form made. */
export interface Action {
  ids: string[];
  first: Entry;
  students: number;
  isUndone: boolean;
}

export interface Document {
  name: string;
  kind: "pdf" | "markdown" | "html" | "text" | "svg" | "picture" | "other";
  isReport: boolean;
  /** Among the kept attachments. Absent for a notebook's text, which is given here. */
  position?: number;
  text?: string;
}

export interface StudentView {
  row: Row;
  result: Result;
  work?: string;
  /** The keys of the holds that a confirmation would release. */
  holds: string[];
  /** By field, the entries that stand, with their values as understood. */
  entries: Record<string, Entry[]>;
  disputed: string[];
  /** The ids of all that a new entry may replace. */
  seen: string[];
  steps: Array<{ name: string; field: string; group?: string }>;
  submittedAt?: string;
  /** Others who handed in this work together, and get the same entries. */
  team: string[];
  documents: Document[];
  listings: Listing[];
  /** Changes with the figures. */
  figures?: string;
  history: Action[];
}
