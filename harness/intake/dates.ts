import { DateTime, Info } from "luxon";
import { fold } from "./names.ts";

const LOCALES = ["en", "fr", "de", "es", "nl", "pt", "it"];
const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;
const CLOCK = /[\s,](\d\d?)(?: ?h ?|[:_.])?(\d\d)(?:[:_.](\d\d))?\s*(?:([ap])\.? ?m\.?|h|uhr)?$/;

let months: Array<[name: string, month: number]> | undefined;

/**
 * ISO 8601 for a date and time as an LMS writes it, with an offset only if it gave one.
 * Undefined when it is not a date, or could be two, as 3/10/2026 could.
 */
export function parseWrittenDate(written: string): string | undefined {
  const iso = ISO.exec(written.trim());
  if (iso) {
    const [, date, time, zone = ""] = iso;
    const text = `${date}T${time.replace(/^\d:/, "0$&")}${zone.replace(/utc/i, "Z")}`;
    return format(DateTime.fromISO(text, { zone: "utc", setZone: true }), zone !== "");
  }
  const text = fold(written).trim();
  const clock = CLOCK.exec(text);
  const day = clock && dayOf(text.slice(0, clock.index));
  if (!clock || !day) return undefined;
  const [hour, minute, second] = clock.slice(1, 4).map((part) => Number(part ?? 0));
  const half = clock[4];
  if (half && hour > 12) return undefined;
  const time = { hour: half ? (hour % 12) + (half === "p" ? 12 : 0) : hour, minute, second };
  return format(DateTime.fromObject({ ...day, ...time }, { zone: "utc" }), false);
}

function format(time: DateTime, includeOffset: boolean): string | undefined {
  return time.toISO({ includeOffset, suppressMilliseconds: true }) ?? undefined;
}

function dayOf(text: string): { year: number; month: number; day: number } | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const year = numbers.find((number) => number > 999);
  const [first, second, ...extra] = numbers.filter((number) => number !== year);
  if (!year || !first || extra.length > 0) return undefined;
  if (second === undefined) {
    const month = (text.match(/[a-z]{3,}/g) ?? []).map(monthOf).findLast(Boolean);
    return month ? { year, month, day: first } : undefined;
  }
  if (numbers[0] === year || second > 12 || first === second) return { year, month: first, day: second };
  return first > 12 ? { year, month: second, day: first } : undefined;
}

/** A month's name, or a beginning that fits one month only. */
function monthOf(word: string): number | undefined {
  months ??= LOCALES.flatMap((locale) =>
    Info.months("long", { locale }).map((name, index): [string, number] => [fold(name), index + 1]),
  );
  const fits = new Set(months.filter(([name]) => name.startsWith(word)).map(([, month]) => month));
  return fits.size === 1 ? [...fits][0] : undefined;
}
