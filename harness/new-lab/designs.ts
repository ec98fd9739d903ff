import { declarationOf, type InputDeclaration, type Range, SEED } from "../lab/declarations.ts";
import { DIALECTS } from "./dialects.ts";
import type { Seen } from "./examples.ts";
import { type Reading, readingsOf } from "./readings.ts";
import { type Routine, reachOf } from "./routines.ts";
import { type Sized, sized, type Ties } from "./sizes.ts";
import { codeRunBy, makerSlots, originOf, type Slot, type Survey, type Use } from "./uses.ts";

/** One step's check, with all that it declares. */
export interface Design {
  step: string;
  sizes: Record<string, Range>;
  inputs: Record<string, InputDeclaration>;
  scenario?: string;
  /** What it needs in the checks file, by name. */
  functions: Record<string, string>;
  /** The inputs that nothing in the solution vouches for. */
  guessed: string[];
  /** The inputs that only repeat the examples. */
  repeated: string[];
}

/** How far to depart from the examples. */
interface Manner {
  ties: Ties;
  /** For floats with no range of their own. */
  range?: Range;
  /** Whole numbers stay whole, and scalars keep their values. */
  isLiteral?: boolean;
  /** What the solution made, it makes again. */
  remakes?: boolean;
  repeats?: boolean;
}

const POSITIVE: Range = [0.1, 2];
const SHARE: Range = [0.05, 0.95];
/** The logarithm of a saturated sigmoid is where right answers part. */
const GENTLE: Range = [-1.5, 1.5];

const WITH_EXAMPLES: Manner[] = [
  { ties: "named" },
  { ties: "seen" },
  { ties: "named", range: POSITIVE },
  { ties: "seen", range: SHARE },
  { ties: "seen", remakes: true },
  { ties: "seen", isLiteral: true },
  { ties: "fixed", isLiteral: true },
  { ties: "fixed", isLiteral: true, range: SHARE },
  { ties: "fixed", isLiteral: true, remakes: true },
  { ties: "frozen", isLiteral: true },
  { ties: "frozen", repeats: true },
];
const WITHOUT_EXAMPLES: Manner[] = [
  { ties: "named" },
  { ties: "named", range: POSITIVE },
  { ties: "named", range: SHARE },
];
const MOST_COMBINATIONS = 40;

/** One of each list, those nearest to the front first. */
function combinations<Item>(lists: Item[][]): Item[][] {
  let best: Array<{ items: Item[]; cost: number }> = [{ items: [], cost: 0 }];
  for (const list of lists) {
    best = best
      .flatMap(({ items, cost }) => list.map((item, i) => ({ items: [...items, item], cost: cost + i * i })))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_COMBINATIONS);
  }
  return best.map(({ items }) => items);
}

export class Designer {
  readonly #words: string;
  /** A size must not take the name of any parameter. */
  readonly #taken: Set<string>;
  readonly #isSteep: boolean;

  constructor(
    private readonly routine: Routine,
    private readonly use: Use,
    private readonly survey: Survey,
  ) {
    const { routines } = survey;
    this.#words = codeRunBy(routine, use, routines);
    this.#taken = new Set(
      routines
        .flatMap((each) => [each, ...each.methods])
        .flatMap(({ parameters }) => parameters.map(({ name }) => name)),
    );
    this.#isSteep = routines.some((each) =>
      [/\bexp\(|expit/, /\blog\(/].every((word) => word.test(reachOf(each, routines))),
    );
  }

