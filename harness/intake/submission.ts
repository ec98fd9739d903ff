export interface SourceFile {
  /** Relative to the submission, with forward slashes. */
  path: string;
  text: string;
  /** How many attempts ago it was handed in, when later ones were laid over it. */
  age?: number;
}

/** One student's work, in memory. Nothing after intake reads their files from disk. */
export interface Submission {
  /** Code, notebooks and JSON only. */
  files: SourceFile[];
  /** The paths of code that did not fit within the limits. */
  unread?: string[];
  /** Set when the user named one file. */
  entry?: string;
  /** Why the work could not be opened, as a sentence for the student and the TA. */
  refusal?: string;
}

export type Language = "javascript" | "python";

/** A submission with its language and entry files settled. */
export interface Program {
  language: Language;
  /** Loaded in order. Several only when each holds steps that the others lack; the first with a step wins. */
  entries: string[];
  files: SourceFile[];
}
