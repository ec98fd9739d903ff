import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, it } from "vitest";
import { SEEDED, soupOf } from "../testing/soup.ts";
import { parseWrittenDate } from "./dates.ts";

const SPELLINGS = [
  ["en-US", "LLL d, yyyy hmm a"],
  ["en-US", "LLL d, yyyy h_mm a"],
  ["en-GB", "d LLLL yyyy Hmm"],
  ["en-GB", "cccc, d LLLL yyyy, h:mm a"],
  ["en-US", "cccc, LLLL d, yyyy, h:mm a"],
  ["fr", "cccc d MMMM yyyy, HH:mm"],
  ["fr", "d MMM yyyy H 'h' mm"],
  ["de", "cccc, d. MMMM yyyy, HH:mm"],
  ["es", "cccc, d 'de' MMMM 'de' yyyy, HH:mm"],
  ["pt", "cccc, d MMM yyyy, HH:mm"],
  ["en-US", "yyyy-MM-dd HH:mm:ss"],
];

it("reads any minute in each LMS's spelling", () => {
  const readsBack = (minutes, [locale, format]) => {
    const time = DateTime.utc(2026).plus({ minutes });
    expect(parseWrittenDate(time.toFormat(format, { locale }))).toBe(time.toFormat("yyyy-MM-dd'T'HH:mm:ss"));
  };
  const minutes = fc.noBias(fc.nat(2 * 365 * 1440));
  fc.assert(fc.property(minutes, fc.constantFrom(...SPELLINGS), readsBack), { seed: 3, numRuns: 500 });
});

it.each(["3/10/2026 21:05", "Oct 3, 2026", "Feb 30, 2026 905 PM", "-", ""])(
  "does not guess at %j",
  (text) => {
    expect(parseWrittenDate(text)).toBeUndefined();
  },
);

it("reads any text as a time that reads back the same, or as none", () => {
  const day = fc.constantFrom("", "2026-10-03", "3 oct 2026", "13/10/26", "45000");
  const rest = soupOf(
    [" 21:05", " 9", ":05", ":60", " 24:00", "T", " pm", " Z", "+02:00", "-99:99", ".5", ",", " "],
    4,
  );
  const property = fc.property(day, rest, (...parts) => {
    const time = parseWrittenDate(parts.join(""));
    if (time) expect(parseWrittenDate(time)).toBe(time);
  });
  fc.assert(property, SEEDED);
});