  /** The strongest first. */
  *designs(): Generator<Design> {
    const { slots } = this.use;
    if (slots.some(({ seen }) => seen.length > 0)) {
      for (const manner of WITH_EXAMPLES) yield* this.#inManner(slots, manner, 3);
      return;
    }
    const borrowed = this.#borrowed();
    for (const manner of borrowed ? WITH_EXAMPLES.slice(0, 2) : [])
      for (const design of this.#inManner(borrowed ?? [], manner, 2))
        yield { ...design, guessed: slots.map(({ name }) => name).filter((name) => name in design.inputs) };
    // The likeliest shapes get every range, before unlikely ones get any.
    for (const most of [1, 6, MOST_COMBINATIONS])
      for (const manner of WITHOUT_EXAMPLES) yield* this.#inManner(slots, manner, most);
  }

  /** As another function's example has them, where it has most of these names and no docstring differs. */
  #borrowed(): Slot[] | undefined {
    const { slots } = this.use;
    const fits = ({ hint }: Slot, seen?: Seen): boolean =>
      seen !== undefined &&
      !seen.function &&
      [undefined, seen.numbers?.shape.length].includes(hint.axes?.length ?? hint.rank);
    const [best] = this.survey.calls
      .map(({ args }) =>
        slots.map((slot) => ({ ...slot, seen: fits(slot, args[slot.name]) ? [args[slot.name]] : [] })),
      )
      .map((all) => ({ all, count: all.filter(({ seen }) => seen.length > 0).length }))
      .sort((a, b) => b.count - a.count);
    return best?.count > 1 ? best.all : undefined;
  }

  *#inManner(own: Slot[], manner: Manner, most: number): Generator<Design> {
    const slots = new Map(own.map((slot) => [slot.name, slot]));
    const made: Design["inputs"] = {};
    for (const slot of manner.repeats ? [] : slots.values()) this.#remake(slot, slots, made, manner);
    const madeNames = Object.keys(made).flatMap((key) => key.split(", "));
    const open = [...slots.values()].filter(({ name }) => name !== SEED && !madeNames.includes(name));
    const lists = open.map((slot): Array<Reading | undefined> => {
      const readings = manner.repeats && slot.seen.length > 0 ? [] : readingsOf(slot, this.#words);
      return readings.length > 0 ? readings : [undefined];
    });
    for (const picks of combinations(lists).slice(0, most)) {
      const design = this.#design(open, picks, made, manner);
      if (design) yield design;
    }
  }

  /** Plain floats are better drawn: they then owe nothing to the maker's habits. */
  #remake(slot: Slot, slots: Map<string, Slot>, made: Design["inputs"], { remakes }: Manner): void {
    const [{ numbers, json } = {} as Seen] = slot.seen;
    const [reading] = readingsOf(slot, this.#words);
    const isDrawn = numbers
      ? reading.type === "float" || (reading.trait && reading.trait !== "order")
      : json !== undefined || slot.hint.axes;
    const { call, from } = originOf(slot, this.survey) ?? {};
    const needs =
      call && call.name !== this.routine.name && (remakes || !isDrawn) && makerSlots(call, this.survey);
    if (!call || !needs || needs.some(({ name }) => name === slot.name)) return;
    const sibling = (part: number): string | undefined =>
      [...slots.values()].find(
        ({ seen }) => seen[0]?.from?.call === from?.call && seen[0]?.from?.part === part,
      )?.name;
    const names = from?.of
      ? Array.from({ length: from.of }, (_, part) => sibling(part) ?? `${call.name}_${part + 1}`)
      : [slot.name];
    made[names.join(", ")] = { madeBy: call.name };
    const examples = Math.max(1, slot.seen.length);
    for (const need of needs)
      if (!slots.has(need.name))
        slots.set(need.name, { ...need, seen: Array(examples).fill(need.seen).flat() });
  }

