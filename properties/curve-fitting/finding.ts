import { shortNumber } from "../../harness/paper/figure.ts";
import type { MistakeId } from "../explanations.ts";
import type { CheckId } from "./brief.ts";
import type { Place, Points, Trace } from "./traces.ts";

/** What a right program would have drawn on one of the student's axes. */
export interface Correction {
  place: Place;
  caption: string;
  expected: Array<Points & { label: string }>;
}

export interface Fault {
  status: "wrong";
  symptom: string;
  mistakes: MistakeId[];
  /** The check whose fault, whatever that is, brought this one about. */
  follows?: CheckId;
  correction?: Correction;
}

/** What the plots show about one check, before each mistake is charged to a single check. */
export type Finding = { status: "right" } | { status: "undecided"; reason: string } | Fault;

export const RIGHT: Finding = { status: "right" };

export const undecided = (reason: string): Finding => ({ status: "undecided", reason });

export const wrong = (symptom: string, more: Partial<Fault> = {}): Fault => ({
  status: "wrong",
  symptom,
  mistakes: [],
  ...more,
});

export const NO_VALIDATION_SET = undecided("The validation points were not found in the plots.");

export const correcting = (trace: Trace, caption: string, expected: Correction["expected"]): Correction => ({
  place: trace.places[0],
  caption,
  expected,
});

export const figureOf = ({ places }: Trace): string => `figure ${places[0].plot + 1}`;

export const against = (actual: number, expected: number): string =>
  `${shortNumber(actual)}, where ${shortNumber(expected)} is expected`;
