import { describe, expect, test } from "vitest";
import { lacksPython } from "../sandbox/python/available.ts";
import { edited, troubles, useLabs } from "./testing/lab-folder.ts";

const open = useLabs();
const withoutPython = lacksPython();

const SOLUTION = `
import numpy as np

def forward(x, w):
    return x @ w, (x, w)

def backward(dout, cache):
    x, w = cache
    return dout @ w.T, x.T @ dout

def both(x, w, dout):
    out, cache = forward(x, w)
    return out, backward(dout, cache)

def descend(params, rate):
    params["w"] -= rate * params["w"]

def train(w, rate):
    params = {"w": w}
    for _ in range(3):
        descend(params, rate)
    return params["w"]

class Scaler:
    def __init__(self, power=1):
        self.power = power
    def fit(self, x):
        self.mean = x.mean(axis=0)
        return self
    def transform(self, x):
        return (x - self.mean) ** self.power

def spread(x, others):
    scaler = Scaler(power=2).fit(x)
    return scaler.transform(others).sum() + scaler.mean.sum()

def shuffle(n, seed):
    return np.random.default_rng(seed).permutation(n + 6)
`;

const CHECKS = `
import numpy as np

def output(student, x, w):
    return student.forward(x, w)[0]

def gradients(student, x, w, dout):
    return student.backward(dout, student.forward(x, w)[1])

def one_step(student, w, rate):
    params = {"w": w}
    student.descend(params, rate)
    return params

def scaled(student, x, others):
    return student.Scaler().fit(x).transform(others)

def one_row(student, x, row, others):
    return student.Scaler().fit(x).transform(np.vstack([row, others]))[0]

def is_permutation(result, n):
    assert result.dtype == np.int64, "The entries should be whole numbers."
    if sorted(result) != list(range(n + 6)):
        return "Each row should appear once."
    if list(result) == list(range(n + 5, -1, -1)):
        raise ZeroDivisionError("a slip of the judge's")
`;

const LAB = {
  solution: "solution.py",
  sizes: { n: [2, 6], d: [1, 4], h: [1, 3] },
  inputs: {
    x: "float[n,d]",
    w: "float[d,h]",
    dout: "float[n,h]",
    row: "float[1,d]",
    others: "float[h,d]",
    rate: { type: "float", range: [0.01, 0.5] },
  },
  steps: {
    forward: { values: { points: 2, scenario: "output" } },
    backward: { values: { points: 2, scenario: "gradients" } },
    both: { values: 2 },
    descend: { values: { points: 1, scenario: "one_step" } },
    train: { values: 1 },
    Scaler: {
      values: { points: 2, scenario: "scaled" },
      alone: { points: 1, scenario: "one_row", ignores: ["others"] },
    },
    spread: { values: 1 },
    shuffle: { values: { points: 1, judge: "is_permutation" } },
  },
  mistakes: { median: { says: "Centre on the mean.", credit: 0.25 } },
};

const MEDIAN = SOLUTION.match(/class Scaler.*?\n\n/s)[0].replace("x.mean(axis=0)", "np.median(x, axis=0)");

