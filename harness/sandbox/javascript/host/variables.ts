import { LIMITS } from "../../limits.ts";
import type { Location, Sighting } from "../../outcome.ts";
import { HOOKS, type Position, type Watchable } from "../code.ts";
import { evaluate } from "./runtime.ts";
import type { StudentFunction } from "./steps.ts";
import { toPlain } from "./values/plain.ts";

interface Home {
  watchables: Watchable[];
  /** The top-level names that those functions see. */
  scope(): object;
  locate(position: Position): Location;
}

const homes: Home[] = [];

export function registerWatchables(home: Home): void {
  homes.push(home);
}

/** A copy of a function that adds what its variables hold to `seen`. The code that is graded stays as it is. */
export function watchedCopy(original: StudentFunction, seen: Sighting[]): StudentFunction {
  const text = Function.prototype.toString.call(original);
  for (const { watchables, scope, locate } of homes) {
    const assignments = watchables.find((each) => each.text === text)?.assignments;
    if (!assignments) continue;
    const counts = assignments.map(() => 0);
    const note = (i: number, read: () => unknown): void => {
      if (counts[i]++ >= LIMITS.sightingsOfALine || seen.length >= LIMITS.sightings) return;
      try {
        const value = toPlain(read());
        if (JSON.stringify(value).length <= LIMITS.sightingCharacters)
          seen.push({ location: locate(assignments[i]), name: assignments[i].name, value });
      } catch {
        // It is out of scope by then, or far too large.
      }
    };
    const noted = assignments.reduceRight(
      (code, { end, name }, i) => `${code.slice(0, end)};${HOOKS}(${i},()=>${name});${code.slice(end)}`,
      text,
    );
    const make = evaluate(`(function(${HOOKS}){with(this)return ${noted}})`, "file:watched");
    return Reflect.apply(make as StudentFunction, scope(), [note]) as StudentFunction;
  }
  return original;
}
