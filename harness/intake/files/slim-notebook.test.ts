import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import { notebookLanguage } from "../../source/language.ts";
import { notebookCells, notebookTextCells, readNotebook } from "../../source/notebook.ts";
import { SEEDED, soupOf } from "../../testing/soup.ts";
import { slimNotebook } from "./slim-notebook.ts";

function slim(text, size = 64) {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
  return slimNotebook("lab.ipynb", Readable.from(chunks));
}

it("keeps every cell's source and nothing of its outputs, wherever the chunks end", async () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\:,[]{}é😀\n', '"outputs":') });
  const cell = fc.record({
    outputs: fc.tuple(fc.jsonValue(), awkward, fc.constant("PRINTED")),
    cell_type: fc.constantFrom("code", "markdown"),
    source: fc.array(awkward, { maxLength: 3 }),
    metadata: fc.record({ colab: fc.jsonValue() }),
  });
  const keepsSources = async (cells, size, indent) => {
    const whole = JSON.stringify({ cells, metadata: { widgets: "PRINTED" } }, null, indent);
    const slimmed = await slim(whole, size);
    expect(notebookCells(slimmed)).toEqual(notebookCells(whole));
    expect(notebookTextCells(slimmed)).toEqual(notebookTextCells(whole));
    expect(slimmed).not.toContain("PRINTED");
  };
  const property = fc.asyncProperty(
    fc.array(cell, { maxLength: 4 }),
    fc.integer({ min: 1, max: 50 }),
    fc.nat(1),
    keepsSources,
  );
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

it("passes over NaN and pasted pictures, and keeps the kernel", async () => {
  const text = await slim(`\uFEFF{"metadata": {"kernelspec": {"name": "deno"}}, "cells": [
    {"cell_type": "code", "outputs": [{"a": NaN, "b": -Infinity}], "source": "f()"},
    {"cell_type": "markdown", "source": ["![a](data:image/png;base64,AAAA) Why"]}]}`);
  expect(notebookCells(text)).toEqual([{ cell: 1, source: "f()" }]);
  expect(notebookTextCells(text)).toEqual([{ cell: 2, source: "![a](data:image/png;base64,) Why" }]);
  expect(notebookLanguage(text)).toBe("javascript");
});

it.each([
  ['{"cells": [{"cell_type": "code", "source": "f()", "outputs": [{"text": "cut', "cannot be read"],
  ['{"cells": [\n<<<<<<< HEAD\n{}\n=======\n]}', "merge conflict"],
])("leaves damage for the student to hear of (%#)", async (text, words) => {
  expect(readNotebook(await slim(text)).problem).toContain(words);
});

it("refuses a flood of cells", async () => {
  await expect(slim(`{"cells": [${"{},".repeat(600_000)}{}]}`, 65_536)).rejects.toThrow(/over the limit/);
});

it("gives cells or a reason for any text", async () => {
  const pieces = [
    '{"cells":[',
    '{"worksheets":[',
    '{"cell_type":"code"',
    '{"cell_type":"markdown"',
    ',"source":',
    ',"outputs":',
    '"x"',
    "null",
    "NaN",
    '{"toString":1}',
    ...'[]{},:"\\',
  ];
  const property = fc.asyncProperty(soupOf(pieces, 12), async (text) => {
    const { cells, problem } = readNotebook(await slim(text));
    expect(problem ?? cells.map(({ source }) => source.trim()).join()).toBeTypeOf("string");
  });
  await fc.assert(property, SEEDED);
});
