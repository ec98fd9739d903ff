import { describe, expect, test } from "vitest";
import { lacksPython } from "../sandbox/python/available.ts";
import { edited, troubles, useLabs } from "./testing/lab-folder.ts";

const open = useLabs();

const STEPS = `
import pandas as pd

def scaled(v, rate=2.0, mode="up", verbose=False, seed=0):
    assert isinstance(rate, float) and verbose is False
    return shifted(v) * {"up": rate}[mode]

def codes(table):
    return table["size"].cat.codes + (table["size"] > "small")

def months(table):
    return table.reset_index()["day"].dt.month

def counts(table):
    return table["label"].value_counts()

def leaves(tree):
    return 1 if tree.left is None else leaves(tree.left) + leaves(tree.right)

def price(words):
    return words["$"]

def bins(v):
    return pd.cut(pd.Series(v), [-9, 0, 9]).value_counts()
`;

const FILES = {
  "solution.py": `import os, moves\nshifted = moves.shifted\n${STEPS}`,
  "moves.py": "from tools.numbers import ONE\ndef shifted(v):\n    return v + ONE\n",
  "given/trees.py": `
class Node:
    def __init__(self, left=None, right=None):
        self.left, self.right = left, right
    def is_leaf(self):
        return self.left is None
`,
  "tools/numbers.py": "ONE = 1\n",
  "checks.py": `
import numpy as np
import pandas as pd

from trees import Node

def a_tree(n):
    return Node(a_tree(n // 2), a_tree(n - n // 2)) if n > 1 else Node()

def a_table(n, rate=3, seed=None):
    assert rate == 3
    random = np.random.default_rng(seed)
    sizes = pd.Categorical(random.choice(["small", "large"], n), ["small", "medium", "large"], ordered=True)
    days = pd.date_range("2020-01-01", periods=n, freq="20D", name="day")
    return pd.DataFrame({"size": sizes, "label": random.integers(0, 3, n)}, days)
`,
};

const LAB = {
  solution: "solution.py",
  sizes: { n: [4, 8] },
  inputs: {
    v: "float[n]",
    table: { madeBy: "a_table" },
    tree: { madeBy: "a_tree" },
    words: { oneOf: [{ $: 2 }] },
  },
  steps: Object.fromEntries(
    ["scaled", "codes", "months", "counts", "bins", "leaves", "price"].map((step) => [step, { values: 1 }]),
  ),
};

const WORK = `shifted = lambda v: v + 1\n${STEPS}`;

describe.skipIf(lacksPython("pandas"))(
  "a solution with packages, defaults, categories and dates",
  async () => {
    const { grade } = lacksPython("pandas") ? {} : await open(LAB, FILES);

    test("passes a given method, counts in another order, and bins with edges written otherwise", async () => {
      const work = edited(
        WORK,
        ['table["label"].value_counts()', 'table.groupby("label").size()'],
        ["tree.left is None", "tree.is_leaf()"],
        ["[-9, 0, 9]", "[-9.0, 0.0, 9.0]"],
      );
      expect(troubles(await grade(work))).toEqual({});
    });

    test("fails codes in the alphabet's order, and counts under the wrong labels", async () => {
      const work = edited(
        WORK,
        ['table["size"].cat', 'table["size"].astype(str).astype("category").cat'],
        ['table["label"].value_counts()', '(c := table["label"].value_counts()).set_axis(c.index[::-1])'],
      );
      expect(troubles(await grade(work))).toEqual({ "codes/values": "failed", "counts/values": "failed" });
    });
  },
);
