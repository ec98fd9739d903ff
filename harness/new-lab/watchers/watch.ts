// Runs in the sandbox before a solution, and describes the calls that its own examples make.
import type { Call, Seen } from "../examples.ts";

type Watched = (...args: unknown[]) => unknown;
/** The names of the parameters of a function or a constructor, under "", and of each method. */
type Parameters = Record<string, string[]>;

const CALLS_KEPT = 6;
const CALLS_LOOKED_AT = 200;
/** A long training loop is stopped, before it costs the process and every call that was seen. */
const MOST_CALLS = 300_000;
const ENOUGH = new Error("Enough calls were seen.");
const SAMPLE = 14;
const LITERAL_CHARACTERS = 3000;

const calls: Call[] = [];
const names = new Map<unknown, string>();
const origins = new Map<unknown, Seen["from"]>();
const instances = new Map<unknown, number>();
const counts = new Map<string, number>();
const busy = new Set<unknown>();
let made = 0;

function tally(key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

function shapeOf(value: unknown): number[] | undefined {
  if (!Array.isArray(value)) return ["number", "boolean"].includes(typeof value) ? [] : undefined;
  const [first, ...others] = value.map(shapeOf);
  return first && others.every((other) => `${other}` === `${first}`) ? [value.length, ...first] : undefined;
}

function numbersIn(value: unknown): Seen["numbers"] {
  const shape = shapeOf(value);
  if (!shape) return undefined;
  const leaves = [value].flat(9) as number[];
  const width = shape.length > 1 ? shape[shape.length - 1] : 1;
  const stride = width * Math.max(1, Math.floor(leaves.length / width / (width > 1 ? SAMPLE : 4 * SAMPLE)));
  const rows = Array.from({ length: Math.ceil(leaves.length / stride) }, (_, i) =>
    leaves.slice(i * stride, i * stride + Math.min(width, SAMPLE)).map(Number),
  );
  const type = typeof leaves[0] === "boolean" ? "bool" : leaves.every(Number.isInteger) ? "int" : "float";
  const ordered = leaves.map(Number).sort((a, b) => a - b);
  return { type, shape, rows, range: [ordered[0], ordered[ordered.length - 1]] };
}

const isPlain = (value: unknown, depth = 0): boolean =>
  Object(value) !== value ||
  (depth < 9 &&
    [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value)) &&
    Object.values(value as object).every((part) => isPlain(part, depth + 1)));

function describe(value: unknown): Seen {
  const text = isPlain(value) ? JSON.stringify(value ?? null) : "";
  const json = text && text.length < LITERAL_CHARACTERS ? text : undefined;
  return {
    kind: Object(value).constructor?.name ?? "object",
    isPassed: value !== undefined,
    from: origins.get(value),
    function: names.get(value),
    numbers: numbersIn(value),
    json,
    literal: json,
  };
}

function observe(
  head: Omit<Call, "args" | "givesData">,
  takes: string[],
  args: unknown[],
  subject: unknown,
  run: () => unknown,
): unknown {
  if (++made % MOST_CALLS === 0) throw ENOUGH;
  if (busy.has(subject)) return run();
  const key = `${head.name}.${head.method}`;
  const form = (): string =>
    `${key} ${head.instance} ${args.map((arg) => (typeof arg === "string" ? arg : shapeOf(arg))).join(";")}`;
  const isNew = tally(key) <= CALLS_LOOKED_AT && tally(form()) <= 2 && tally(`${key} kept`) <= CALLS_KEPT;
  const seen = isNew && Object.fromEntries(takes.map((name, i) => [name, describe(args[i])]));
  busy.add(subject);
  try {
    const result = run();
    if (!seen) return result;
    calls.push({ ...head, args: seen, givesData: result !== undefined && result !== subject });
    if (!head.method && Object(result) === result && !origins.has(result))
      origins.set(result, { call: calls.length - 1 });
    return result;
  } catch (error) {
    if (seen && error === ENOUGH) calls.push({ ...head, args: seen, givesData: !head.method });
    throw error;
  } finally {
    busy.delete(subject);
  }
}

function instanceOf(kind: Watched, name: string, takes: Parameters, args: unknown[]): object {
  const instance = instances.size;
  const object = Reflect.construct(kind, args);
  instances.set(object, instance);
  for (const [method, parameters] of Object.entries(takes)) {
    const head = { name, method: method || "__init__", instance };
    const own = object[method];
    if (!method) observe(head, parameters, args, object, () => object);
    else if (typeof own === "function") {
      const value: Watched = (...given) =>
        observe(head, parameters, given, object, () => own.apply(object, given));
      Object.defineProperty(object, method, { value, writable: true });
    }
  }
  return object;
}

function labgrade_watch(name: string, takes: Parameters, value: Watched): Watched {
  const proxy: Watched = new Proxy(value, {
    apply: (_, self, args) => observe({ name }, takes[""], args, value, () => value.apply(self, args)),
    construct: (_, args, kind) =>
      kind === proxy ? instanceOf(value, name, takes, args) : Reflect.construct(value, args, kind),
  });
  names.set(proxy, name);
  return proxy;
}

export const labgrade_calls = (): string => JSON.stringify(calls);

Object.assign(globalThis, { labgrade_watch });
