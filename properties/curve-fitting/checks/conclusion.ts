import { shortNumber } from "../../../harness/paper/figure.ts";
import type { Overlay } from "../../../harness/paper/program-run.ts";
import type { MistakeId } from "../../explanations.ts";
import type { CheckId } from "../brief.ts";
import type { Trace } from "../plots/traces.ts";

export interface Fault {
  status: "wrong";
  symptom: string;
  mistakes: MistakeId[];
  /** The check whose fault, whatever that is, brought this one about. */
  follows?: CheckId;
  overlay?: Overlay;
}

/** What the plots show about one check, before each mistake is charged to a single check. */
export type Conclusion = { status: "right" } | { status: "undecided"; reason: string } | Fault;

export const RIGHT: Conclusion = { status: "right" };

export const undecided = (reason: string): Conclusion => ({ status: "undecided", reason });

export const wrong = (symptom: string, more: Partial<Fault> = {}): Fault => ({
  status: "wrong",
  symptom,
  mistakes: [],
  ...more,
});

export const NO_VALIDATION_SET = undecided("The validation points were not found in the plots.");

export const overlayOn = (
  { places: [place] }: Trace,
  caption: string,
  expected: Overlay["expected"],
): Overlay => ({
  plot: place.plot,
  axes: place.index,
  caption,
  expected,
});

export const figureOf = ({ places }: Trace): string => `figure ${places[0].plot + 1}`;

export const against = (actual: number, expected: number): string =>
  `${shortNumber(actual)}, where ${shortNumber(expected)} is expected`;
