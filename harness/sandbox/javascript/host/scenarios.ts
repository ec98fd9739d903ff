import { canonicalName } from "../../../values/shape.ts";
import type { Scenario } from "../../contract.ts";
import type { Bindings, Modules } from "./modules.ts";
import { evaluate } from "./runtime.ts";
import type { Slot, StudentFunction } from "./steps.ts";

/** Runs the functions of a lab's checks, which may be handed the work under test. */
export class Scenarios {
  /** Every export and top-level name of the loaded modules, in any spelling. */
  readonly work: Bindings;
  readonly #require: (specifier: string) => unknown;
  readonly #loaded = new Map<string, StudentFunction>();

  /** `steps` are read from their slots, which hold what intercepts their calls. */
  constructor(modules: Modules, entry: string, steps: Map<string, Slot>) {
    this.#require = (specifier) => modules.require(specifier, entry);
    const find = (name: string): [Bindings, string] | undefined => {
      const slot = steps.get(name);
      if (slot) return [slot.holder, slot.name];
      const holders = [...modules.loaded.values()].flatMap(({ scope, commonJs }): Bindings[] => [
        scope,
        Object(commonJs.exports),
      ]);
      const places = holders.flatMap((holder) =>
        Object.getOwnPropertyNames(holder).map((key): [Bindings, string] => [holder, key]),
      );
      return (
        places.find(([, key]) => key === name) ??
        places.find(([, key]) => canonicalName(key) === canonicalName(name))
      );
    };
    this.work = new Proxy<Bindings>(
      {},
      {
        has: (_, name) => find(String(name)) !== undefined,
        get(_, name) {
          const place = find(String(name));
          if (place || typeof name === "symbol" || name === "then") return place?.[0][place[1]];
          throw new ReferenceError(`the work defines nothing named ${name}`);
        },
        set(_, name, value) {
          const place = find(String(name));
          return place !== undefined && Reflect.set(...place, value);
        },
      },
    );
  }

  function({ name, source }: Scenario): StudentFunction {
    const known = this.#loaded.get(source);
    if (known) return known;
    const define = evaluate(
      `(function(require, module, exports){${source}\n;return ${name}})`,
      "library:checks",
    );
    const module = { exports: {} };
    const made = (define as StudentFunction)(this.#require, module, module.exports) as StudentFunction;
    this.#loaded.set(source, made);
    return made;
  }
}
