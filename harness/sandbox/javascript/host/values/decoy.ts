import type { Location } from "../../../outcome.ts";
import { chainOf, framesOfStep, wasCalledByLibrary } from "../locations.ts";

export type Read = { location?: Location };

/** Each watched list of numbers, with the plain list behind it and the decoy that it belongs to. */
const watched = new WeakMap<object, { numbers: unknown[]; decoy: Decoy; untaken?: Set<string> }>();
/** For the current call: JSON that holds a decoy's numbers, with the value that it was made from. */
const serialised = new Map<string, unknown>();
const tokens = new WeakSet<object>();
let pauses = 0;
let touchedWhilePaused = false;

/** Runs something that prints or copies, and so is no read. */
export function unwatched<Result>(action: () => Result): Result {
  pauses++;
  try {
    return action();
  } finally {
    pauses--;
  }
}

function currentLine(): Read {
  const frames = framesOfStep();
  const telling = frames.findIndex((frame) => /test/i.test(frame.text()));
  return { location: chainOf(frames.slice(Math.max(telling, 0))) };
}

function isIndex(key: string | symbol): key is string {
  return typeof key === "string" && key[0] >= "0" && key[0] <= "9";
}

/** Replaces each innermost list of numbers. The rest stays plain, so that naming and sizing are not seen. */
function mapNumberLists(value: unknown, replace: (numbers: unknown[]) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => [name, mapNumberLists(field, replace)]),
    );
  }
  return typeof value[0] === "number" ? replace(value) : value.map((item) => mapNumberLists(item, replace));
}

/** Data that records the first line to take one of its numbers. Serves one call. */
export class Decoy {
  read: Read | undefined;
  /** For each list, the indices that nothing has taken yet. */
  readonly #untaken: Set<string>[] = [];

  constructor() {
    serialised.clear();
  }

  /** Then the read may have been a hand-written copy, which `Tokens` can tell. */
  get wasTakenWhole(): boolean {
    return this.#untaken.every(({ size }) => size === 0);
  }

  arm(data: unknown, disguise = (number: unknown): unknown => number): unknown {
    return mapNumberLists(data, (numbers) => {
      const untaken = new Set(Object.keys(numbers));
      this.#untaken.push(untaken);
      return this.watch(numbers.map(disguise), untaken);
    });
  }

  watch(numbers: unknown[], untaken?: Set<string>): unknown[] {
    const proxy = new Proxy(numbers, {
      get: (target, key) => {
        if (key === "toString" || key === "join") return (separator?: string) => target.join(separator);
        // A Matrix checks the types of its entries like this.
        if (key === "every" && wasCalledByLibrary()) return target.every.bind(target);
        if (isIndex(key)) this.#take(key, untaken);
        return Reflect.get(target, key);
      },
    });
    watched.set(proxy, { numbers, decoy: this, untaken });
    return proxy;
  }

  #take(index: string, untaken: Set<string> | undefined): void {
    if (pauses > 0) touchedWhilePaused = true;
    else {
      this.read ??= currentLine();
      untaken?.delete(index);
    }
  }
}

/**
 * For a second run, after a call took every number of a decoy: the same data with an inert token for each
 * number. A token can be copied, but arithmetic on it is seen.
 */
export class Tokens {
  /** Set by arithmetic. It has a location when the copying was over by then, since that line is the telling one. */
  use: Read | undefined;
  readonly #decoy = new Decoy();

  get wasTakenWhole(): boolean {
    return this.#decoy.wasTakenWhole;
  }

  arm(data: unknown): unknown {
    return this.#decoy.arm(data, (number) => this.#token(number));
  }

  /** A function, because a recursive copy would take an object apart. */
  #token(number: unknown): unknown {
    const valueOfToken = (): unknown => {
      if (pauses > 0) return number;
      this.use ??= this.#decoy.wasTakenWhole ? currentLine() : {};
      throw new Error("The test data was used.");
    };
    const token = Object.assign(() => {}, { [Symbol.toPrimitive]: valueOfToken });
    tokens.add(token);
    return token;
  }
}

/** Counts a watched list as taken but not read, and returns its decoy. */
export function takeForConversion(list: unknown): Decoy | undefined {
  const known = watched.get(list as object);
  known?.untaken?.clear();
  return known?.decoy;
}

export function isToken(value: unknown): boolean {
  return tokens.has(value as object);
}

/** Watches each list in `copy` whose counterpart in `original` is watched. */
function watchLike(copy: unknown, original: unknown, seen = new Set<unknown>()): unknown {
  if (Object(copy) !== copy || Object(original) !== original || seen.has(copy)) return copy;
  const known = watched.get(original as object);
  if (known) return Array.isArray(copy) ? known.decoy.watch(copy) : copy;
  seen.add(copy);
  const parts: Record<string, unknown> = Object(copy);
  for (const name of Object.keys(parts)) parts[name] = watchLike(parts[name], Object(original)[name], seen);
  return copy;
}

/** The value without proxies, which `structuredClone` refuses. Whatever holds none is left as it is. */
function unwrap(value: unknown, seen = new Set<unknown>()): unknown {
  if (typeof value !== "object" || value === null || seen.has(value) || ArrayBuffer.isView(value))
    return value;
  const known = watched.get(value);
  if (known) return known.numbers;
  seen.add(value);
  const parts: [string, unknown][] = Object.entries(value);
  const plain = parts.map(([name, part]): [string, unknown] => [name, unwrap(part, seen)]);
  seen.delete(value);
  if (plain.every(([, part], index) => Object.is(part, parts[index][1]))) return value;
  return Object.assign(Array.isArray(value) ? [] : {}, Object.fromEntries(plain));
}

/** Makes the built-in ways of copying no read, and their copies decoys too. */
export function watchCopies(): void {
  const { parse, stringify } = JSON;
  const clone = structuredClone;
  JSON.stringify = (...args: unknown[]): string => {
    touchedWhilePaused = false;
    const json = unwatched(() => Reflect.apply(stringify, JSON, args));
    if (touchedWhilePaused) serialised.set(json, args[0]);
    return json;
  };
  JSON.parse = (json, reviver): unknown => {
    const value = parse(json, reviver);
    return serialised.size > 0 ? watchLike(value, serialised.get(json)) : value;
  };
  globalThis.structuredClone = <Copy>(value: Copy, options?: Parameters<typeof clone>[1]): Copy => {
    try {
      return clone(value, options);
    } catch {
      return watchLike(clone(unwrap(value), options), value) as Copy;
    }
  };
}
