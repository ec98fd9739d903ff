import { join } from "node:path";
import { inline } from "../lab/declarations.ts";
import { counted, listOf, sectionOf } from "../reports/view/wording.ts";
import { sharedBy, stepLine } from "./lab-text.ts";
import { type Fate, isKept, type NewLab } from "./new-lab.ts";

const MOST_TROUBLES = 3;

/** As a shell reads it back. */
const quoted = (path: string): string =>
  /^[\w./\\:][\w./\\:-]*$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;

/** Each guess once, with the steps that it is made for. */
function guessesIn(kept: Fate[]): string[] {
  const guesses = new Map<string, string[]>();
  for (const { name, design } of kept) {
    for (const input of design?.guessed ?? []) {
      const guess = `"${input}": ${inline(design?.inputs[input])}`;
      guesses.set(guess, [...(guesses.get(guess) ?? []), name]);
    }
  }
  return [...guesses].map(([guess, steps]) => `${guess} in ${listOf(steps)}`);
}

export function summaryOf({ folder, materials, routines, fates, troubles }: NewLab): string {
  const kept = fates.filter(isKept);
  const shared = sharedBy(
    kept.map(({ design }) => design),
    routines,
  );
  const checks = materials.language === "python" ? "checks.py" : "checks.js";
  const leftOut = fates.flatMap(({ name, fault, design, isRandom }) => {
    if (!fault) return [];
    if (!design)
      return [
        `${name}: ${fault}`,
        `  Write a "scenario" in ${checks} that builds it, calls the step and returns data.`,
      ];
    if (troubles.some((trouble) => fault.includes(trouble.replace(/^.*?: /, ""))))
      return [
        `${name}: ${fault}`,
        "  The solution fails in the same way when it is run. Mend it, and run this again.",
      ];
    const judge = `judge_${name}`;
    const takes = ["result", ...Object.keys(design.inputs)].join(", ");
    const advice = isRandom
      ? `In ${checks}, write ${judge}(${takes}) to return what is wrong, or nothing. Then add`
      : "Correct the inputs, and add";
    return [
      `${name}: ${fault}`,
      `  ${advice} to "steps":`,
      `  ${stepLine(design, shared, isRandom ? { judge } : {})}`,
    ];
  });
  const cautions = kept.flatMap(({ name, design, cautions = [] }) => [
    ...cautions.map((caution) => `${name} ${caution}`),
    ...(design.repeated.length > 0
      ? [
          `${name} takes ${listOf(design.repeated)} from your examples, which students could hard-code. Vary the makers in ${checks}.`,
        ]
      : []),
  ]);
  const given = materials.given.map(({ path }) => path);
  const lab = quoted(folder);
  const steps = kept.length > 0 ? `: ${listOf(kept.map(({ name }) => name))}` : "";
  return [
    `Wrote ${join(folder, "lab.json")} with ${counted(kept.length, "step")}${steps}.`,
    ...sectionOf(
      "Not steps:",
      fates.flatMap(({ name, chore }) => (chore ? [`${name} (${chore})`] : [])),
    ),
    ...sectionOf(
      "Guessed, for want of an example or a docstring. See that your handout means the same:",
      guessesIn(kept),
    ),
    ...sectionOf("Left out:", leftOut),
    ...sectionOf("Look at these:", [
      ...cautions,
      ...(given.length > 0
        ? [`Students receive given/, which holds ${listOf(given)}. See that no answer is there.`]
        : []),
      ...materials.notes,
      ...[...new Set(troubles)].slice(0, MOST_TROUBLES).map((trouble) => `An example failed. ${trouble}`),
    ]),
    ...sectionOf(
      kept.length > 0
        ? "Each step is worth 1 point. Set the points in lab.json, then:"
        : "Once it has a step:",
      [
        `labgrade check ${quoted(join(folder, materials.name))} --lab ${lab}`,
        `labgrade audit --lab ${lab}`,
        `labgrade kit starter --lab ${lab}`,
        `labgrade grade SUBMISSIONS --lab ${lab} --out marks`,
      ],
    ),
  ].join("\n");
}
