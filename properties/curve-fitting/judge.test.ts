import { describe, expect, test } from "vitest";
import { meanSquaredError } from "../../reference/arrays.ts";
import {
  closedFormFit,
  polynomialDesign,
  predictLinear,
  predictPolynomial,
  ridgeFit,
} from "../../reference/linear.ts";
import { randomFrom } from "../random.ts";
import { CHECK_IDS } from "./brief.ts";
import { conclusionsFrom } from "./conclusions.ts";
import { rulingOn } from "./judge.ts";
import { evenGrid, upTo } from "./plots/traces.ts";
import { DEFAULT_SETTINGS, trueFunction } from "./settings.ts";

const SCALER = "scaler-fit-on-train-only";
const LAMBDAS = upTo(12).map((i) => 10 ** (i - 10));
const column = (xs) => xs.map((x) => [x]);
const series = (x, y, label = "") => ({ label, x, y });
const plot = (drawn) => ({
  axes: [{ panel: 0, lines: [], points: [], horizontals: [], bars: [], ...drawn }],
});

/** The experiment's plots as the reference would draw them, apart from what `habits` changes. */
function runOf({ settings = DEFAULT_SETTINGS, seed = "a", ...habits } = {}) {
  const random = randomFrom(seed);
  const truth = (xs) => xs.map((x) => trueFunction(settings, x));
  const [train, val] = [settings.train, settings.validation].map((count) => {
    const x = evenGrid(count);
    return series(
      x,
      truth(x).map((y) => y + random.normal(settings.noise)),
    );
  });
  const {
    grid = () => evenGrid(80),
    error = meanSquaredError,
    orders = upTo(settings.maxOrder),
    labels = ["train", "validation"],
    ridge = (lambda) => (xs) =>
      predictPolynomial(column(train.x), train.y, column(xs), settings.maxOrder, lambda),
  } = habits;
  const fits = orders.map((order) => {
    const w = closedFormFit(polynomialDesign(column(train.x), order), train.y);
    return (xs) => predictLinear(polynomialDesign(column(xs), order), w);
  });
  const xs = grid(train, val);
  const picture = (model) =>
    plot({ points: [train, val], lines: [series(xs, truth(xs)), series(xs, model(xs))] });
  const errors = (axis, models) =>
    [train, val].map(({ x, y }, i) =>
      series(
        axis,
        models.map((model) => error(model(x), y)),
        labels[i],
      ),
    );
  const ridges = LAMBDAS.map((lambda) => ridge(lambda, train));
  const scores = ridges.map((model) => meanSquaredError(model(val.x), val.y));
  const plots = [
    ...fits.map(picture),
    plot({ lines: errors(orders, fits), horizontals: [{ label: "", at: error(truth(val.x), val.y) }] }),
    plot({ lines: errors(LAMBDAS, ridges) }),
    ...[scores.indexOf(Math.min(...scores)), LAMBDAS.length - 1].map((i) => picture(ridges[i])),
  ];
  return { plots, plotsLeftOut: false, failures: [] };
}

/** Whatever did not pass. */
function verdictsOn(run, { settings = DEFAULT_SETTINGS, among = CHECK_IDS } = {}) {
  const conclusions = conclusionsFrom(run, settings);
  const entries = among.map((id) => {
    const { status, chargedTo, mistake } = rulingOn(conclusions, id, among);
    return [id, chargedTo ? `carried by ${chargedTo}` : (mistake ?? status)];
  });
  return Object.fromEntries(entries.filter(([, verdict]) => verdict !== "passed"));
}

const summed = (predictions, y) => y.length * meanSquaredError(predictions, y);

describe("the reference's own plots pass", () => {
  const others = [
    { cycles: 2, phase: 0, noise: 0.3, train: 10, validation: 100, maxOrder: 9 },
    { cycles: 1, phase: -1, noise: 0.1, train: 30, validation: 20, maxOrder: 15 },
  ];
  test.each([DEFAULT_SETTINGS, ...others])("with $train training points", (settings) => {
    const habits = [
      {},
      { grid: (train) => train.x, error: (...sides) => Math.log10(meanSquaredError(...sides)) },
      { grid: (_, val) => val.x.toReversed(), error: (...sides) => Math.sqrt(meanSquaredError(...sides)) },
    ];
    for (const [i, habit] of habits.entries()) {
      expect(verdictsOn(runOf({ settings, seed: `seed ${i}`, ...habit }), { settings })).toEqual({});
    }
  });

  test("and fail on another course's settings, in the data alone", () => {
    expect(verdictsOn(runOf({ settings: { ...DEFAULT_SETTINGS, phase: 0 } }))).toEqual({
      data: "failed",
      "noise-floor": "carried by data",
    });
  });
});

