import Type, { type Static } from "typebox";
import { validatorFor } from "../../schema.ts";

const LocationSchema = Type.Object({
  file: Type.String(),
  line: Type.Integer(),
  cell: Type.Optional(Type.Integer()),
});

/** A key is the line and the method, then `#` and how many times the program has been there. */
const placed = { key: Type.String(), location: LocationSchema };
/** The digest of a table. */
const table = Type.String();
/** The index of an earlier event, or -1. */
const earlier = Type.Integer();

const EventSchema = Type.Union([
  Type.Object({
    kind: Type.Literal("fit"),
    ...placed,
    table,
    targets: table,
    model: Type.String(),
    settings: Type.String(),
    /** It chooses its own settings by cross-validation. */
    searches: Type.Boolean(),
    continues: Type.Optional(earlier),
  }),
  Type.Object({ kind: Type.Literal("use"), ...placed, table, fit: earlier, method: Type.String() }),
  Type.Object({
    kind: Type.Literal("score"),
    ...placed,
    use: earlier,
    /** The predictions were not recognised, and are taken to be the last. */
    isGuess: Type.Boolean(),
    byHand: Type.Boolean(),
    rows: Type.Integer(),
    /** A digest of each of the two arrays that holds just two values, whatever their order. */
    labels: Type.Array(Type.String()),
  }),
  Type.Object({ kind: Type.Literal("search"), ...placed, table }),
  Type.Object({ kind: Type.Literal("transform"), ...placed, table, output: table }),
  /** A statement failed that might have used a model. */
  Type.Object({ kind: Type.Literal("failure"), ...placed }),
]);

const RecordSchema = Type.Object({
  events: Type.Array(EventSchema),
  /** 64-bit floats in base64. Any of them is left out when there are too many. */
  tables: Type.Record(
    Type.String(),
    Type.Object({
      rows: Type.Integer(),
      prints: Type.Optional(Type.String()),
      labels: Type.Optional(Type.String()),
      columns: Type.Array(Type.String()),
    }),
  ),
  /** The host's own business, to be handed back to it for a replay. */
  splits: Type.Array(Type.Unknown()),
  statistics: Type.Array(
    Type.Object({
      location: LocationSchema,
      name: Type.String(),
      owner: Type.String(),
      rows: Type.Integer(),
    }),
  ),
  isWhole: Type.Boolean(),
});

export type Event = Static<typeof EventSchema>;
export type Fit = Extract<Event, { kind: "fit" }>;
export type Use = Extract<Event, { kind: "use" }>;
export type Statistic = Static<typeof RecordSchema>["statistics"][number];

/** What `host/leaks/observer.py` can be told. */
export interface Orders {
  splits?: unknown[];
  /** Grow few trees, and try few of a search's settings. */
  isThrifty?: boolean;
  /** By key, how much to spoil an event's predictions, from 0 to 1. */
  spoil?: Record<string, number>;
  /** Report the statistics that these lines depend on. */
  statisticsFor?: Array<Event["location"]>;
}

/** What the host keeps of a table that scikit-learn was handed. */
export interface Sketch {
  rows: number;
  /** One number for each row, which moves when any of its cells does. */
  prints?: Float64Array;
  /** Its pandas index, if that is of whole numbers. */
  labels?: Float64Array;
  /** The first few, without those of zeros and ones if there are others. */
  columns: Float64Array[];
}

function floatsIn(base64: string | undefined, count: number): Float64Array | undefined {
  const bytes = Buffer.from(base64 ?? "", "base64");
  return count > 0 && bytes.length === 8 * count ? new Float64Array(new Uint8Array(bytes).buffer) : undefined;
}

/** One run's outermost uses of scikit-learn, in order. */
export class Trace {
  readonly events: Event[];
  readonly uses: Use[];
  readonly #sketches = new Map<string, Sketch>();

  private constructor(readonly record: Static<typeof RecordSchema>) {
    this.events = record.events;
    this.uses = this.events.filter((event) => event.kind === "use");
  }

  /** Nothing when the run did not end, or did more than can be recorded. */
  static read(observed: string): Trace | undefined {
    try {
      const record: unknown = JSON.parse(observed);
      return validatorFor(RecordSchema)(record) && record.isWhole ? new Trace(record) : undefined;
    } catch {
      return undefined;
    }
  }

  sketch(digest: string): Sketch {
    const known = this.#sketches.get(digest);
    if (known) return known;
    const { rows = 0, prints, labels, columns = [] } = { ...this.record.tables[digest] };
    const sketch = {
      rows,
      prints: floatsIn(prints, rows),
      labels: floatsIn(labels, rows),
      columns: columns.flatMap((column) => floatsIn(column, rows) ?? []),
    };
    this.#sketches.set(digest, sketch);
    return sketch;
  }

  /** The use that an event is, or scores. */
  useIn(event: Event): Use | undefined {
    const use = event.kind === "score" ? this.events[event.use] : event;
    if (use?.kind !== "use") return undefined;
    return event.kind === "score" && event.isGuess && event.rows !== this.sketch(use.table).rows
      ? undefined
      : use;
  }

  /** Its model's last fit, and then those that it continues. */
  fitsOf(use: Use): Fit[] {
    const fits: Fit[] = [];
    for (let index = use.fit; ; ) {
      const fit = this.events[index];
      if (fit?.kind !== "fit") return fits;
      fits.push(fit);
      index = fit.continues !== undefined && fit.continues < index ? fit.continues : -1;
    }
  }
}

export const siteOf = ({ key }: Event): string => key.replace(/#\d+$/, "");
