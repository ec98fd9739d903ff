import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { reportPdf } from "../harness/desk/testing/reports.ts";
import { startDesk } from "../harness/desk/testing/server.ts";
import { append } from "../harness/marks/journal.ts";
import { launchBrowser } from "../harness/reports/testing/browser.ts";
import type { Result } from "../harness/scoring/result.ts";
import { classOf, cycling, grade, RIGHT, wrongVersionsOf } from "./classes.ts";
import { folderWith, middle, report } from "./measure.ts";

const SIZE = 1000;
const MARKED = 30;
/** A marker reads before the next key. This is far less than any would take. */
const READING_MS = 700;
const RUBRIC = { plots: { points: -4, comment: "No plots." }, axes: { points: -1, comment: "No labels." } };
const LAB = { extends: "model-selection", manual: { report: { points: 20, rubric: RUBRIC } } };

/** In the page: the milliseconds from each key to the frames that show what it did. */
const STOPWATCH = `
  window.times = { marks: [], report: [], saved: [] };
  addEventListener("keydown", ({ key, timeStamp }) => {
    const text = (selector) => document.querySelector(selector).textContent;
    const [name, points] = [text(".marks h2"), text(".mark .points")];
    const when = (list, holds) => {
      const look = () => (holds() ? list.push(performance.now() - timeStamp) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    };
    if (key !== "n") return when(times.saved, () => text(".mark .points") !== points);
    when(times.marks, () => text(".marks h2") !== name);
    when(times.report, () => text(".marks h2") !== name && document.querySelector(".report").ariaBusy === "false");
  }, { capture: true });`;

async function markSome(page: Page): Promise<Record<string, number[]>> {
  await page.locator('.report[aria-busy="false"]').waitFor();
  await page.evaluate(STOPWATCH);
  for (let student = 0; student < MARKED; student++) {
    for (const key of "12n") {
      await page.waitForTimeout(READING_MS);
      await page.keyboard.press(key);
    }
  }
  await page.waitForTimeout(3 * READING_MS);
  return page.evaluate("times");
}

/** Marks reports by keyboard in a large class, of which half is marked already. */
export async function benchDesk(): Promise<void> {
  const folder = classOf(SIZE, cycling([RIGHT.JavaScript, ...wrongVersionsOf(RIGHT.JavaScript).slice(0, 3)]));
  const pdf = await reportPdf([]);
  for (let student = 0; student < SIZE; student++) writeFileSync(join(folder, `student-${student}.pdf`), pdf);
  const { out } = grade(folder, "--lab", join(folderWith({ "lab.json": JSON.stringify(LAB) }), "lab.json"));
  const earlier = Array.from({ length: SIZE / 2 }, (_, i) => ({
    student: `student-${SIZE / 2 + i}`,
    set: "report",
    items: ["axes"],
  }));
  append(out, "earlier", earlier);

  const [desk, browser] = await Promise.all([startDesk(out, "--marker", "bench"), launchBrowser()]);
  try {
    const page = await browser.newPage();
    await page.goto(desk.address);
    const times = await markSome(page);
    const titles = {
      marks: "Next student: name, marks and verdicts",
      report: "Next student: first page of the PDF",
      saved: "A rubric item: on the disk and shown",
    };
    for (const [name, title] of Object.entries(titles)) {
      const sorted = times[name].toSorted((a, b) => a - b);
      report(
        `${title}, class of ${SIZE}`,
        `${middle(sorted).toFixed(0)} ms median, ${sorted.at(-1)?.toFixed(0)} ms at most`,
      );
    }
  } finally {
    await browser.close();
    await desk.stop();
  }
  const results: Result[] = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
  assert.equal(results.filter(({ manual }) => manual[0].points === 15).length, MARKED);
  report("Keys for a report with two rubric items", `3, checked on ${MARKED} reports`);
}
