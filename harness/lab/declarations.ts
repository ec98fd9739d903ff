import { fromJson } from "../values/boxes.ts";
import type { Value } from "../values/shape.ts";
import { ODDITIES, type OddityName } from "./oddities.ts";

/** Both ends are included. */
export type Range = [low: number, high: number];

/** As a lab file writes it. */
export type InputDeclaration =
  string | { type?: string; range?: Range; with?: OddityName[]; oneOf?: Value[]; madeBy?: string };

export interface Declarations {
  sizes?: Record<string, Range | number>;
  /** A key such as "X, y" unpacks a tuple. */
  inputs?: Record<string, InputDeclaration>;
}

/** All that a lab file says of how one of its own checks works. */
export interface CheckDesign extends Declarations {
  scenario?: string;
  judge?: string;
  ignores?: string[];
  tolerance?: number;
  leaks?: { file: string; target: string };
  title?: string;
  hint?: string;
  cases?: number;
  cpuSeconds?: number;
}

export interface DrawnInput {
  kind: "drawn";
  /** As numpy names it. */
  dtype: string;
  /** Names of sizes, or fixed lengths. A scalar has none. */
  dimensions: Array<string | number>;
  range?: Range;
  /** Some cases have each of these, and some have none. */
  oddities?: OddityName[];
}

export interface MadeInput {
  kind: "made";
  maker: string;
  /** Its place in the tuple that the maker returns, and the length of that tuple. */
  part?: { index: number; of: number };
}

export type Input =
  DrawnInput | MadeInput | { kind: "choice"; values: Value[] } | { kind: "size"; range: Range };

/** Every name that a parameter can have, with the field of the lab file that declares it. */
export type Scope = Map<string, Input & { field: string }>;

/** Every case has one, declared or not. */
export const SEED = "seed";
export const SEEDS: Range = [0, 2 ** 31 - 1];

/** What a judge, or a scenario's work, may be given besides inputs. */
export const OUTPUTS = ["result", "expected", "plots", "printed"];

/** Something wrong in a lab. The message starts with the field, and ends with the fix. */
export class LabProblem extends Error {}

