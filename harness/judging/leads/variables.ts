import { LIMITS } from "../../sandbox/limits.ts";
import type { Location, Sighting } from "../../sandbox/outcome.ts";
import { lengthsOf } from "../../values/boxes.ts";
import { agrees, brief, mapNumbers } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import { show } from "../verdicts/counterexample.ts";

const MOST_VARIABLES = 20;
/** A helper's are seldom the ones that matter, so they only fill a short list. */
const MOST_WITH_HELPERS = 10;
const FEWEST_VALUES = 2;
const ROOM_FOR_VALUES = 110;
const LONGEST_VALUE = 70;
/** Such as a function or a generator. */
const DESCRIPTION = /^<.*>$/;

function glimpse(value: Value): string {
  const text = show(mapNumbers(value, (n) => (Number.isInteger(n) ? n : Number(brief(n, 4)))));
  if (text.length <= LONGEST_VALUE) return text;
  const lengths = lengthsOf(value);
  const size = lengths?.length === 1 ? ` (${lengths[0]} entries)` : lengths ? ` (${lengths.join("×")})` : "";
  return `${text.slice(0, LONGEST_VALUE)}…${size}`;
}

/** A value that stays the same in a loop is often the fault, so repeats are counted. */
function inTurn(values: Value[]): string {
  const starts = [...values.keys()].filter((i) => i === 0 || !agrees(values[i], values[i - 1], 0));
  const texts = starts.map((start, i) => {
    const times = (starts[i + 1] ?? values.length) - start;
    return glimpse(values[start]) + (times > 1 ? ` (${times} times)` : "");
  });
  const firstOf = (count: number): string => texts.slice(0, count).join(", then ");
  let count = FEWEST_VALUES;
  while (count < texts.length && firstOf(count + 1).length <= ROOM_FOR_VALUES) count++;
  const mayGoOn = count < texts.length || values.length >= LIMITS.sightingsOfALine;
  return firstOf(count) + (mayGoOn ? ", …" : "");
}

/** For each line and variable, its first values, in the order in which the lines first ran. */
export function variablesFrom(
  sightings: Sighting[],
  isOwn: (location: Location) => boolean,
): Array<{ location: Location; name: string; values: string }> {
  const sites = new Map<string, { location: Location; name: string; values: Value[] }>();
  for (const { location, name, value } of sightings) {
    if (typeof value === "string" && DESCRIPTION.test(value)) continue;
    const key = JSON.stringify([location, name]);
    const site = sites.get(key) ?? { location, name, values: [] as Value[] };
    site.values.push(value);
    sites.set(key, site);
  }
  const all = [...sites.values()]
    .map((site) => ({ ...site, values: inTurn(site.values) }))
    .filter(({ name, values }) => name !== "_" && values !== "[]");
  const own = all.filter(({ location }) => isOwn(location)).slice(0, MOST_VARIABLES);
  const others = all
    .filter(({ location }) => !isOwn(location))
    .slice(0, Math.max(0, MOST_WITH_HELPERS - own.length));
  return all.filter((site) => own.includes(site) || others.includes(site));
}
