import type { AbstractMatrix } from "ml-matrix";
import { LIBRARIES } from "../code.ts";
import { wasCalledByLibrary } from "./locations.ts";
import { evaluate } from "./runtime.ts";
import { builtIn } from "./surroundings/built-ins.ts";
import { PROCESS } from "./surroundings/process.ts";
import { unavailable } from "./values/unavailable.ts";

type Exports = Record<string, unknown>;

/** Importing asks any module for these. */
const PROBED = ["then", "__esModule"];

/** What a program can import besides its own files. */
export class Packages {
  readonly #sources: Record<string, string>;
  readonly #forbidden: string[];
  readonly #loaded = new Map<string, Exports>();
  readonly #exported = new Set<unknown>([PROCESS, console, performance, Math]);

  constructor(sources: Record<string, string>, forbidden: string[]) {
    this.#sources = sources;
    this.#forbidden = forbidden;
  }

  /** `require` is the importer's own, for `createRequire`. */
  import(specifier: string, require?: unknown): unknown {
    const [name, ...path] = specifier.replace(/^(npm|node):/, "").split("/");
    const library = name.replace(/(?<=.)@.*/, "");
    if (this.#forbidden.includes(library)) return unavailable(notAllowed(library));
    if (Object.hasOwn(this.#sources, library)) {
      const exports = this.#library(library);
      // Such as seedrandom/lib/alea.
      return (path[0] === "lib" && exports[path[1]?.replace(/(\.min)?\.js$/, "")]) || exports;
    }
    const partial = builtIn([name, ...path].join("/"), require);
    if (!partial) return notProvided(specifier);
    const module: object = new Proxy(partial, {
      get: (target, key) =>
        key in target || typeof key === "symbol" || PROBED.includes(key)
          ? Reflect.get(target, key)
          : notProvided(`${specifier}.${key}`),
    });
    return this.#own(module);
  }

  /** Whether this is a library or one of its exports, and so not the student's work. */
  owns(value: unknown): boolean {
    return this.#exported.has(value);
  }

  #library(name: string): Exports {
    const known = this.#loaded.get(name);
    if (known) return known;
    const module = { exports: {} as Exports };
    const run = evaluate(`(function(module,exports){${this.#sources[name]}\n})`, `library:${name}`);
    (run as (module: object, exports: object) => void)(module, module.exports);
    const { exports } = module;
    if (name === "ml-matrix") quickenCopies(Object(exports.AbstractMatrix));
    for (const dotted of this.#forbidden) {
      if (dotted.startsWith(`${name}.`)) forbid(exports, dotted.split(".").slice(1), dotted);
    }
    exports.default ??= exports;
    shareWithDefault(exports);
    this.#loaded.set(name, exports);
    return this.#own(exports);
  }

  #own<Package extends object>(exports: Package): Package {
    for (const value of [exports, ...Object.values(exports)]) this.#exported.add(value);
    return exports;
  }
}

/** Depending on the tool that ran it at home, a default import is the main export or the whole package. */
function shareWithDefault(exports: Exports): void {
  const main = Object(exports.default);
  for (const name of Object.keys(exports)) {
    if (!(name in main)) Object.defineProperty(main, name, { value: exports[name] });
  }
}

function notProvided(name: string): object {
  return unavailable(
    `"${name}" is not available in the grader. You can import ${LIBRARIES.join(", ")} and your own files.`,
  );
}

function notAllowed(dotted: string): string {
  return `${dotted} is not allowed in this lab. Write that part yourself.`;
}

/** Replaces a function under all its aliases. The library's own code may still use it. */
function forbid(holder: Exports, [name, ...rest]: string[], dotted: string): void {
  const owner: Exports = name in holder ? holder : Object(holder.prototype);
  const original = owner[name];
  if (rest.length > 0) {
    forbid(Object(original), rest, dotted);
    return;
  }
  if (typeof original !== "function") return;
  function check(): void {
    if (!wasCalledByLibrary()) throw new Error(notAllowed(dotted));
  }
  const guarded = new Proxy(original, {
    apply(target, self, args) {
      check();
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget) {
      check();
      return Reflect.construct(target, args, newTarget);
    },
  });
  for (const alias of [name, ...Object.keys(owner)]) if (owner[alias] === original) owner[alias] = guarded;
}

/**
 * Every clone, static operation and decomposition in ml-matrix starts with `copy`, which makes an array for each
 * entry. This makes the same calls in the same order without them, and saves a tenth of a submission's time.
 */
function quickenCopies(base: typeof AbstractMatrix): void {
  const { copy } = base;
  const { entries } = base.prototype;
  base.copy = (from, to) => {
    if (from.entries !== entries) return copy(from, to);
    for (let row = 0; row < from.rows; row++) {
      for (let column = 0; column < from.columns; column++) to.set(row, column, from.get(row, column));
    }
    return to;
  };
}
