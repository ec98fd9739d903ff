import { describe, expect, it } from "vitest";
import { solve } from "../solve.ts";
import { ALL_STEPS, figuresFor } from "./testing/figures.ts";

const LABS = {
  "model-selection": [
    "sweepPolynomialComplexity",
    "predictPolynomial",
    "sweepLambda",
    "sweepNetworkWidth",
    "selectModel",
  ],
  overfitting: [
    "generateData",
    "noiseFloor",
    "sweepOrders",
    "ridgeFit",
    "standardize",
    "predictPolynomial",
    "sweepLambda",
    "chooseLambdas",
  ],
  "cross-validation": ["crossValidate", "oneStandardErrorRule"],
  "bias-variance": ["generalizationGap", "biasVariance", "lassoFit", "objective", "dropout"],
};

const seriesOf = (figure) => [figure, ...(figure.frames ?? [])].flatMap(({ series }) => series);
const showsExpected = (figure) => seriesOf(figure).some(({ mark }) => mark === "expected");
const titles = (figures) => figures.map(({ title }) => title);
const titled = (figures, title) => figures.find((figure) => figure.title === title);

function mapNumbers(value, change) {
  if (typeof value === "number") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, change));
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mapNumbers(field, change)]));
}

/** Right in every step but one, whose numbers are changed. */
const wrongIn = (faulty, change) => (step, args) =>
  step === faulty ? mapNumbers(solve(step, args), change) : solve(step, args);

describe("right work", () => {
  it.each([
    ["model-selection", 5],
    ["overfitting", 5],
    ["cross-validation", 1],
    ["bias-variance", 8],
  ])("in %s gets %i figures from few calls, with no expected curve", async (lab, count) => {
    const called = [];
    const figures = await figuresFor(LABS[lab], (step, args) => {
      called.push(step);
      return solve(step, args);
    });
    expect(new Set(titles(figures)).size).toBe(count);
    expect(figures).toHaveLength(count);
    expect(titles(figures.filter(showsExpected))).toEqual([]);
    expect(called.length).toBeLessThanOrEqual(60);
    expect(called).not.toContain("selectModel");
  });

  it.each([
    ["Error over degree", "right"],
    ["Error over λ", "left"],
    ["Error over width", "right"],
  ])("has its lesson marked on %s", async (title, overfits) => {
    const { markers, regions } = titled(await figuresFor(LABS["model-selection"]), title);
    expect(markers.map(({ label }) => label).join()).toMatch(/^turning point,gap .*,noise floor$/);
    expect(regions.find(({ label }) => label === "overfitting").side).toBe(overfits);
  });
});

it.each([
  ["sweepPolynomialComplexity", ["Error over degree"]],
  ["sweepLambda", ["Error over λ", "How ridge moves the turning point"]],
  ["sweepNetworkWidth", ["Error over width"]],
  ["predictPolynomial", ["Your fit against the truth"]],
  ["crossValidate", ["Cross-validation over degree"]],
  ["generalizationGap", ["The generalisation gap"]],
  ["biasVariance", ["Bias², variance and noise"]],
  ["lassoFit", ["Lasso weights over λ"]],
  ["objective", ["Loss and penalty: lasso", "Loss and penalty: ridge"]],
])("a wrong %s gets the expected curve, even without the reference", async (step, marked) => {
  const figures = await figuresFor(
    [step],
    wrongIn(step, (value) => value / 2),
    { solve: undefined },
  );
  expect(titles(figures.filter(showsExpected))).toEqual(marked);
});

it("opens the sliders on a fit that is off", async () => {
  const student = (step, args) => solve(step, args.with(4, 2 * args[4]));
  const [{ sliders }] = await figuresFor(["predictPolynomial"], student);
  expect(sliders.map(({ stops, start }) => stops[start])).toEqual(["10", "0.01"]);
});

describe("the overfitting experiment", () => {
  it("runs on the student's own data, seeded from their number", async () => {
    const figures = await figuresFor(LABS.overfitting, solve, { studentNumber: "s400120042" });
    const points = titled(figures, "Your fit against the truth").series.find(
      ({ label }) => label === "Training points",
    );
    expect(points.y).toEqual(solve("generateData", [12, 42]).y);
  });

  it("shows the student's two penalties, with their weights", async () => {
    const student = (step, args) =>
      step === "chooseLambdas" ? { lambda1: 2e-5, lambda2: 7 } : solve(step, args);
    const figures = await figuresFor(LABS.overfitting, student);
    expect(titled(figures, "Your fit against the truth").sliders[1].stops).toEqual([
      "0",
      "2e−5 (λ1)",
      "7 (λ2)",
    ]);
    const { table } = titled(figures, "Your λ1 and λ2");
    expect(table.head).toEqual(["Weight", "λ1 = 2e−5", "λ2 = 7"]);
    expect(table.rows).toHaveLength(12);
  });

  it("expects nothing where honest solvers disagree", async () => {
    const student = (step, args) => {
      const right = solve(step, args);
      if (step === "predictPolynomial" && args[3] > 8 && args[4] < 1e-6) return right.map((y) => y + 1);
      if (step !== "sweepOrders") return right;
      return { ...right, valErrors: right.valErrors.map((error, order) => (order > 8 ? 3 * error : error)) };
    };
    expect(titles((await figuresFor(LABS.overfitting, student)).filter(showsExpected))).toEqual([]);
    const halved = await figuresFor(
      LABS.overfitting,
      wrongIn("sweepOrders", (error) => error / 2),
    );
    const { y } = halved[0].series.find(({ mark }) => mark === "expected");
    expect(y.indexOf(null)).toBe(9);
  });

  it("never captions a wrong noise floor as the true one, with the reference or without", async () => {
    const floorOf = ([{ markers }]) => markers.find(({ kind }) => kind === "level").y;
    const student = wrongIn("noiseFloor", (error) => 4 * error);
    const astray = ["noiseFloor"];
    const right = floorOf(await figuresFor(LABS.overfitting));
    expect(floorOf(await figuresFor(LABS.overfitting, student, { astray }))).toBe(right);
    const inKit = await figuresFor(LABS.overfitting, student, { astray, solve: undefined });
    expect([floorOf(inKit), inKit[0].caption]).toEqual([
      0.0625,
      expect.stringContaining("that the lab gives"),
    ]);
  });

  it("falls back on example data when the generator is a stub", async () => {
    const figures = await figuresFor(
      LABS.overfitting,
      wrongIn("generateData", () => 0),
    );
    expect(figures).toHaveLength(5);
    expect(figures[0].caption).toContain("example data");
  });
});

describe.each([
  ["fails", () => undefined],
  ["returns NaN", (step, args) => mapNumbers(solve(step, args), () => Number.NaN)],
  ["returns huge numbers", (step, args) => mapNumbers(solve(step, args), () => 1e300)],
  ["returns empty lists", () => []],
])("a student whose every step %s", (_, student) => {
  it.each([[ALL_STEPS], [ALL_STEPS.filter((step) => step !== "generateData")]])(
    "gets no figure",
    async (steps) => {
      expect(titles(await figuresFor(steps, student))).toEqual([]);
    },
  );
});
