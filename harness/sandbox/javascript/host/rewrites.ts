import type { Rewrite } from "../../contract.ts";
import { LIMITS } from "../../limits.ts";
import type { Location, Sighting } from "../../outcome.ts";
import { HOOKS, type RewriteHooks } from "../code.ts";
import type { Modules } from "./modules.ts";
import { evaluate } from "./runtime.ts";
import type { Slot, StudentFunction } from "./steps.ts";
import { toPlain } from "./values/plain.ts";

/** An edit can make a loop endless. */
const MOST_TURNS = 30_000;

function hooksFor(seen: Sighting[]): RewriteHooks {
  let turns = 0;
  const runs = new Map<string, number>();
  const lastSeen = new Map<string, string>();
  return {
    turn() {
      if (++turns > MOST_TURNS) throw new RangeError("The loop does not end.");
    },
    see(location: Location, name, read, tells) {
      const site = `${location.line} ${name} ${tells}`;
      runs.set(site, (runs.get(site) ?? 0) + 1);
      if (Number(runs.get(site)) > LIMITS.sightingsOfALine || seen.length >= LIMITS.sightings) return;
      try {
        const value = toPlain(read());
        const text = JSON.stringify(value);
        const isNews = tells === "always" || (tells === "if changed" && text !== lastSeen.get(name));
        if (isNews && text.length <= LIMITS.sightingCharacters) seen.push({ location, name, value });
        lastSeen.set(name, text);
      } catch {
        // It is out of scope by then, or far too large.
      }
    },
  };
}

/** Code that cannot be read becomes a function that throws. */
function madeBy(code: string, scope: object | undefined, hooks: RewriteHooks): unknown {
  try {
    return (evaluate(code, "file:rewritten") as () => StudentFunction).call(scope)(hooks);
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

/** Puts other code in the place of some of the student's functions for a while, to explain a failure. */
export class Rewrites {
  constructor(
    private readonly modules: Modules,
    private readonly slots: Slot[],
  ) {}

  during<Result>(rewrites: Rewrite[], seen: Sighting[], run: () => Result): Result {
    const hooks = hooksFor(seen);
    const swaps = rewrites.flatMap(({ location, name, source }) => {
      const scope = this.modules.loaded.get(location.file)?.scope;
      const original = this.slots.find((slot) => slot.holder === scope && slot.name === name)?.value;
      const slots = this.slots.filter(({ value }) => value === original);
      const code = `(function(){with(this)return function(${HOOKS}){${source}\n;return ${name}}})`;
      const copy = madeBy(code, scope, hooks);
      return slots.map(({ holder, name }) => ({ holder, name, copy, held: holder[name] }));
    });
    for (const { holder, name, copy } of swaps) Reflect.set(holder, name, copy);
    try {
      return run();
    } finally {
      for (const { holder, name, held } of swaps) Reflect.set(holder, name, held);
    }
  }
}
