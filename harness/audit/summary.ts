import { terminalText } from "../reports/escape.ts";
import { placeOf, sectionOf } from "../reports/view/wording.ts";
import type { Audit } from "./audit.ts";
import { EQUIVALENTS_FILE } from "./equivalents.ts";
import type { Survivor } from "./material.ts";
import { MEASURES, type Measure } from "./tally.ts";

const SHOWN = 40;

/** A mutant that no input tells apart shows no fault, though its author should read it. */
export function isClean({ measures, survivors = [] }: Audit): boolean {
  const harmless = survivors.filter(({ cause }) => cause === "probably-equivalent").map(({ name }) => name);
  return Object.values(measures).every(({ misses }) => misses.every((miss) => harmless.includes(miss)));
}

const share = ({ chances, misses }: Measure): string =>
  `${(100 - (100 * misses.length) / chances).toFixed(1)}%`;

function section(heading: string, entries: string[]): string[] {
  const rest =
    entries.length > SHOWN ? [`… and ${entries.length - SHOWN} more, which --format json lists.`] : [];
  return sectionOf(`${heading}:`, [...entries.slice(0, SHOWN), ...rest]);
}

function ofSurvivors(survivors: Survivor[]): string[] {
  const change = ({ location, before, after }: Survivor): string =>
    `${placeOf(location)}\n  - ${before}\n  + ${after}`;
  const [equivalent, wrong] = [true, false].map((wanted) =>
    survivors.filter(({ cause }) => (cause === "probably-equivalent") === wanted),
  );
  return [
    ...section(
      "Mutants that the cases miss",
      wrong.map((survivor) => `${change(survivor)}\n  ${survivor.advice}`),
    ),
    ...section(
      "Mutants that are probably equivalent, since no input that was tried tells them apart",
      equivalent.map(change),
    ),
    ...section(
      `For each that is still right work, put its line in ${EQUIVALENTS_FILE} beside the lab file, between { and }, with your reason`,
      [...equivalent, ...wrong].map(
        ({ name }, i) => `${JSON.stringify(name)}: ""${i + 1 < survivors.length ? "," : ""}`,
      ),
    ),
  ];
}

export function formatAudit({
  measures,
  untripped,
  equivalentMutants,
  survivors,
  warnings,
  skipped,
}: Audit): string {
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
      .filter(({ label }) => label !== MEASURES.mutantsSurvived || survivors.length === 0)
      .flatMap(({ label, misses }) => section(label, misses.toSorted())),
    ...ofSurvivors(survivors),
    ...section("Warnings", warnings),
    ...[...new Set(Object.values(skipped))].flatMap((reason) => [
      "",
      `Skipped ${Object.values(skipped).filter((other) => other === reason).length} fixtures: ${reason}`,
    ]),
  ];
  return terminalText(`${lines.join("\n")}\n`);
}
