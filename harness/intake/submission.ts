export interface SourceFile {
  /** Relative to the submission, with forward slashes. */
  path: string;
  text: string;
  /** How many attempts ago it was handed in, when later ones were laid over it. */
  age?: number;
}

/** Code that is over a limit or damaged, or an archive that cannot be opened, beside code that was read. */
export interface Unread {
  path: string;
  /** A sentence for the student and the TA. */
  reason: string;
}

/** One student's work, in memory. Nothing after intake reads their files from disk. */
export interface Submission {
  /** Code, notebooks without their outputs, and JSON only. */
  files: SourceFile[];
  unread?: Unread[];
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
