import type { Language } from "../intake/submission.ts";
import { inline } from "../lab/declarations.ts";
import type { Design } from "./designs.ts";
import { checksFile } from "./dialects.ts";
import type { Routine } from "./routines.ts";

const KINDS = ["sizes", "inputs"] as const;

type Shared = Pick<Design, (typeof KINDS)[number]>;

const namesIn = ({ sizes, inputs }: Shared): string[] =>
  Object.keys({ ...sizes, ...inputs }).flatMap((key) => key.split(", "));

/** The commonest meaning of each name. One that a function leaves to its default stays with the checks that use it. */
export function sharedBy(designs: Design[], routines: Routine[]): Shared {
  const defaulted = designs.flatMap((design) => {
    const makers = Object.values(design.inputs).map((input) => Object(input).madeBy);
    const called = routines.filter(
      ({ name }) => makers.includes(name) || (name === design.step && !design.scenario),
    );
    return called
      .flatMap(({ parameters }) => parameters.map(({ name }) => name))
      .filter((name) => !namesIn(design).includes(name));
  });
  const all = designs.flatMap((design) =>
    KINDS.flatMap((kind) =>
      Object.entries(design[kind]).map(([key, value]) => ({
        kind,
        key,
        value,
        text: inline([kind, key, value]),
      })),
    ),
  );
  const uses = (text: string): number => all.filter((other) => other.text === text).length;
  const shared: Shared = { sizes: {}, inputs: {} };
  for (const { kind, key, value } of all.toSorted((a, b) => uses(b.text) - uses(a.text))) {
    const isFree = key.split(", ").every((name) => ![...defaulted, ...namesIn(shared)].includes(name));
    if (isFree) Object.assign(shared[kind], { [key]: value });
  }
  return shared;
}

/** A step's line in the lab file. */
export function stepLine(design: Design, shared: Shared, more: object = {}): string {
  const own = KINDS.map((kind) => {
    const differing = Object.entries(design[kind]).filter(
      ([key, value]) => inline(shared[kind][key] ?? null) !== inline(value),
    );
    return [kind, differing.length > 0 ? Object.fromEntries(differing) : undefined];
  });
  const check = { points: 1, scenario: design.scenario, ...more, ...Object.fromEntries(own) };
  return `${JSON.stringify(design.step)}: ${inline({ values: inline(check) === inline({ points: 1 }) ? 1 : check })}`;
}

export function labText(head: object, designs: Design[], shared: Shared): string {
  const block = (name: string, lines: string[]): string[] =>
    lines.length > 0 ? [`"${name}": {\n    ${lines.join(",\n    ")}\n  }`] : [];
  const lines = (fields: object): string[] =>
    Object.entries(fields).map(([name, value]) => `${JSON.stringify(name)}: ${inline(value)}`);
  const parts = [
    ...lines({ ...head, ...(Object.keys(shared.sizes).length > 0 && { sizes: shared.sizes }) }),
    ...block("inputs", lines(shared.inputs)),
    ...block(
      "steps",
      designs.map((design) => stepLine(design, shared)),
    ),
  ];
  return `{\n  ${parts.join(",\n  ")}\n}\n`;
}

export function checksFor(language: Language, designs: Design[]): { path: string; text: string } | undefined {
  const functions = Object.values<string>(Object.assign({}, ...designs.map((design) => design.functions)));
  return functions.length > 0 ? checksFile(language, functions) : undefined;
}
