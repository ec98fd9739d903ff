import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { notebookCells, readNotebook } from "./notebook.ts";

const seeded = { seed: 20270101, numRuns: 200 };

describe("readNotebook", () => {
  it("gives each code cell with its position, however the notebook was saved", () => {
    const cell = fc.record({
      type: fc.constantFrom("code", "markdown", "raw"),
      parts: fc.array(fc.string({ unit: "grapheme" }), { maxLength: 4 }),
      joined: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(cell, { maxLength: 6 }), fc.constantFrom(3, 4), (cells, nbformat) => {
        const saved = cells.map(({ type, parts, joined }) => ({
          cell_type: type,
          [nbformat === 3 && type === "code" ? "input" : "source"]: joined ? parts.join("") : parts,
          outputs: [{ output_type: "stream", text: ["not code"] }],
        }));
        const body = nbformat === 3 ? { worksheets: [{ cells: saved }] } : { cells: saved };
        const found = notebookCells(JSON.stringify({ nbformat, ...body }));
        expect(found).toHaveLength(cells.filter(({ type }) => type === "code").length);
        for (const { cell: position, source } of found) {
          expect(cells[position - 1].type).toBe("code");
          expect(source).toBe(cells[position - 1].parts.join(""));
        }
      }),
      seeded,
    );
  });

  it("gives only text, whatever the cells hold", () => {
    const cell = fc.oneof(
      fc.jsonValue(),
      fc.record({ cell_type: fc.constant("code"), source: fc.jsonValue() }),
    );
    fc.assert(
      fc.property(fc.array(cell), (cells) =>
        notebookCells(JSON.stringify({ cells })).every(({ source }) => typeof source === "string"),
      ),
      seeded,
    );
  });

  it.each([
    ['{"cells": [\n<<<<<<< HEAD\n', "merge conflict"],
    ["<!DOCTYPE html><html></html>", "web page"],
    ['{"cells": [', "cannot be read"],
    ["", "cannot be read"],
    ["null", "no notebook cells"],
  ])("says why %j is no notebook", (text, reason) => {
    expect(readNotebook(text)).toEqual({ problem: expect.stringContaining(reason) });
    expect(notebookCells(text)).toEqual([]);
  });
});
