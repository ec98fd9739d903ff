import { send } from "../channel.ts";
import { Console } from "../runtime.ts";
import { unwatched } from "../values/decoy.ts";

const METHODS =
  "log info debug warn error trace dir dirxml table assert count countReset group groupCollapsed groupEnd time timeLog timeEnd timeStamp clear profile profileEnd";

let budget = 0;

/** Returns the budget that this replaces. */
export function setPrintBudget(characters: number): number {
  const previous = budget;
  budget = characters;
  return previous;
}

export function print(text: unknown): void {
  if (budget <= 0) return;
  const kept = String(text).slice(0, budget);
  budget -= kept.length || 1;
  send({ type: "printed", text: kept });
}

/** The line that `console.log` would print. */
export function format(...args: unknown[]): string {
  let line = "";
  const capture = new Console((text) => {
    line += text;
  });
  unwatched(() => capture.log(...args));
  return line.replace(/\n$/, "");
}

/** A console that never throws, and formats nothing once the budget is spent. */
export function createConsole(): object {
  const real = new Console(print);
  const methods = METHODS.split(" ").map((name) => [
    name,
    (...args: unknown[]): void => {
      if (budget <= 0) return;
      try {
        unwatched(() => real[name](...args));
      } catch {
        // What cannot be shown is left out.
      }
    },
  ]);
  return Object.fromEntries(methods);
}
