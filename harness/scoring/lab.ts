/** A rubric with everything that it extends folded in. It is plain data. */
export interface Lab {
  name: string;
  title: string;
  /** In the lab's order, with each step's checks together. */
  checks: LabCheck[];
  manual: Array<{ id: string; title: string; points: number }>;
  allowedImports: string[];
  forbidden: string[];
  /** An IANA name. Present whenever `due` is. */
  timeZone?: string;
  /** ISO 8601, in `timeZone` unless it has an offset. */
  due?: string;
  graceMinutes: number;
  late: LateTier[];
}

export interface LabCheck {
  step: string;
  id: string;
  points: number;
  hidden: boolean;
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
export function contentOf({ checks, allowedImports, forbidden }: Lab): unknown[] {
  const ids = checks.map(({ step, id }) => `${step} ${id}`);
  return [ids.sort(), allowedImports.toSorted(), forbidden.toSorted()];
}