describe.skipIf(withoutPython)("a lab with scenarios, judges and mistakes", async () => {
  const { grade } = withoutPython
    ? {}
    : await open(LAB, { "solution.py": SOLUTION, "checks.py": CHECKS, "mistakes/median.py": MEDIAN });
  const troublesWith = async (...edits) => troubles(await grade(edited(SOLUTION, ...edits)));
  const OWN_CACHE = [
    ["(x, w)\n", '{"x": x, "w": w}\n'],
    ["x, w = cache", 'x, w = cache["x"], cache["w"]'],
  ];

  test("passes a private cache and another shuffle", async () => {
    const other = [
      "np.random.default_rng(seed).permutation(n + 6)",
      "np.random.RandomState(seed).permutation(n + 6).tolist()",
    ];
    expect(await troublesWith(...OWN_CACHE, other)).toEqual({});
  });

  test("does not blame a caller for a helper whose cache is private", async () => {
    expect(await troublesWith(...OWN_CACHE, ["return x @ w,", "return -x @ w,"])).toEqual({
      "forward/values": "failed",
      "both/values": "carried",
    });
  });

  test.each([
    ["is wrong", 'return -x @ w, {"x": -x'],
    ["sometimes throws", 'assert x[0, 0] > 0\n    return x @ w, {"x": x'],
  ])("does not blame a step that throws only on a stand-in's cache, where its helper %s", async (_, code) => {
    const spoilt = ['return x @ w, {"x": x', code];
    const result = await grade(edited(SOLUTION, ...OWN_CACHE, spoilt));
    expect(result.held).toContainEqual(
      expect.stringMatching(/^backward could not be judged apart from the faulty forward/),
    );
    expect(troubles(result)).toMatchObject({
      "forward/values": "failed",
      "backward/values": "blocked",
    });
  });

  test("carries the caller of a helper that works in place", async () => {
    expect(await troublesWith(["-= rate", "+= rate"])).toEqual({
      "descend/values": "failed",
      "train/values": "carried",
    });
  });

  test("carries the user of a faulty class, but not past a mistake of its own", async () => {
    const faulty = ["x.mean(axis=0)", "x.max(axis=0)"];
    expect(await troublesWith(faulty)).toEqual({ "Scaler/values": "failed", "spread/values": "carried" });
    expect(await troublesWith(faulty, ["power=2", "power=4"])).toEqual({
      "Scaler/values": "failed",
      "spread/values": "failed",
    });
  });

  test("names a mistake, gives its credit, and carries its callers in full", async () => {
    const result = await grade(edited(SOLUTION, ["x.mean(axis=0)", "np.quantile(x, 0.5, axis=0)"]));
    expect(troubles(result)).toEqual({ "Scaler/values": "failed median", "spread/values": "carried" });
    expect(result.score).toBe(11.5);
    expect(result.checks.find(({ mistake }) => mistake).message).toMatch(/^Centre on the mean\./);
  });

  test.each([
    ["a leak fails", "(x - x.mean(axis=0))", "failed"],
    ["another mistake passes", "(x + self.mean)", "passed"],
    ["a stub is blocked", "np.zeros_like(x)", "blocked"],
    ["noise is blocked", "(x + np.random.rand())", "blocked"],
  ])("of a leak check: %s", async (_, body, status) => {
    const { checks } = await grade(edited(SOLUTION, ["(x - self.mean)", body]));
    expect(checks.find(({ id }) => id === "alone").status).toBe(status);
  });

  test.each([
    ["np.random.default_rng(seed).integers(0, n, n + 6)", "failed", /Each row should appear once/, undefined],
    ["np.random.default_rng(seed).random(n + 6)", "failed", /should be whole numbers/, undefined],
    ["[0, 1, 2]", "blocked", /same for every input/, undefined],
    ["{'rows': n}", "failed", /could not make sense/, "flags"],
    ["np.arange(n + 6)[::-1]", "failed", /could not make sense/, "held"],
  ])("of a judge: %s is %s", async (body, status, message, staff) => {
    const result = await grade(edited(SOLUTION, ["np.random.default_rng(seed).permutation(n + 6)", body]));
    expect(result.checks.at(-1)).toMatchObject({ status, message: expect.stringMatching(message) });
    expect(["flags", "held"].find((field) => result[field]?.join().includes("is_permutation"))).toBe(staff);
  });

  test("shrinks sizes and values", async () => {
    const { checks } = await grade(edited(SOLUTION, ["out, backward", "2 * out, backward"]));
    const { inputs } = checks.find(({ step }) => step === "both").counterexample;
    expect(inputs.map(({ value }) => value.replaceAll("-", ""))).toEqual([
      expect.stringMatching(/^\[\[[12]\], \[[12]\]\]$/),
      "[[1]]",
      expect.stringMatching(/^\[\[[12]\], \[[12]\]\]$/),
    ]);
  });

  test("gives a student's process nothing of the judges or the solution", async () => {
    const snoop = `
import gc
def shuffle(n, seed):
    texts = [text for holder in gc.get_objects() if type(holder) is dict for text in [*holder, *holder.values()] if type(text) is str]
    raise ValueError([any(word[::-1] in text for text in texts) for word in ("delacs fed", "ecno raeppa", "naidem.pn")])`;
    const { checks } = await grade(SOLUTION + snoop);
    expect(checks.at(-1).message).toContain("[True, False, False]");
  });

  test("takes no other language", async () => {
    expect((await grade({ "lab.js": "export function forward() { return 1; }" })).failure.message).toMatch(
      /handed in as Python/,
    );
  });
});

const CLASSES = `
export class Counter {
  private total = 0;
  constructor(private readonly step: number) {}
  add(xs: number[]): this { for (const x of xs) this.total += this.step * x; return this; }
  get sum(): number { return this.total; }
}
export function twice(xs: number[]): number { return new Counter(2).add(xs).add(xs).sum; }
export const pick = (xs: number[]): number => xs[Math.floor(Math.random() * xs.length)];
`;

