import type { Findings, Verdict } from "../../scoring/result.ts";
import { digest } from "../../store/digest.ts";
import { fairAttempt, type Records } from "../blame/records.ts";

/** Enough to tell two mistakes apart, and few enough that two ways of making one agree. */
const DIGITS = 5;
const NOISE = 1e-9;

function rounded(_key: string, value: unknown): unknown {
  if (typeof value !== "number") return value;
  return Math.abs(value) < NOISE ? "0" : value.toPrecision(DIGITS);
}

/** For each step that failed, a digest that is the same for all work with the same results on the paper. */
export function behavioursIn(records: Records, verdicts: Verdict[]): Findings["behaviours"] {
  const failed = new Set(verdicts.flatMap(({ status, step }) => (status === "failed" ? step : [])));
  const digests = [...failed].flatMap((step) => {
    const record = records.get(step);
    const attempt = record && fairAttempt(record, records);
    const results = attempt?.outcomes.map((outcome) =>
      "value" in outcome ? [outcome.value] : outcome.message,
    );
    return results ? [[step, digest(JSON.stringify(results, rounded)).slice(0, 12)]] : [];
  });
  return digests.length > 0 ? Object.fromEntries(digests) : undefined;
}
