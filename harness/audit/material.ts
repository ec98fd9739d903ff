import type { SourceFile, Submission } from "../intake/submission.ts";
import type { Paper } from "../paper/paper.ts";
import type { Location } from "../sandbox/outcome.ts";
import type { Findings } from "../scoring/result.ts";
import type { Fixture } from "./fixtures.ts";
import type { Mutation } from "./mutation/solution-mutants.ts";

/** Grades a changed solution with no stand-ins, for its statuses alone. */
export type Screen = (files: SourceFile[], paper: Paper, step?: string) => Promise<Findings>;

/** A mutant that passed, and what the cases lack. */
export interface Survivor {
  name: string;
  location: Location;
  before: string;
  after: string;
  cause: "unreached" | "few-cases" | "narrow-inputs" | "lenient-judge" | "probably-equivalent";
  advice: string;
}

/** The work that a lab is audited with, whether the lab is built in or an instructor's folder. */
export interface Material {
  right(): Promise<Fixture[]>;
  wrong(): Promise<Fixture[]>;
  /** Known mistakes as whole submissions. The built-in ones need no sandbox, and are not among them. */
  mistakes?(): Fixture[];
  mutations(): Promise<Mutation[]>;
  /** The names of the mutants that are still right work. */
  equivalents: Set<string>;
  /** A solution, changed or not, as a student would hand it in. */
  handedIn(files: SourceFile[]): Submission;
  explain?(survivor: Mutation, paper: Paper, screen: Screen): Promise<Survivor>;
  /** Weaknesses of the checks that no verdict shows. */
  warnings?(paper: Paper, screen: Screen): Promise<string[]>;
  close?(): Promise<void>;
}
