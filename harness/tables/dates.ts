import { Info } from "luxon";
import { UsageError } from "../errors.ts";
import { fold } from "../intake/names.ts";
import { DAY_ORDERS, type DayOrder, parseTypedDate } from "./typed-date.ts";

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
  const iso = dateOf(written, DAY_ORDERS);
  return iso?.includes("T") ? iso : undefined;
}

/**
 * Gives each time that a cell of this column can mean, and none if it is no date. One date that fits only one
 * order of day and month settles the order for all. A day with no time stands for both of its ends.
 */
export function timeReader(column: string[]): (written: string) => string[] {
  const readings = new Map(
    [...new Set(column)].map((written) => [written, DAY_ORDERS.map((order) => dateOf(written, [order]))]),
  );
  const telling = [...readings.values()].filter((dates) => dates.filter(Boolean).length === 1);
  const shown = new Set(telling.map((dates) => dates.findIndex(Boolean)));
  return (written) => {
    const dates = (readings.get(written) ?? []).filter((_, order) => shown.size !== 1 || shown.has(order));
    const times = dates.flatMap((iso) =>
      !iso || iso.includes("T") ? (iso ?? []) : [`${iso}T00:00:00`, `${iso}T23:59:59`],
    );
    return [...new Set(times)];
  };
}

function dateOf(written: string, orders: readonly DayOrder[]): string | undefined {
  const text = fold(written).trim();
  try {
    return parseTypedDate(ISO_DAY.test(text) ? text : inPlainEnglish(text), orders);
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
