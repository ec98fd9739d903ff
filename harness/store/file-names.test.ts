import fc from "fast-check";
import { expect, it } from "vitest";
import { feedbackPages, storedName } from "./file-names.ts";

it("names a page by the id when that is safe", () => {
  const ids = ["Ada Lovelace", "00412", "zoë@example.edu", "o'neil-2"];
  expect(ids.map(feedbackPages(ids))).toEqual(ids.map((id) => `feedback/${id}.html`));
});

it.each(["../up", "a/b", "CON", "nul.txt", ".hidden", "-rf", "a:b", "end.", "", "é".repeat(300)])(
  "finds another name for %j",
  (id) => {
    expect(feedbackPages([id])(id)).toMatch(/^feedback\/[A-Za-z\d-]{1,40}~[\da-f]{12}\.html$/);
  },
);

it("gives no two students one file, even on a disk that ignores case and the encoding of accents", () => {
  const id = fc.string({
    unit: fc.constantFrom("a", "A", "é", "e\u0301", "ß", "ss", "/", " "),
    maxLength: 2,
  });
  const distinct = (names) => new Set(names.map((name) => name.toUpperCase().normalize())).size;
  const property = fc.property(fc.uniqueArray(id, { minLength: 10 }), (ids) => {
    expect(distinct(ids.map(feedbackPages(ids)))).toBe(ids.length);
    expect(distinct(ids.map(storedName))).toBe(ids.length);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
