import type { Submission } from "../intake/submission.ts";
import type { Paper } from "../paper/paper.ts";
import type { Location } from "../sandbox/outcome.ts";
import type { Findings } from "../scoring/result.ts";
import type { Fixture } from "./fixtures.ts";

/** Grades as the audit does, but with no stand-ins, and with little time for a loop that never ends. */
export type Trial = (submission: Submission, paper: Paper, step?: string) => Promise<Findings>;

/** A mutant that passed, and what the cases lack. */
export interface Survivor {
  name: string;
  location: Location;
  before: string;
  after: string;
  cause: "unreached" | "few-cases" | "narrow-inputs" | "lenient-judge" | "probably-equivalent";
  advice: string;
}

export interface Mutant {
  /** The file, the function, and its line as mutated. It survives edits elsewhere in the file. */
  name: string;
  submission(): Submission;
  /** The step that holds the mutation, unless a helper does. */
  step?: string;
  /** It is still right work. */
  equivalent: boolean;
  explain?(paper: Paper, trial: Trial): Promise<Survivor>;
}

/** The work that a lab is audited with, whether the lab is built in or an instructor's folder. */
export interface Material {
  right(): Promise<Fixture[]>;
  wrong(): Promise<Fixture[]>;
  /** Known mistakes as whole submissions. The built-in ones need no sandbox, and are not among them. */
  mistakes?(): Fixture[];
  mutants(): Promise<Mutant[]>;
  /** What the mutants were made from. With it, they are given less time than a student, if it needs less. */
  original?: Submission;
  /** Weaknesses of the checks that no verdict shows. */
  warnings?(paper: Paper, trial: Trial): Promise<string[]>;
  close?(): Promise<void>;
}
