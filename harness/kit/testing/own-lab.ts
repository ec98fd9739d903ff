import type { Classroom } from "../../grade/testing/classroom.ts";

/** Everything that students must not see has SECRET in it, or is this number. */
export const SECRET = /secret|987654/i;

export const RIGHT = `import numpy as np
from helpers import offset
def _SECRET_sum(y): return float(np.sum(y))
def total(y):
    """The sum, with the offset."""
    return _SECRET_sum(y) + offset()
def ratio(y): return [len(y), float("nan")]
def order(y): return np.argsort(y)
def spare(y): return 2 * y
class Box:
    def get(self, y): return y + 1  # SECRET
def addBiasColumn(X): return np.c_[np.ones(len(X)), X]
`;

/** It makes the mistake that has credit, and fails the waived check. */
export const SLIP = `${RIGHT}def total(y): return float(np.sum(y))\ndef spare(y): return y\n`;

const LAB = {
  sizes: { n: [3, 6] },
  inputs: { y: { madeBy: "make_y" }, SECRET_input: { oneOf: [987654] } },
  steps: {
    total: { values: 3 },
    ratio: { values: 1 },
    order: { values: { points: 1, judge: "sorts" } },
    spare: { values: { points: 2, waived: true } },
    Box: {
      "SECRET-id": { points: 2, hidden: true, scenario: "SECRET_scenario", hint: "SECRET" },
      "SECRET-judged": { points: 1, hidden: true, scenario: "SECRET_scenario", judge: "SECRET_judge" },
    },
  },
  mistakes: {
    "no-offset": { says: "The offset is missing.", credit: 0.5 },
    "SECRET-slip": { says: "SECRET" },
  },
};

const FILES = {
  "solution.py": RIGHT,
  "checks.py": `import numpy as np
def make_y(n, seed): return np.random.default_rng(seed).normal(size=n)  # SECRET
def rising(values): return all(np.diff(values) >= 0)
def sorts(result, y):
    if not rising(y[np.asarray(result, int)]): return "That does not sort y."
def SECRET_scenario(student, y, SECRET_input): return student.Box().get(y) + SECRET_input
def SECRET_judge(result): return None
`,
  "mistakes/no-offset.py": "def total(y): return _SECRET_sum(y)\n",
  "mistakes/SECRET-slip.py": "class Box:\n    def get(self, y): return y - 1000\n",
  "given/helpers.py": 'def offset(): return float(open("data/offset.txt").read())\n',
  "given/data/offset.txt": "7",
  "right/SECRET.py": RIGHT,
  "wrong/SECRET.py": SLIP,
  "handout.md": "# Sums\r\n\r\nAs {{written}}.",
};

/** A Python lab of 10 points, of which 3 are hidden and 2 are waived. */
export function writeOwnLab(room: Classroom, folder = "sums", fields: object = {}): void {
  for (const [path, text] of Object.entries(FILES)) room.write(`${folder}/${path}`, text);
  room.write(`${folder}/lab.json`, JSON.stringify({ ...LAB, ...fields }));
}
