import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { EXPLANATIONS } from "../../../properties/explanations.ts";
import { assetPath } from "../../assets.ts";
import { saveWork } from "../../store/work.ts";
import { launchBrowser, skipBrowserTests } from "../testing/browser.ts";
import { renderClassPage } from "./class-page.ts";
import { LAB, madeUpEntry } from "./testing/made-up-class.ts";

const MARKUP = `"></pre></script><img src=x><script>document.title="ran"</script>`;
const right = (name) => readFileSync(assetPath(`fixtures/right/${name}`), "utf8");
const penalised = { mistake: "ridge-penalises-bias" };

describe.skipIf(skipBrowserTests)("the class page in Chromium", () => {
  let browser: Browser;
  let root = "";
  let small = "";

  async function write(entries, { unattributed = [], work = {} } = {}) {
    const outDir = mkdtempSync(join(root, "class-"));
    for (const [workDir, text] of Object.entries(work)) {
      const attachments = [{ path: "my #1 report.html", read: async () => Buffer.from(MARKUP) }];
      await saveWork(outDir, workDir, { submission: { files: [{ path: "lab.py", text }] }, attachments });
    }
    writeFileSync(
      join(outDir, "index.html"),
      renderClassPage({ outDir, lab: LAB, seed: "5eed", unattributed, entries }),
    );
    return pathToFileURL(join(outDir, "index.html")).href;
  }

  async function open(url, options = {}) {
    const page = await browser.newPage(options);
    await page.goto(url);
    return page;
  }

  const texts = async (page, selector) =>
    (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
  const names = (page) => texts(page, "tbody th:visible");

  beforeAll(async () => {
    browser = await launchBrowser();
    root = mkdtempSync(join(tmpdir(), "labgrade-class-"));
    const copied = right("numpy_inverse.py").replace(/\n(?= +return)/g, () => ` # ${MARKUP}\n`);
    const owed = [{ id: "discussion", title: "Discussion", points: null, maxPoints: 10 }];
    const entries = [
      madeUpEntry("s9", { student: { name: "Zoë Côté" }, result: { manual: owed }, workDir: "work/50% #9" }),
      madeUpEntry("s10", {
        failed: { ridgeFit: penalised, mseLoss: penalised, selectModel: { status: "blocked" } },
        result: { late: { percent: 10, message: "A day late." }, flags: ["Two attempts."], unconfined: true },
        workDir: "work/s10",
      }),
      madeUpEntry("s11", { failed: { ridgeFit: penalised }, workDir: "work/s11" }),
      madeUpEntry("s12", { result: { status: "error", error: "No Python.", score: null, finalScore: null } }),
      madeUpEntry("s13", { result: { status: "missing", score: 0, finalScore: 0, manual: owed } }),
    ];
    const work = { "work/50% #9": copied, "work/s10": copied, "work/s11": right("scikit_learn.py") };
    small = await write(entries, { unattributed: ["stray.py belongs to nobody."], work });
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(root, { recursive: true });
  });

  test("says everything without JavaScript", async () => {
    const page = await open(small, { javaScriptEnabled: false });
    expect(await names(page)).toEqual(["Zoë Côté s9", "s10", "s11", "s12", "s13"]);
    expect(await texts(page, ".totals dd")).toEqual(["3 of 5", "75%", "66.7%", "1", "1", "1"]);
    expect(await texts(page, ".concern li:visible")).toEqual([
      "stray.py belongs to nobody.",
      "s12 No Python.",
      "s10 Two attempts.",
      "s10 Ran without confinement.",
      "Zoë Côté (s9) Discussion (out of 10).",
    ]);
    expect(await texts(page, ".mistakes li")).toEqual([
      `ridge-penalises-bias 2 66.7% ${EXPLANATIONS["ridge-penalises-bias"]} ridgeFit, mseLoss`,
    ]);
    expect(await texts(page, ".checks .figure")).toEqual(["2 66.7%", "1 33.3%", "1 33.3%"]);
    expect(await texts(page, ".lead summary")).toEqual(["100% Zoë Côté (s9) and s10"]);
    expect(await texts(page, ".replay")).toEqual(
      ["s10", "s11", "s12"].map((id) => `labgrade check work/${id} --seed 5eed`),
    );
    expect(await page.locator("#search").isVisible()).toBe(false);
  });

  test("sorts numbers as numbers, with no mark last either way", async () => {
    const page = await open(small);
    await page.getByRole("button", { name: "Final" }).click();
    expect(await names(page)).toEqual(["s13", "s10", "s11", "Zoë Côté s9", "s12"]);
    await page.getByRole("button", { name: "Final" }).click();
    expect(await names(page)).toEqual(["Zoë Côté s9", "s11", "s10", "s13", "s12"]);
  });

  test("filters by name, by kind and from any figure", async () => {
    const page = await open(small);
    await page.fill("#search", "COTE, zoe");
    expect(await names(page)).toEqual(["Zoë Côté s9"]);
    await page.selectOption("#filter", "late");
    expect(await page.locator("#nobody").isVisible()).toBe(true);
    await page.click(".mistakes a");
    expect(await names(page)).toEqual(["s10", "s11"]);
    await page.getByLabel("1 scored 70–79%").click();
    expect(await names(page)).toEqual(["s11"]);
  });

  test("a student's markup stays text in matches, code and reports", async () => {
    const page = await open(small);
    for (const link of [undefined, "Code", "Report"]) {
      await page.goto(small);
      if (link)
        await Promise.all([
          page.waitForURL(/work/),
          page.getByRole("link", { name: link, exact: true }).first().click(),
        ]);
      expect(await page.locator("body").textContent()).toContain(MARKUP);
      expect(await page.locator("img, body script").count()).toBe(0);
    }
  });

  test("and in names, flags and messages", async () => {
    const failure = { message: MARKUP, location: { file: MARKUP, line: 1 } };
    const entry = madeUpEntry(MARKUP, {
      failed: { ridgeFit: {} },
      student: { name: `\u202e${MARKUP}`, flags: [MARKUP] },
      result: { failure },
    });
    const page = await open(await write([entry], { unattributed: [MARKUP] }));
    expect(await page.locator("img, body script").count()).toBe(0);
    expect(await names(page)).toEqual([`\\u202e${MARKUP} ${MARKUP}`]);
  });

  test("fits a phone, follows dark mode and prints on white", async () => {
    const page = await open(small, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
    const inkRed = async () =>
      Number((await page.evaluate(() => getComputedStyle(document.body).color)).match(/\d+/)[0]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await inkRed()).toBeGreaterThan(200);
    await page.emulateMedia({ media: "print" });
    expect(await inkRed()).toBeLessThan(50);
  });

  test("members of a group are no pair, but somebody outside it is", async () => {
    const member = (id, group) => madeUpEntry(id, { student: { group }, workDir: `work/${id}` });
    const work = Object.fromEntries(["a", "b", "c"].map((id) => [`work/${id}`, right("numpy_inverse.py")]));
    const page = await open(
      await write([member("a", "Team 1"), member("b", "Team 1"), member("c")], { work }),
    );
    expect(await texts(page, ".lead summary")).toEqual(["100% a for Team 1 and c"]);
  });

  test("work that did not load blocks its checks rather than failing them", async () => {
    const unloaded = madeUpEntry("a", {
      failed: { ridgeFit: {} },
      result: { failure: { message: "No code." } },
    });
    const page = await open(
      await write([
        unloaded,
        madeUpEntry("b", { result: { status: "missing", failure: { message: "Nothing came." } } }),
      ]),
    );
    expect(await page.getAttribute(".bar i", "title")).toBe("1 blocked");
    expect(await texts(page, ".concern li")).toEqual(["a No code."]);
    expect(await texts(page, ".pill")).toEqual(["did not load", "missing"]);
  });

  test("says when a mark is owed for a report that was not handed in, and when identical code is set aside", async () => {
    const manual = [{ id: "essay", title: "Essay", points: null, maxPoints: 7.5 }];
    const outDir = mkdtempSync(join(root, "class-"));
    const entries = ["a", "b", "c"].map((id) =>
      madeUpEntry(id, { result: { manual }, workDir: `work/${id}` }),
    );
    const files = [
      { path: "lab.py", text: "def f(a, b):\n    return sum((a - b) ** 2) / len(a) + max(b) * 2\n" },
    ];
    for (const { workDir } of entries)
      await saveWork(outDir, workDir, { submission: { files }, attachments: [] });
    writeFileSync(
      join(outDir, "index.html"),
      renderClassPage({ outDir, lab: LAB, seed: "5eed", unattributed: [], entries }),
    );
    const page = await open(pathToFileURL(join(outDir, "index.html")).href);
    expect((await texts(page, ".owed li"))[0]).toBe("a Essay (out of 7.5). No written report was handed in.");
    expect(await texts(page, ".set-aside a")).toEqual(["3 submissions"]);
  });

  test.each([1280, 390, 360])("Back returns to the same list, at %i px", { tags: "slow" }, async (width) => {
    const entries = Array.from({ length: 400 }, (_, index) =>
      madeUpEntry(`${index % 4 ? "s" : "t"}${index}`, { failed: index % 3 ? { ridgeFit: penalised } : {} }),
    ).map((entry) => ({ ...entry, feedbackPage: "page.html" }));
    const url = await write(entries);
    writeFileSync(new URL("page.html", url), "Feedback");
    const page = await open(url, { viewport: { width, height: 700 } });
    await page.click(".mistakes a");
    await page.fill("#search", "s");
    await page.getByRole("button", { name: "Student" }).dblclick();
    await page.click("#next");
    const view = async () => [
      await names(page),
      await page.textContent("#count"),
      await page.inputValue("#filter"),
      await page.inputValue("#search"),
    ];
    const before = await view();
    expect(before.slice(1)).toEqual(["101–200 of 200", "m0", "s"]);
    await Promise.all([
      page.waitForURL(/page.html/),
      page.getByRole("link", { name: "Feedback" }).first().click(),
    ]);
    await page.goBack();
    expect(await view()).toEqual(before);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });

  test("an empty class has a page", async () => {
    const page = await open(await write([]));
    expect(await texts(page, ".totals dd")).toEqual(["0 of 0", "0", "0"]);
  });

  test("pages 10,000 students, and sorts, finds and prints across pages", { tags: "slow" }, async () => {
    const entries = Array.from({ length: 10_000 }, (_, index) =>
      madeUpEntry(`s${index}`, { failed: index % 40 === 0 ? { ridgeFit: penalised } : {} }),
    );
    const page = await open(await write(entries));
    expect(await page.locator("tbody tr").count()).toBe(100);
    await page.getByRole("button", { name: "Automatic" }).click();
    await page.click("#next");
    expect((await names(page))[0]).toBe("s4000");
    await page.fill("#search", "s9999");
    expect(await names(page)).toEqual(["s9999"]);
    await page.click(".mistakes a");
    expect(await page.textContent("#count")).toBe("1–100 of 250");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await page.locator("tbody tr").count()).toBe(250);
  });
});
