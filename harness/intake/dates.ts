import { Info } from "luxon";
import { UsageError } from "../errors.ts";
import { fold } from "./names.ts";
import { parseTypedDate } from "./typed-date.ts";

const LOCALES = ["en", "fr", "de", "es", "nl", "pt", "it"];
const ISO_DAY = /^\d{4}-\d\d-\d\d[t ]/;
/** File names cannot hold a colon, so 9:05 is also written 905, 9_05 or 9 h 05. */
const CLOCK = /[\s,](\d\d?)(?: ?h ?|[:_.])?(\d\d)(?:[:_.](\d\d))?\s*(?:([ap])\.? ?m\.?|h|uhr)?$/;

let months: Array<[name: string, english: string]> | undefined;

/**
 * ISO 8601 for a date and time as an LMS writes it, with an offset only if it gave one.
 * Undefined when it is not a date, or could be two, as 3/10/2026 could.
 */
export function parseWrittenDate(written: string): string | undefined {
  const text = fold(written).trim();
  try {
    const iso = parseTypedDate(ISO_DAY.test(text) ? text : inPlainEnglish(text));
    return iso.includes("T") ? iso : undefined;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

function inPlainEnglish(text: string): string {
  const clock = CLOCK.exec(text);
  if (!clock) return text;
  const [, hour, minute, second = "00", half] = clock;
  const day = text.slice(0, clock.index).replace(/^[^\d,]*,/, "");
  const month = (day.match(/[a-z]{3,}/g) ?? []).map(monthOf).findLast(Boolean);
  const [first, last, ...extra] = day.match(/\d+/g) ?? [];
  const date = month ? [first, month, last, ...extra].join(" ") : day;
  return `${date} ${hour}:${minute}:${second}${half ? `${half}m` : ""}`;
}

/** From a month's name, or a beginning that fits one month only. */
function monthOf(word: string): string | undefined {
  months ??= LOCALES.flatMap((locale) =>
    Info.months("long", { locale }).map((name, index): [string, string] => [
      fold(name),
      Info.months("short", { locale: "en-US" })[index],
    ]),
  );
  const fits = new Set(months.filter(([name]) => name.startsWith(word)).map(([, english]) => english));
  return fits.size === 1 ? [...fits][0] : undefined;
}
