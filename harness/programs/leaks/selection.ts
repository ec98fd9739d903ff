import type { Evaluation, Evaluations } from "./evaluation.ts";
import type { Bench, Observation } from "./observation.ts";
import { type Event, siteOf, type Trace, type Use } from "./trace.ts";

/** Tells a model from any that differs in its kind, its settings or what it was fitted on. */
function signatureOf(trace: Trace, use: Use): string {
  const fits = trace.fitsOf(use);
  return [fits[0]?.model, fits[0]?.settings, fits[0]?.table, fits.length].join(" ");
}

/** Evenly from 0 to 1 among the contenders of one loop, and likewise among those that stand alone. */
function severities(trace: Trace, contenders: Event[]): Array<[key: string, severity: number]> {
  const bySite = new Map<string, Event[]>();
  for (const event of contenders)
    bySite.get(siteOf(event))?.push(event) ?? bySite.set(siteOf(event), [event]);
  const entrantOf = (event: Event): string => (event.kind === "use" ? signatureOf(trace, event) : event.key);
  const isLoop = (events: Event[]): boolean => new Set(events.map(entrantOf)).size > 1;
  const sites = [...bySite.values()];
  const contests = [...sites.filter(isLoop), sites.filter((events) => !isLoop(events)).flat()];
  return contests.flatMap((events) => {
    const entrants = [...new Set(events.map(entrantOf))];
    const last = Math.max(entrants.length - 1, 1);
    return events.map((event): [string, number] => [event.key, entrants.indexOf(entrantOf(event)) / last]);
  });
}

/**
 * Where scores on the test rows decide which model is evaluated last, if they do. Every such score is
 * spoilt, in one run favouring the early ones and in another the late.
 */
export async function placeOfSelection(
  bench: Bench,
  base: Observation,
  evaluations: Evaluations,
  test: Evaluation,
): Promise<Event["location"] | "unrepeatable" | "lost" | undefined> {
  const { trace, table } = base;
  const testRowsIn = (digest: string): number | undefined => {
    const rows = evaluations.rowsIn(digest);
    return rows && [...rows].filter((row) => test.rows.has(row)).length;
  };
  const end = trace.events.findLastIndex((event) => trace.useIn(event) === test.use);
  const contenders = trace.events.slice(0, end + 1).filter((event) => {
    const isScoring =
      event.kind === "use" || event.kind === "search" || (event.kind === "fit" && event.searches);
    return isScoring && Number(testRowsIn(event.table)) > 1;
  });
  const final = signatureOf(trace, test.use);
  const others = contenders.filter((event) => event.kind !== "use" || signatureOf(trace, event) !== final);
  if (others.length === 0) return undefined;

  const [testRows, fitRows] = [test.use, test.fits[0]].map((event) => trace.sketch(event.table).rows);
  const isOtherSet = (digest: string): boolean => testRowsIn(digest) === 0;
  const evaluatedIn = (run: Trace): string[] =>
    run.events.flatMap((event) => {
      const use = run.useIn(event);
      if (!use || run.sketch(use.table).rows !== testRows || isOtherSet(use.table)) return [];
      return run.sketch(run.fitsOf(use)[0]?.table ?? "").rows === fitRows ? [signatureOf(run, use)] : [];
    });
  const failuresIn = ({ events }: Trace): number => events.filter(({ kind }) => kind === "failure").length;
  const before = evaluatedIn(trace);
  // A table of results that is sorted by score holds the same evaluations in another order.
  const differs = (run: Trace): boolean => {
    const after = evaluatedIn(run);
    const isReordered = after.toSorted().join() === before.toSorted().join();
    return after.length > 0 && after.at(-1) !== before.at(-1) && !isReordered;
  };

  let hasRun = false;
  const early = severities(trace, contenders);
  for (const spoil of [early, early.map(([key, severity]) => [key, 1 - severity])]) {
    const spoilt = await bench.observe(table, { splits: [], spoil: Object.fromEntries(spoil) });
    if (!spoilt || failuresIn(spoilt.trace) > failuresIn(trace)) continue;
    hasRun = true;
    if (!differs(spoilt.trace)) continue;
    const control = await bench.observe(table, { splits: [] });
    if (!control || differs(control.trace)) return "unrepeatable";
    const sites = others.map(siteOf);
    const inLoop = others.findLast((_, i) => sites.indexOf(sites[i]) < i);
    return (inLoop ?? others[others.length - 1]).location;
  }
  return hasRun ? undefined : "lost";
}