const TYPE = /^(float(?:16|32|64)?|u?int(?:8|16|32|64)|int|bool)\s*(?:\[([^\]]*)\])?$/;
const NAME = /^(?!__proto__$)[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

export const isFloat = (dtype: string): boolean => dtype.startsWith("float");

function checkedRange(range: Range, isWhole: boolean, field: string): Range {
  if (range[0] > range[1])
    throw new LabProblem(`${field}: ${range[0]} is above ${range[1]}. Write [low, high].`);
  if (isWhole && !range.every(Number.isInteger))
    throw new LabProblem(`${field}: the ends must be whole numbers.`);
  return range;
}

/** Float64 stops far short of overflow, so that a range has a width. */
const LARGEST: Record<string, number> = { float16: 65_504, float32: 3e38, float64: 1e100 };

/** Floats are drawn with 15 digits, from a grid of up to 200 for each entry. The smaller types hold 7 at most. */
export function refuseNarrow([low, high]: Range, dtype: string, entries: number, field: string): void {
  const narrowest = dtype === "float64" ? 2e-13 * Math.max(50, entries) : 1e-6;
  if (isFloat(dtype) && low < high && high - low < narrowest * Math.max(-low, high, 1e-100))
    throw new LabProblem(
      `${field}: its ends are too close for numbers to be drawn between them. Widen it, or use "madeBy".`,
    );
}

/** The numbers that can be drawn in this type, and that come through JSON unchanged. */
function limitsOf(dtype: string): Range {
  if (isFloat(dtype)) return [-LARGEST[dtype], LARGEST[dtype]];
  const count = 2 ** Number(dtype.replace(/\D/g, ""));
  const [low, high] = dtype.startsWith("u") ? [0, count - 1] : [-count / 2, count / 2 - 1];
  return [Math.max(low, -1e15), Math.min(high, 1e15)];
}

function drawableRange(range: Range, dtype: string, field: string): Range {
  const [low, high] = checkedRange(range, !isFloat(dtype), field);
  const [least, most] = limitsOf(dtype);
  if (low < least || high > most)
    throw new LabProblem(
      `${field}: ${dtype} is drawn from ${least} to ${most} at most. Narrow it, or use "madeBy".`,
    );
  refuseNarrow(range, dtype, 1, field);
  return range;
}

function drawnInput(type: string, range: Range | undefined, field: string): DrawnInput {
  const [, name, inside] = TYPE.exec(type.trim()) ?? [];
  if (!name) {
    throw new LabProblem(
      `${field}: "${type}" is not a type such as "float", "int[n]" or "float[n,d]". For strings and other values, use "oneOf" or "madeBy".`,
    );
  }
  const dtype = { float: "float64", int: "int64" }[name] ?? name;
  const dimensions = (inside?.split(",") ?? []).map((each) =>
    /^\s*\d{1,15}\s*$/.test(each) ? Number(each) : each.trim(),
  );
  if (range && dtype === "bool") throw new LabProblem(`${field}.range: a boolean has no range. Remove it.`);
  return {
    kind: "drawn",
    dtype,
    dimensions,
    range: range && drawableRange(range, dtype, `${field}.range`),
  };
}

function withOddities(input: DrawnInput, oddities: OddityName[] | undefined, field: string): DrawnInput {
  const unfit = oddities?.find(
    (name) => input.dtype === "bool" || input.dimensions.length < ODDITIES[name].leastRank,
  );
  if (unfit) {
    const shape = ["a number", "an array of numbers", "an array of numbers with rows"][
      ODDITIES[unfit].leastRank
    ];
    throw new LabProblem(`${field}.with: only ${shape} can have "${unfit}". Remove it.`);
  }
  return { ...input, oddities };
}

function inputFrom(declaration: InputDeclaration, field: string): Input {
  const {
    type,
    range,
    with: oddities,
    oneOf,
    madeBy,
  } = typeof declaration === "string" ? { type: declaration } : declaration;
  if (
    [type, oneOf, madeBy].filter((way) => way !== undefined).length !== 1 ||
    ((range || oddities) && !type)
  ) {
    throw new LabProblem(
      `${field}: give exactly one of "type" (with "range" and "with", if you like), "oneOf" and "madeBy".`,
    );
  }
  if (type !== undefined) return withOddities(drawnInput(type, range, field), oddities, field);
  return oneOf ? { kind: "choice", values: oneOf.map(fromJson) } : { kind: "made", maker: String(madeBy) };
}

function declaredIn({ sizes = {}, inputs = {} }: Declarations, prefix: string): Scope {
  const scope: Scope = new Map();
  const declare = (name: string, input: Input, field: string): void => {
    if (!NAME.test(name)) throw new LabProblem(`${field}: "${name}" cannot be the name of a parameter.`);
    const twin = scope.get(name);
    if (twin) throw new LabProblem(`${field}: ${twin.field} declares ${name} too. Keep one of them.`);
    scope.set(name, { ...input, field });
  };
  for (const [name, size] of Object.entries(sizes)) {
    const field = `${prefix}sizes.${name}`;
    declare(
      name,
      { kind: "size", range: checkedRange(typeof size === "number" ? [size, size] : size, true, field) },
      field,
    );
  }
  for (const [key, declaration] of Object.entries(inputs)) {
    const field = `${prefix}inputs.${key}`;
    const input = inputFrom(declaration, field);
    const names = key.split(",").map((name) => name.trim());
    if (names.length === 1) declare(names[0], input, field);
    else if (input.kind !== "made")
      throw new LabProblem(`${field}: several names need a "madeBy" that returns a tuple.`);
    else
      for (const [index, name] of names.entries())
        declare(name, { ...input, part: { index, of: names.length } }, field);
  }
  return scope;
}

/** A check's own declarations win over the lab's, name by name. `field` is the check's. */
export function scopeOf(lab: Declarations, check: Declarations, field: string): Scope {
  const scope = new Map([...declaredIn(lab, ""), ...declaredIn(check, `${field}.`)]);
  for (const input of scope.values()) {
    const lengths = input.kind === "drawn" ? input.dimensions : [];
    // A size that only other checks declare matters only once this check uses the input.
    const odd = lengths.find((length) => typeof length === "string" && !NAME.test(length));
    if (odd !== undefined) {
      throw new LabProblem(
        `${input.field}: "${odd}" is neither the name of a size nor a whole number. For a length that is computed, use "madeBy".`,
      );
    }
  }
  return scope;
}

/** The shortest way to write it in a lab file. */
export function declarationOf({
  dtype,
  dimensions,
  range,
  oddities,
}: Omit<DrawnInput, "kind">): InputDeclaration {
  const type = dtype.replace(/^(float|int)64$/, "$1") + (dimensions.length > 0 ? `[${dimensions}]` : "");
  return range || oddities ? { type, ...(range && { range }), ...(oddities && { with: oddities }) } : type;
}

/** JSON on one line, as people write it in a lab file. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (Object(value) !== value) return JSON.stringify(value);
  const fields = Object.entries(Object(value)).filter(([, field]) => field !== undefined);
  return fields.length > 0
    ? `{ ${fields.map(([name, field]) => `${JSON.stringify(name)}: ${inline(field)}`).join(", ")} }`
    : "{}";
}
