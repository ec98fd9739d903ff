import { groupBy } from "../../collections.ts";
import type { Lab } from "../../lab/lab.ts";
import { builtInContents } from "../../paper/built-in.ts";
import { LEAKS, type LeakId } from "../../programs/leaks/mistakes.ts";
import type { CheckResult, Result } from "../../scoring/result.ts";
import { earnsPoints } from "../../scoring/score.ts";

const LOSSES = ["failed", "blocked", "unstarted"] as const;
type Loss = (typeof LOSSES)[number];

/** A tag names a set of students, so that any figure on the page can filter the table. */
export type Tagger = (result: Result, tag: string) => void;

export function percentOf(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((1000 * part) / whole) / 10;
}

export function lossOf(check: CheckResult): Loss | undefined {
  const { status, notStarted } = check;
  if ((status !== "failed" && status !== "blocked") || earnsPoints(check)) return undefined;
  return notStarted ? "unstarted" : status;
}

/** Automatic scores in tenths of the maximum, with full marks on their own. */
export function distributionOf(graded: Result[], tag: Tagger): object {
  const counts = new Array<number>(11).fill(0);
  const percents = graded.map((result) => {
    const percent = result.maxScore === 0 ? 100 : (100 * (result.score ?? 0)) / result.maxScore;
    // Sums of fractional points fall a hair short of round numbers.
    const bin = Math.min(10, Math.floor(percent / 10 + 1e-9));
    counts[bin]++;
    tag(result, `b${bin}`);
    return percent;
  });
  percents.sort((a, b) => a - b);
  const middle = (percents.length - 1) / 2;
  return {
    mean: percentOf(
      percents.reduce((sum, percent) => sum + percent, 0),
      100 * percents.length,
    ),
    median: percentOf(percents[Math.floor(middle)] + percents[Math.ceil(middle)], 200),
    fullMarks: counts[10],
    bins: counts.map((count, bin) => ({
      from: 10 * bin,
      label: bin === 10 ? "100" : `${10 * bin}–${10 * bin + 9}`,
      count,
      height: percentOf(count, Math.max(...counts)),
      tag: `b${bin}`,
    })),
  };
}

/** The checks that cost anybody points, costliest first. */
export function checkRates(lab: Lab, graded: Result[], tag: Tagger): object[] {
  const tallies = new Map(
    lab.checks.map(({ step, id }, index) => [
      `${step} ${id}`,
      { step, id, title: id, tag: `c${index}`, counts: { failed: 0, blocked: 0, unstarted: 0 } },
    ]),
  );
  for (const result of graded) {
    for (const check of result.checks) {
      const loss = lossOf(check);
      const tally = loss && tallies.get(`${check.step} ${check.id}`);
      if (!tally) continue;
      tally.title = check.title;
      // Work that did not load says nothing about how hard a check is.
      tally.counts[result.failure ? "blocked" : loss]++;
      tag(result, tally.tag);
    }
  }
  return [...tallies.values()]
    .map(({ counts, ...check }) => {
      const parts = LOSSES.map((kind) => ({
        kind,
        count: counts[kind],
        width: percentOf(counts[kind], graded.length),
      }));
      const lost = parts.reduce((sum, { count }) => sum + count, 0);
      return { ...check, lost, percent: percentOf(lost, graded.length), parts };
    })
    .filter(({ lost }) => lost > 0)
    .sort((a, b) => b.lost - a.lost);
}

/** Named mistakes, commonest first. A student counts once, however many checks the mistake broke. */
export function mistakeCounts(lab: Lab, graded: Result[], tag: Tagger): object[] {
  const explanations: Partial<Record<string, string>> = builtInContents().mistakes;
  const made = graded.flatMap((result) =>
    result.checks.flatMap(({ status, step, mistake, mistakes }) =>
      status === "failed" && mistake ? (mistakes ?? [mistake]).map((id) => ({ id, step, result })) : [],
    ),
  );
  return [...groupBy(made, ({ id }) => id)]
    .map(([id, all], index) => {
      const results = new Set(all.map(({ result }) => result));
      for (const result of results) tag(result, `m${index}`);
      const percent = percentOf(results.size, graded.length);
      return {
        id,
        explanation: lab.mistakes?.[id]?.says ?? explanations[id] ?? LEAKS[id as LeakId]?.diagnosis,
        steps: [...new Set(all.map(({ step }) => step))].join(", "),
        count: results.size,
        percent,
        tag: `m${index}`,
      };
    })
    .sort((a, b) => b.count - a.count);
}
