import type { Value } from "../values/shape.ts";

export interface Location {
  /** Relative to the submission, with forward slashes. */
  file: string;
  /** From 1. In a notebook, counted within the cell. */
  line: number;
  /** From 1, counting every cell of a notebook. */
  cell?: number;
  /** For an error, or a read of a decoy: the student's lines that led here, from the nearest outward. */
  callers?: Location[];
}

export interface Printed {
  text: string;
  truncated: boolean;
}

/** What one of a step's variables held after one of its lines. */
export interface Sighting {
  location: Location;
  name: string;
  value: Value;
}

/** How one call of a student's function ended. */
export type Outcome = (
  | { kind: "returned"; value: Value }
  /** Also an attempt to exit, a forbidden shortcut, or a promise that can never settle. */
  | {
      kind: "threw";
      message: string;
      location?: Location;
      /** The function does nothing else. */
      isStub?: boolean;
    }
  /** It returned, but not what the step's shape can be made of. Only the judging side tells this from `returned`. */
  | { kind: "misshapen"; value: Value; message: string }
  /** The process was lost. Later calls of the same round are not made, and repeat this outcome. */
  | { kind: "timeout" | "memory" | "crashed"; message: string }
) & {
  /** The lab's other steps that this call used, at any depth. */
  called?: string[];
  /** Steps whose stand-in could not give what was asked of them: an option, or a field of the student's own. */
  beyondStandIn?: string[];
  /** The most that a linear system which the call solved can magnify a rounding error. */
  amplification?: number;
  /** In a traced round: the student's functions that were entered, as spelt. */
  entered?: string[];
  /** In a traced round that timed out: the functions that it was inside, down to one that would not come back. */
  stuckIn?: string[];
  /** In a round with a `printBudget`. */
  printed?: Printed;
  /** In a round that `watchesVariables`. */
  sightings?: Sighting[];
  /** Present when the call read the numbers of a decoy. */
  decoyRead?: { location?: Location };
};
