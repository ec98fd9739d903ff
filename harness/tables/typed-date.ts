import { DateTime } from "luxon";
import { UsageError } from "../errors.ts";

const TIME =
  /(?:t|\s)(?<hour>\d{1,2})(?=[:h]\d|\s?[ap]\.?m)(?:[:h](?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d+)?)?)?\s?(?:(?<half>[ap])\.?m\.?)?\s?(?<offset>z|utc|[+-]\d\d:?\d\d)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?\s/;
const NAMED_MONTH_FORMATS = ["d LLL yy", "d LLLL yy", "LLL d yy", "LLLL d yy"];
const SPREADSHEET_EPOCH = DateTime.utc(1899, 12, 30);

export const DAY_ORDERS = ["d M yy", "M d yy"] as const;
export type DayOrder = (typeof DAY_ORDERS)[number];

/**
 * A date as a person types it or a spreadsheet saves it, in ISO 8601. It has a time and an offset
 * only where the text has.
 */
export function parseTypedDate(typed: string, orders: readonly DayOrder[] = DAY_ORDERS): string {
  const text = typed
    .toLowerCase()
    .replace(/,(?=\s)|\bat\b/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  if (/^[4-6]\d{4}(?:[.,]\d+)?$/.test(text)) return fromSerialNumber(Number(text.replace(",", ".")));
  const time = TIME.exec(text);
  const clock = time?.groups ? clockOf(time.groups) : "";
  const days = daysMeant(text.slice(0, time?.index).replace(WEEKDAY, ""), orders);
  const readings = [...new Set(days.map((day) => `${day.toISODate()}${clock}`))].filter(
    (iso) => DateTime.fromISO(iso, { zone: "utc" }).isValid,
  );
  if (readings.length === 0)
    throw new UsageError("is not a date. Write it as 2027-02-05T23:30, with the year.");
  if (readings.length > 1) {
    const spellings = readings.map((iso) => (clock ? iso : `${iso}T23:59:59`));
    throw new UsageError(
      `could be day first or month first. Write ${spellings.join(" or ")}; a spreadsheet leaves that form alone.`,
    );
  }
  return readings[0];
}

/** What a spreadsheet saves when a date's cell is formatted as a number. */
function fromSerialNumber(days: number): string {
  const time = SPREADSHEET_EPOCH.plus({ seconds: Math.round(days * 1440) * 60 });
  return time.toFormat(Number.isInteger(days) ? "yyyy-MM-dd" : "yyyy-MM-dd'T'HH:mm:ss");
}

function clockOf({ hour, minute = "00", second = "00", half, offset = "" }: Record<string, string>): string {
  const onTwelveHourClock = half !== undefined && Number(hour) <= 12;
  const hours = onTwelveHourClock ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
  return `T${String(hours).padStart(2, "0")}:${minute}:${second}${offset.replace(/z|utc/, "Z")}`;
}

function daysMeant(text: string, orders: readonly DayOrder[]): DateTime[] {
  const words = text
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/, "")
    .replace(/\bsept\b/, "sep")
    .replace(/[\s./,-]+/g, " ")
    .trim();
  return formatsFor(text, orders)
    .map((format) => DateTime.fromFormat(words, format, { zone: "utc", locale: "en-US" }))
    .filter((day) => day.isValid);
}

function formatsFor(text: string, orders: readonly DayOrder[]): readonly string[] {
  if (/^\d{4}\D/.test(text)) return ["yyyy M d", "yyyy LLL d"];
  if (/^\d{8}$/.test(text)) return ["yyyyMMdd"];
  if (/[a-z]/.test(text)) return NAMED_MONTH_FORMATS;
  // Every country that writes dates with full stops puts the day first.
  return text.includes(".") ? ["d M yy"] : orders;
}