test("errors cut off at a ceiling, and fits rounded for show, still pass", () => {
  const run = runOf({ error: (...sides) => Math.min(meanSquaredError(...sides), 0.5) });
  for (const { axes } of run.plots.filter(({ axes }) => axes[0].points.length > 0)) {
    for (const line of axes[0].lines) line.y = line.y.map((y) => Number(y.toFixed(3)));
  }
  expect(verdictsOn(run)).toEqual({});
});

test("a mistake is charged to the first check that the lab has", () => {
  const run = runOf({ error: summed });
  expect(verdictsOn(run)).toEqual({
    "error-curves": "sum-for-mean",
    "noise-floor": "carried by error-curves",
    "lambda-curve": "carried by error-curves",
  });
  expect(verdictsOn(run, { among: ["fits", "lambda-curve"] })).toEqual({ "lambda-curve": "sum-for-mean" });
});

test("other statistics fail the scaler's check alone", () => {
  const scaled = (xs) =>
    xs.map((x) => [
      1,
      ...upTo(10).map((j) => {
        const powers = xs.map((each) => each ** (j + 1));
        const mean = powers.reduce((a, b) => a + b) / xs.length;
        return (
          (x ** (j + 1) - mean) /
          Math.sqrt(
            meanSquaredError(
              powers,
              powers.map(() => mean),
            ),
          )
        );
      }),
    ]);
  const ridge =
    (lambda, { x, y }) =>
    (xs) =>
      predictLinear(scaled(xs), ridgeFit(scaled(x), y, lambda));
  expect(verdictsOn(runOf({ ridge }))).toEqual({
    "ridge-fits": `carried by ${SCALER}`,
    "lambda-curve": `carried by ${SCALER}`,
    [SCALER]: "scaler-refit",
  });
});

describe("a wrong fit", () => {
  const run = runOf();
  const [, fit] = run.plots[3].axes[0].lines;
  const right = fit.y;
  fit.y = right.map((y) => 1.1 * y);

  test("fails, with the right one to lay over it", () => {
    expect(verdictsOn(run)).toEqual({ fits: "failed" });
    const { plot, expected } = rulingOn(conclusionsFrom(run, DEFAULT_SETTINGS), "fits", CHECK_IDS).overlay;
    expect(plot).toBe(3);
    expect(expected[0].y.at(-1)).toBeCloseTo(right.at(-1), 9);
  });

  test("is left to a person when part of the program failed", () => {
    expect(verdictsOn({ ...run, failures: [{ message: "NameError" }] })).toEqual({ fits: "blocked" });
  });
});

test("what is not drawn, or only labelled oddly, is blocked and never failed", () => {
  expect(verdictsOn(runOf({ orders: [0, 1, 3, 11] }))).toEqual({
    fits: "blocked",
    "error-curves": "blocked",
  });
  expect(verdictsOn(runOf({ labels: ["Validation", "Training"] }))).toEqual({
    "error-curves": "blocked",
    "lambda-curve": "blocked",
  });
  const run = runOf();
  expect(verdictsOn({ ...run, plots: run.plots.slice(0, -3) })).toEqual({
    "ridge-fits": "blocked",
    "lambda-curve": "blocked",
    [SCALER]: "blocked",
  });
  expect(Object.values(verdictsOn({ ...run, plots: [] }))).toEqual(CHECK_IDS.map(() => "blocked"));
});

test("numbers that are no experiment change nothing, and earn nothing", () => {
  const oddities = [Number.NaN, Number.POSITIVE_INFINITY, 1e308].flatMap((odd) =>
    [0, 1, 12].flatMap((count) => {
      const x = upTo(count - 1).map((i) => i / Math.max(1, count - 1));
      const spoilt = x.map((value, i) => (i % 3 ? value : odd));
      return [
        series(
          x,
          x.map(() => odd),
        ),
        series(spoilt, x),
        series(x, spoilt),
      ];
    }),
  );
  const junk = plot({ lines: oddities, points: oddities, bars: oddities, horizontals: [{ at: Number.NaN }] });
  const run = runOf();
  expect(verdictsOn({ ...run, plots: [junk, ...run.plots] })).toEqual({});
  expect(Object.keys(verdictsOn({ ...run, plots: [junk] }))).toEqual(CHECK_IDS);
});
