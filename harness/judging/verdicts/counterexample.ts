import type { Evidence } from "../../paper/interview.ts";
import type { StepPaper } from "../../paper/paper.ts";
import type { Verdict } from "../../scoring/result.ts";
import { brief } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import { callFor, type Dialect } from "../diagnosis/call.ts";

const SHOWN_ITEMS = 14;
const SHOWN_CHARACTERS = 700;

/** For reading, so rounded, and cut short where it is long. */
export function show(value: Value, depth = 0): string {
  if (typeof value === "number") return Number.isInteger(value) ? String(value) : brief(value, 8);
  if (typeof value === "string") return JSON.stringify(value.slice(0, 80));
  if (value === null) return "nothing";
  if (typeof value !== "object") return String(value);
  if (depth > 3) return "…";
  const entries = Object.entries(value);
  const items = entries
    .slice(0, SHOWN_ITEMS)
    .map(
      ([key, inner]) =>
        (Array.isArray(value) ? "" : `${JSON.stringify(key.slice(0, 40))}: `) + show(inner, depth + 1),
    );
  if (entries.length > SHOWN_ITEMS) items.push(`… ${entries.length - SHOWN_ITEMS} more`);
  return Array.isArray(value) ? `[${items.join(", ")}]` : `{${items.join(", ")}}`;
}

function shown(value: Value): string {
  const text = show(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

/** The exact values of a counterexample, for as long as it is in memory. */
export const evidenceBehind = new WeakMap<object, Evidence>();

export function counterexampleFrom(
  evidence: Evidence,
  step: StepPaper,
  dialect: Dialect,
): Verdict["counterexample"] {
  const { names, args, expected, actual, tolerance, scenario, printed } = evidence;
  const counterexample = {
    inputs: (names ?? step.parameters.map(({ name }) => name)).map((name, i) => ({
      name: dialect.spell(name),
      value: shown(args[i]),
    })),
    expected: expected === undefined ? undefined : shown(expected),
    actual: actual === undefined ? undefined : shown(actual),
    tolerance: tolerance === undefined ? undefined : Number(brief(tolerance, 2)),
    call: callFor(evidence, step, dialect),
    scenario: scenario?.name,
    printed,
  };
  evidenceBehind.set(counterexample, evidence);
  return counterexample;
}
