import { expect, test } from "vitest";
import lab from "../../fixtures/labs/curve-fitting.json" with { type: "json" };
import { DEFAULT_SETTINGS, formula, settingsProblem } from "./settings.ts";

test("the built-in lab states the defaults", () => {
  expect(lab.settings).toEqual(DEFAULT_SETTINGS);
  expect(settingsProblem(lab.settings)).toBeUndefined();
});

test.each([
  [{ sigma: 0.3 }, "settings.sigma: there is no such setting."],
  [{ constructor: 1 }, "settings.constructor: there is no such setting."],
  [{ noise: "0.3" }, 'settings.noise: must be a number from 0.01 to 1, but is "0.3".'],
  [{ train: 12.5 }, "settings.train: must be a whole number"],
  [{ train: 10 }, "settings.maxOrder: a fit of order 11 needs more than the 10 training points."],
  [{ train: 50, validation: 50 }, "settings.validation: must differ"],
])("%j is refused", (settings, problem) => {
  expect(settingsProblem(settings)).toContain(problem);
});

test.each([
  [2, Math.PI / 2, "sin(4πx + π/2)"],
  [0.5, 0, "sin(πx)"],
  [1, -0.75 * Math.PI, "sin(2πx − 3π/4)"],
  [1.25, 1.5708, "sin(2.5πx + 1.5708)"],
])("%d cycles at a phase of %d are written %s", (cycles, phase, written) => {
  expect(formula({ ...DEFAULT_SETTINGS, cycles, phase })).toBe(written);
});