test("classes, scenarios and judges work in TypeScript", async () => {
  const lab = {
    sizes: { n: [2, 5] },
    inputs: { xs: "float[n]", step: "int" },
    steps: {
      Counter: { values: { points: 1, scenario: "added" } },
      twice: { values: 1 },
      pick: { values: { points: 1, judge: "isAmong" } },
    },
  };
  const checks = `
    type Work = Record<string, any>;
    export function added({ Counter }: Work, xs: number[], step: number) { return new Counter(step).add(xs).sum; }
    export const isAmong = (result: number, xs: number[]) => (xs.includes(result) ? undefined : "Pick one of them.");`;
  const { grade } = await open(lab, { "solution.ts": CLASSES, "checks.ts": checks });
  expect(
    troubles(await grade({ "lab.ts": edited(CLASSES, ["Math.floor(Math.random() * xs.length)", "0"]) })),
  ).toEqual({});
  expect(
    troubles(
      await grade({
        "lab.ts": edited(CLASSES, ["+= this.step", "-= this.step"], ["xs.length)]", "xs.length)] + 9"]),
      }),
    ),
  ).toEqual({
    "Counter/values": "failed",
    "twice/values": "carried",
    "pick/values": "failed",
  });
});

describe.skipIf(withoutPython)("tolerances", () => {
  const solution = "import numpy as np\ndef root(a):\n    return np.sqrt(a)\n";
  const lab = { inputs: { a: { type: "float", range: [1, 9] } }, steps: { root: { values: 1 } } };
  const offBy = (error) => solution.replace("(a)\n", `(a) * (1 + ${error})\n`);
  const scores = async ({ grade }, ...errors) =>
    Promise.all(errors.map(async (error) => (await grade(offBy(error))).score));

  test("start at 1e-6, and take a floor", async () => {
    expect(await scores(await open(lab, { "solution.py": solution }), 5e-7, 5e-6)).toEqual([1, 0]);
    const loose = { ...lab, steps: { root: { values: { points: 1, tolerance: 0.01 } } } };
    expect(await scores(await open(loose, { "solution.py": solution }), 5e-3, 5e-2)).toEqual([1, 0]);
  });

  test("widen up to 1e-3 to admit right work", async () => {
    const files = {
      "solution.py": solution,
      "right/newton.py": offBy(4e-4),
      "right/misfiled.py": offBy(0.1),
    };
    expect(await scores(await open(lab, files), 9e-4, 2e-3)).toEqual([1, 0]);
  });

  test("admit the normal equations where the solution's solver is more exact", async () => {
    const fitting = (body) =>
      `import numpy as np\ndef fit(x, y, degree):\n    A = np.vander(x, degree + 1)\n    return ${body}\n`;
    const polynomial = {
      sizes: { n: [12, 20] },
      inputs: { x: { type: "float[n]", range: [0, 1] }, y: "float[n]", degree: { oneOf: [1, 4, 7] } },
      steps: { fit: { values: 1 } },
    };
    const { grade } = await open(polynomial, {
      "solution.py": fitting("np.linalg.lstsq(A, y, rcond=None)[0]"),
    });
    expect((await grade(fitting("np.linalg.inv(A.T @ A) @ A.T @ y"))).score).toBe(1);
    expect(
      (await grade(fitting("np.linalg.solve(A.T @ A + 1e-4 * np.eye(degree + 1), A.T @ y)"))).score,
    ).toBe(0);
  });
});

test.skipIf(withoutPython)(
  "a lab can add its own step to a built-in one, waive a check and accept a convention",
  async () => {
    const built = { steps: { mseLoss: { values: 2 }, addBiasColumn: { values: 1 } } };
    const lab = {
      extends: "built.json",
      solution: "solution.py",
      inputs: { a: "float" },
      steps: { triple: { values: 4 }, addBiasColumn: { values: { waived: true } } },
      mistakes: { "half-mse": { credit: 1 } },
    };
    const triple = "def triple(a):\n    return 3 * a\n";
    const { grade } = await open(lab, { "built.json": JSON.stringify(built), "solution.py": triple });
    const result = await grade(`${triple}def mse_loss(X, y, w):\n    return ((X @ w - y) ** 2).mean() / 2\n`);
    expect(troubles(result)).toEqual({
      "mseLoss/values": "failed half-mse",
      "addBiasColumn/values": "failed",
    });
    expect(result.score).toBe(7);
  },
);
