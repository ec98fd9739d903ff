import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ALL_STEPS, figuresFor } from "../../properties/figures/testing/figures.ts";
import { solve } from "../../properties/solve.ts";
import { renderFeedback } from "./feedback.ts";
import { launchBrowser, skipBrowserTests } from "./testing/browser.ts";
import { MIXED_RESULT, resultSaying } from "./testing/results.ts";

const changing = (change) => (step, args) =>
  step === "generateData"
    ? solve(step, args)
    : JSON.parse(JSON.stringify(solve(step, args)), (_, value) =>
        typeof value === "number" ? change(value) : value,
      );

const figures = await figuresFor(
  ALL_STEPS,
  changing((value) => 0.7 * value),
);

it.each([
  ["zero", () => 0],
  ["negative", (value) => -value],
  ["vast", (value) => 1e10 * value],
  ["tiny", (value) => 1e-300 * value],
])("draws outputs that are %s at real coordinates", async (_, change) => {
  const junk = await figuresFor(ALL_STEPS, changing(change));
  expect(junk.length).toBeGreaterThan(5);
  for (const format of ["html", "text"]) {
    expect(renderFeedback(format, { result: MIXED_RESULT, figures: junk })).not.toMatch(
      /NaN|Infinity|null|width="-/,
    );
  }
});

it("stays under 300 kB with every figure and the longest text", () => {
  const result = resultSaying('"\n'.repeat(50_000), 80);
  expect(Buffer.byteLength(renderFeedback("html", { result, figures }))).toBeLessThan(300_000);
});

describe.skipIf(skipBrowserTests)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function open(options = {}, result = MIXED_RESULT) {
    const page = await browser.newPage(options);
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => complaints.push(request.url()));
    await page.setContent(renderFeedback("html", { result, figures }));
    const fit = page.locator("figure", { hasText: "Your fit against the truth" });
    return { page, complaints, fit, shown: fit.locator("[data-note]:visible") };
  }

  it("moves the fit with the keyboard, within its own security policy", async () => {
    const { page, complaints, fit, shown } = await open();
    await fit.getByRole("slider", { name: "Degree" }).press("Home");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Tab");
    await page.keyboard.press("End");
    expect(await shown.getAttribute("data-note")).toBe("Degree 3, λ = 70 (λ2)");
    expect(await fit.locator(".shown").textContent()).toBe("Degree 3, λ = 70 (λ2)");
    expect(complaints).toEqual([]);
  });

  it("shows one fit and no dead slider without JavaScript, and in print", { tags: "slow" }, async () => {
    const plain = await open({ javaScriptEnabled: false });
    const printed = await open();
    await printed.page.emulateMedia({ media: "print" });
    for (const { page, shown } of [plain, printed]) {
      expect(await shown.count()).toBe(1);
      expect(await page.locator("input:visible").count()).toBe(0);
      expect(await page.locator(".chart:visible").count()).toBe(figures.length);
    }
  });

  it("follows dark mode on screen, but not on paper", async () => {
    const { page } = await open({ colorScheme: "dark" });
    const redOfText = () =>
      page.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)[0]));
    expect(await redOfText()).toBeGreaterThan(200);
    await page.emulateMedia({ media: "print" });
    expect(await redOfText()).toBeLessThan(50);
  });

  it("keeps a student's markup as text, within a phone's width", async () => {
    const markup = `</title></pre><img src=x><script>document.body.remove()</script>${"w".repeat(300)}`;
    const { page, complaints } = await open({ viewport: { width: 320, height: 640 } }, resultSaying(markup));
    expect(await page.locator(".lead .message").textContent()).toBe(markup);
    expect(await page.locator("img, script").count()).toBe(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect(complaints).toEqual([]);
  });
});
