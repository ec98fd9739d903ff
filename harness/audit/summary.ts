import type { Audit } from "./audit.ts";
import { MEASURES, type Measure } from "./tally.ts";

const SHOWN_MISSES = 40;

export const isClean = ({ measures }: Audit): boolean =>
  Object.values(measures).every(({ misses }) => misses.length === 0);

const share = ({ chances, misses }: Measure): string =>
  `${(100 - (100 * misses.length) / chances).toFixed(1)}%`;

export function formatAudit({ measures, untripped, equivalentMutants, skipped }: Audit): string {
  const measured = Object.entries(MEASURES)
    .map(([key, label]) => ({ label, ...measures[key as keyof typeof MEASURES] }))
    .filter(({ chances }) => chances > 0);
  const rates: Array<[string, Measure]> = [
    ["Diagnosis precision", measures.wrongDiagnoses],
    ["Diagnosis recall", measures.mistakesUnnamed],
    [`Mutants caught (${equivalentMutants} equivalent left out)`, measures.mutantsSurvived],
  ];
  const row = (label: string, figure: string): string => `${label.padEnd(44)}${figure}`;
  const lines = [
    ...measured.map(({ label, chances, misses }) => row(label, `${misses.length} of ${chances}`)),
    ...rates.filter(([, { chances }]) => chances > 0).map(([label, measure]) => row(label, share(measure))),
    ...(untripped ? [row("Checks that no wrong work fails", untripped.join(", ") || "none")] : []),
    ...measured
      .filter(({ misses }) => misses.length > 0)
      .flatMap(({ label, misses }) => [
        "",
        `${label}:`,
        ...misses
          .toSorted()
          .slice(0, SHOWN_MISSES)
          .map((miss) => `  ${miss}`),
      ]),
    ...[...new Set(Object.values(skipped))].flatMap((reason) => [
      "",
      `Skipped ${Object.values(skipped).filter((other) => other === reason).length} fixtures: ${reason}`,
    ]),
  ];
  return `${lines.join("\n")}\n`;
}
