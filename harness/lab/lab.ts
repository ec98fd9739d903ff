import type { Value } from "../values/shape.ts";
import type { CheckDesign, Declarations } from "./declarations.ts";
import type { LabFolder } from "./folder.ts";

/** A rubric with everything that it extends folded in. It is plain data. */
export interface Lab extends Declarations {
  name: string;
  title: string;
  /** In the lab's order, with each step's checks together. */
  checks: LabCheck[];
  manual: ManualMark[];
  allowedImports: string[];
  forbidden: string[];
  /** An IANA name. Present whenever `due` is. */
  timeZone?: string;
  /** ISO 8601, in `timeZone` unless it has an offset. */
  due?: string;
  graceMinutes: number;
  late: LateTier[];
  /** By id: what to tell a student who makes it, and the share of a check's points that they keep. */
  mistakes?: Record<string, { says?: string; credit?: number }>;
  /** Present when the lab has checks of its own. */
  folder?: LabFolder;
  /** Present when work is also run from top to bottom. */
  program?: { cpuSeconds: number };
  /** For a built-in lab that has any. */
  settings?: Record<string, Value>;
}

export interface ManualMark {
  id: string;
  title: string;
  points: number;
  /** Its points count, and do not raise the maximum. */
  bonus?: boolean;
  rubric?: Record<string, { points: number; comment: string }>;
  /** The points of a student before any item of the rubric. */
  start?: number;
}

export interface LabCheck {
  step: string;
  id: string;
  points: number;
  hidden: boolean;
  /** Everyone gets its points. */
  waived?: boolean;
  /** Its points count, and do not raise the maximum. */
  bonus?: boolean;
  /** Present for a check of the lab's own, and absent for a built-in one. */
  design?: CheckDesign;
}

/** A tier ends at `until`, or `days` after the student's due date. With neither, it never ends. */
export interface LateTier {
  until?: string;
  days?: number;
  percent: number;
}

export function stepNames(lab: Lab): string[] {
  return [...new Set(lab.checks.map((check) => check.step))];
}

/** All of a lab that a verdict depends on. Points, dates and the order of checks change none. */
export function contentOf(lab: Lab): unknown[] {
  const { checks, allowedImports, forbidden, folder, sizes, inputs, program, settings, mistakes = {} } = lab;
  const ids = checks.map(({ step, id, design }) => `${step} ${id}${design ? JSON.stringify(design) : ""}`);
  const sayings = Object.entries(mistakes).flatMap(([id, { says }]) => (says ? [[id, says]] : []));
  const own = [folder && [folder.digest, sizes, inputs, sayings], program, settings].filter(Boolean);
  return [ids.sort(), allowedImports.toSorted(), forbidden.toSorted(), ...own];
}
