import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ALL_STEPS, figuresFor } from "../../properties/figures/testing/figures.ts";
import { solve } from "../../properties/solve.ts";
import { loadLab } from "../lab/load.ts";
import { chartOf } from "./chart/chart.ts";
import { LINE_HEIGHT } from "./chart/markers.ts";
import { renderFeedback } from "./feedback.ts";
import { launchBrowser, skipBrowserTests } from "./testing/browser.ts";
import { checkOf, resultOf, SAMPLE_FIGURE } from "./testing/results.ts";

const SEEDS = Number(process.env.LAYOUT_SEEDS ?? 20);
const steps = [...new Set(loadLab("overfitting").checks.map(({ step }) => step))];
const seeded = await Promise.all(
  Array.from({ length: SEEDS }, (_, seed) =>
    figuresFor(steps, solve, { studentNumber: String(1000 + 37 * seed) }),
  ),
);
const wrongLasso = (step, args) =>
  step === "lassoFit" ? solve(step, args).map((w) => 0.5 * w) : solve(step, args);
const others = await figuresFor(
  ALL_STEPS.filter((step) => !steps.includes(step) || step === "sweepLambda"),
  wrongLasso,
);

/** Every marker at one place, wherever that is. */
const crowded = [1, 2.5, 4].flatMap((x) =>
  [0.001, 0.1, 5].map((y) => ({
    ...SAMPLE_FIGURE,
    markers: [
      ...["your λ1", "your λ2", "turning point", "best with ridge"].map((label) => ({
        kind: "point",
        label,
        x,
        y,
      })),
      { kind: "span", label: "gap 0.00123", x, from: y, to: 1.01 * y },
      { kind: "level", label: "noise floor", y },
    ],
  })),
);

const overlapsAmong = (boxes) =>
  boxes.flatMap((a, i) =>
    boxes
      .slice(i + 1)
      .filter(
        (b) =>
          Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2,
      )
      .map((b) => `${a.label} | ${b.label}`),
  );

test("no label covers another, on any seed or in a crowd", () => {
  const layouts = [...seeded.flat(), ...others, ...crowded].flatMap((figure) => {
    const [base, ...frames] = chartOf(figure).layers.map(({ markers }) => markers);
    return [[], ...frames].map((frame) =>
      [...base, ...frame].map((label) => ({ ...label, height: LINE_HEIGHT })),
    );
  });
  expect(layouts.flat().length).toBeGreaterThan(8 * SEEDS);
  expect(layouts.flatMap(overlapsAmong)).toEqual([]);
});

test("no two columns of a figure's numbers have one heading", () => {
  const heads = others.flatMap((figure) => [chartOf(figure).numbers?.head ?? []]);
  expect(heads.flat()).toContain("w[2], expected");
  for (const head of heads) expect(new Set(head).size).toBe(head.length);
});

const manual = [
  { id: "essay", title: "Essay", points: null, maxPoints: 10 },
  { id: "style", title: "Style", points: 3, maxPoints: 4 },
];
const owed = resultOf([checkOf("mseLoss", "passed")], { manual, finalScore: null, maxFinalScore: 16 });

test("a page with marks owed shows them and the mark so far, unless that is held", () => {
  const report = (more) => renderFeedback("text", { result: { ...owed, ...more }, figures: [] });
  expect(report()).toMatch(/^Mark so far: 5 \/ 16.*Up to 10 more points.*Essay: owed \(up to 10\)/s);
  expect(report()).not.toContain("Nothing to fix");
  expect(report({ late: { percent: 20, message: "Late." } })).toMatch(/^Mark so far: 4 \/ 16/);
  expect(report({ held: ["Your TA will look at this."] })).toContain("Essay: owed");
  expect(report({ held: ["Your TA will look at this."] })).not.toMatch(/Mark so far|Final mark/);
});

describe.skipIf(skipBrowserTests)("in Chromium, from the disk", () => {
  const root = mkdtempSync(join(tmpdir(), "labgrade-layout-"));
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
    const name = "screened_cross_validate_with_one_standard_error";
    const code = "errors.append(mse(fit_predict(X[train], y[train], X[fold], degree, lam), y[fold]))";
    const location = { file: "lab.py", line: 12 };
    const checks = [
      checkOf(name, "failed", {
        message: "It stopped.",
        location,
        codeFrame: `> 12 |     ${code}`,
        calledFrom: [{ location, code }],
      }),
      checkOf(`${name}_again`, "carried", { causes: [name] }),
      checkOf("mseLoss", "passed"),
    ];
    const result = resultOf(checks, { manual, finalScore: null, maxFinalScore: 20 });
    const figures = [...seeded.slice(0, 3).flat(), ...others, ...crowded];
    writeFileSync(join(root, "page.html"), renderFeedback("html", { result, figures: figures.slice(0, 16) }));
    writeFileSync(join(root, "more.html"), renderFeedback("html", { result, figures: figures.slice(16) }));
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(root, { recursive: true });
  });

  test.each([1280, 390, 360])("nothing overlaps, scrolls sideways or is squeezed at %i px", async (width) => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    for (const file of ["page.html", "more.html"]) {
      await page.goto(pathToFileURL(join(root, file)).href);
      const { charts, scrolling, narrowest } = await page.evaluate(() => ({
        charts: [...document.querySelectorAll(".chart")].map((chart) =>
          [...chart.querySelectorAll("text")].map((text) => {
            const { left, top, width, height } = text.getBoundingClientRect();
            return { label: text.textContent, x: left + width / 2, y: top + height / 2, width, height };
          }),
        ),
        scrolling: [...document.querySelectorAll("html, pre")].filter(
          (box) => box.scrollWidth > box.clientWidth,
        ).length,
        narrowest: Math.min(
          ...[...document.querySelectorAll("details:not(.passed) .state")].map((state) => state.clientWidth),
        ),
      }));
      expect(charts.length).toBeGreaterThan(10);
      expect(charts.flatMap(overlapsAmong)).toEqual([]);
      expect(scrolling).toBe(0);
      expect(narrowest).toBeGreaterThan(60);
    }
  });
});