  #design(
    slots: Slot[],
    picks: Array<Reading | undefined>,
    made: Design["inputs"],
    manner: Manner,
  ): Design | undefined {
    const step = this.routine.name;
    const { define, oneOf, end } = DIALECTS[this.survey.language];
    const readings = new Map(slots.flatMap(({ name }, i) => (picks[i] ? [[name, picks[i]] as const] : [])));
    const wholes = slots.filter((_, i) => picks[i]?.type === "int" && picks[i].axes?.length === 0);
    const counts = new Map(wholes.map(({ name, seen }) => [name, seen.map(({ json }) => Number(json))]));
    const sizing = sized(readings, counts, manner.ties, this.#taken);
    const design: Design = {
      step,
      sizes: sizing.sizes,
      inputs: {},
      functions: {},
      guessed: [],
      repeated: [],
    };
    for (const [i, slot] of slots.entries()) {
      const { name, seen } = slot;
      const reading = picks[i];
      if (name in design.sizes) continue;
      if (reading?.isGuess) design.guessed.push(name);
      if (reading) design.inputs[name] = this.#declared(slot, reading, sizing, manner, design);
      else if (seen.every(({ literal }) => literal)) {
        // Each input takes the same example, since they go by the case's seed.
        const literals = seen.map(({ literal }) => String(literal));
        const maker = `${name}_for_${step}`;
        const isTable =
          /^pd\./.test(literals[0]) &&
          !manner.repeats &&
          slots.filter((each) => each.seen[0]?.literal?.startsWith("pd.")).length === 1;
        const value = isTable
          ? `${literals[0]}.sample(frac=0.8, random_state=seed).reset_index(drop=True)`
          : oneOf(new Set(literals).size > 1 ? literals : [literals[0]]);
        design.functions[maker] = define(maker, [SEED], [`return ${value}${end}`]);
        design.inputs[name] = { madeBy: maker };
        design.repeated.push(name);
      } else return undefined;
    }
    Object.assign(design.inputs, made);
    const { scenario, slots: taken } = this.use;
    if (!scenario) return design;
    const names = new Set([
      ...taken.map(({ name }) => name),
      ...(scenario.some((line) => /\bseed\)/.test(line)) ? [SEED] : []),
    ]);
    design.scenario = `use_${step}`;
    design.functions[design.scenario] = define(design.scenario, ["student", ...names], scenario);
    return design;
  }

  #declared(
    { name, seen }: Slot,
    reading: Reading,
    sizing: Sized,
    manner: Manner,
    design: Design,
  ): InputDeclaration {
    const { oneOf, trait, holder } = reading;
    if (oneOf) return { oneOf };
    const lengths = sizing.lengths.get(name) ?? [];
    const shown = seen.flatMap(({ numbers }) => numbers ?? []);
    if (
      manner.isLiteral &&
      lengths.length === 0 &&
      seen.length > 0 &&
      seen.every(({ json }) => json) &&
      !(reading.type === "int" && shown[0].range[1] > 50)
    )
      return { oneOf: [...new Set(seen.map(({ json }) => JSON.parse(String(json))))] };
    const staysWhole =
      manner.isLiteral && !trait && shown.length > 0 && shown.every(({ type }) => type === "int");
    const type = staysWhole
      ? "int"
      : (reading.type ?? (trait === "labels" || trait === "signs" ? "int" : "float"));
    const free = manner.range ?? (this.#isSteep && lengths.length > 0 ? GENTLE : undefined);
    const classes =
      trait === "labels" ? (sizing.classesOf(name) ?? String(Math.min(reading.classes ?? 2, 3))) : "";
    // Code that picks out a class may divide by its count, so a maker sees that none is empty.
    const isRanged =
      trait === "labels" &&
      type === "int" &&
      !/==|unique|Counter|bincount/.test(this.#words) &&
      /^\d+$/.test(classes);
    const range: Range | undefined = staysWhole
      ? shown[0].range
      : isRanged
        ? [0, Number(classes) - 1]
        : (reading.range ?? (type === "float" ? free : undefined));
    if (lengths.length === 0 || (!holder && (!trait || isRanged)))
      return declarationOf({ dtype: type, dimensions: lengths, range: type === "bool" ? undefined : range });

    const { define, traits, uniform, held, end } = DIALECTS[this.survey.language];
    const array = trait
      ? traits[trait](lengths, classes, type === "float")
      : uniform(lengths, range ?? (type === "bool" ? [0, 1] : [-3, 3]), type !== "float");
    const takes = [...new Set([...lengths, classes])].filter((each) => /^\D/.test(each));
    const words = [
      trait ?? `${type}s`,
      trait && type === "float" && /labels|signs/.test(trait) && "as_floats",
      holder,
      ...lengths,
      classes && `below_${classes}`,
      !trait && range && `from_${range.join("_to_")}`,
    ];
    const maker = words
      .filter(Boolean)
      .join("_")
      .replace(/(?<=_)-/g, "minus")
      .replace(/\W/g, "_");
    design.functions[maker] = define(maker, takes, [`return ${held(array, holder)}${end}`]);
    return { madeBy: maker };
  }
}
