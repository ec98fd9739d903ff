import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { assetPath } from "../../assets.ts";
import { type OpenLab, troubles, useLabs } from "../../own-labs/testing/lab-folder.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { DataTable } from "./data-table.ts";

const open = useLabs();
const read = (path) => readFileSync(assetPath(path), "utf8");
const FILES = { "given/houses.csv": read("fixtures/own-labs/house-prices/given/houses.csv") };
const labWith = (leaks) => ({
  program: {},
  steps: { program: { "no-leak": { points: 1, leaks: { file: "houses.csv", target: "price", ...leaks } } } },
});

describe.skipIf(lacksPython("pandas", "sklearn", "matplotlib"))("a leak check", () => {
  let lab: OpenLab;
  beforeAll(async () => {
    lab = await open(labWith(), FILES);
  });
  const grade = (name) => lab.grade({ [name.replace(/.*\//, "")]: read(`fixtures/leak-programs/${name}`) });

  it.each([
    "leaderboard.py",
    "validation-set.py",
    "iqr-outliers-first.ipynb",
    "refit-afterwards.py",
    "csv-module.py",
  ])("passes %s", async (name) => expect(troubles(await grade(`clean/${name}`))).toEqual({}));

  it.each([
    ["trains.oversampled-first.py", /\.fit\(a, c\)/],
    ["selects.alpha-loop.ipynb", /errors = /],
    ["selects.grid-on-everything.py", /g = GridSearchCV/],
    ["preprocessing.minmax-by-hand.py", /X\.min/],
    ["preprocessing.scaler-refitted-on-test.py", /fit_transform\(X_test\)/],
    ["preprocessing.outliers-then-median.py", /SimpleImputer\(/],
    ["preprocessing.target-encoding.ipynb", /groupby/],
  ])("names and places the leak in %s", async (name, line) => {
    const { checks, held } = await grade(`leaky/${name}`);
    expect([checks[0].mistake, held]).toEqual([`${name.split(".")[0]}-on-test-rows`, []]);
    expect(checks[0].codeFrame.match(/^>.*/m)[0]).toMatch(line);
  });

  const START = `import pandas as pd
from sklearn.linear_model import Ridge
df = pd.read_csv("houses.csv").dropna()
f = ["area", "lot", "age"]
def score(train, test): return Ridge().fit(train[f], train.price).score(test[f], test.price)
`;

  it.each([
    ["holds nothing out", "score(df, df)", /No scikit-learn model/],
    ["splits by the target", "df = df.sort_values('price'); score(df[::2], df[1::2])", /another way/],
    ["fails after a first score", "score(df[:80], df[80:100])\nscore(df[:80], tset)", /failed at lab.py:7/],
  ])("holds the mark of a program that %s", async (_, rest, reason) => {
    const result = await lab.grade(START + rest);
    expect(troubles(result)).toEqual({ "program/no-leak": "blocked" });
    expect(result.held).toEqual([expect.stringMatching(reason)]);
  });

  it.each([
    [{ file: "house.csv" }, /leaks\.file: .*houses\.csv/],
    [{ target: "cost" }, /no column named "cost".*id, district/],
  ])("refuses %o", (leaks, message) => expect(open(labWith(leaks), FILES)).rejects.toThrow(message));
});

it("changes one cell of a table, whatever its dialect, and leaves the other bytes alone", () => {
  const rows = Array.from({ length: 30 }, (_, i) => `"Z\xfcrich; ${i % 3}";${i},5; ?;${i * i}\r\n`);
  const bytes = Buffer.from(["Sales;;;\r\n", "town;size;note;price\r\n", ...rows].join(""), "latin1");
  const table = DataTable.read(bytes, "price");
  expect(table.columns.map(({ kind }) => kind)).toEqual(["category", "measure", "category", "measure"]);
  const changed = table.with([[7, table.columns[1], 70.25]]).bytes();
  expect(changed.toString("latin1")).toBe(bytes.toString("latin1").replace(";7,5;", ";70,25;"));
});
