import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { gradeClass } from "../grade/grade-class.ts";
import { Classroom, RIGHT } from "../grade/testing/classroom.ts";
import { exportGradebook } from "../gradebook/export-gradebook.ts";
import { writeTree } from "../intake/testing/trees.ts";
import { launchBrowser, skipBrowserTests } from "../reports/testing/browser.ts";
import { reportPdf } from "./testing/reports.ts";
import { startDesk } from "./testing/server.ts";
import { LAB, POWERS, SCRIPT, SLIP, WORK } from "./testing/work.ts";

const course = mkdtempSync(join(tmpdir(), "labgrade-desk-"));
let browser: Browser;

beforeAll(async () => {
  const ids = ["ada", "bo", "cy", "di", "eli", "fay", "gus", "hal"];
  const roster = ids.map(
    (id) => `${id},${id.toUpperCase()} Example,${id === "gus" ? "" : "2027-01-29T10:00"}\n`,
  );
  writeTree(course, { "lab.json": LAB, "roster.csv": `id,name,submitted\n${roster.join("")}` });
  writeTree(join(course, "class"), WORK);
  for (const id of ["ada", "bo", "cy", "gus"])
    writeFileSync(join(course, "class", id, "report.pdf"), await reportPdf([`Written by ${id}.`], SCRIPT));
  const [out, lab, list] = ["out", "lab.json", "roster.csv"].map((name) => join(course, name));
  await gradeClass(join(course, "class"), { out, lab, roster: list });
  if (!skipBrowserTests) browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(course, { recursive: true });
});

function copyOfCourse() {
  const room = new Classroom({});
  cpSync(course, room.root, { recursive: true });
  return room;
}

async function deskFor(room) {
  const desk = await startDesk(room.path("out"));
  // A killed desk would leave its publisher writing in the folder that the test removes.
  onTestFinished(() => desk.stop());
  return desk;
}

async function sit({ address }, name) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  onTestFinished(() => page.close());
  await page.goto(address);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  return page;
}

const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

async function goTo(page, id) {
  await page.locator(".student", { hasText: `${id} Example` }).click();
  await sees(page, ".marks h2", id);
}

async function fillIn(page, values) {
  for (const [label, value] of Object.entries(values))
    await page.locator("dialog").getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}

async function exported(room) {
  await exportGradebook("canvas", room.path("out"));
  return room.exported();
}

describe.skipIf(skipBrowserTests)("in a browser", () => {
  it("marks reports by keyboard, reprices an item for everyone, and undoes", async () => {
    const room = copyOfCourse();
    const desk = await deskFor(room);
    const page = await sit(desk, "Tess");
    await sees(page.frameLocator("#viewer"), "canvas", "Written by ada.");
    await page.keyboard.type("12n");
    await sees(page.frameLocator("#viewer"), "canvas", "Written by bo.");
    await page.keyboard.type("aToo short.");
    await fillIn(page, { Points: "2,5" });
    await page.keyboard.type("n1np11\n");
    await sees(page, "dialog", "Write a mark from 0 to 10");
    await sees(page, ".report", "No report was handed in.");
    await fillIn(page, { Points: "0" });
    await page.keyboard.type("n02u");
    await sees(page, ".notice", "Undone.");
    await press(page, "Edit item 1");
    await fillIn(page, { Comment: "The plots are missing.", Points: "4" });
    await sees(page, ".item", "−4");
    await page.keyboard.press("h");
    await sees(page, ".marks h2", "Student 5");
    expect(await page.locator("body").innerText()).not.toMatch(/Example|\beli\b/);

    await desk.stop();
    const scores = { ada: 20, bo: 12.5, cy: 11, di: 5, eli: 20, hal: 0 };
    expect(room.finalScores()).toEqual({ ...scores, fay: null, gus: null });
    expect(room.read("out/feedback/ada.html")).toContain("The plots are missing. (−4)");
    expect(await exported(room)).toEqual(scores);
  });

  it("regrades a check, a group and a mended copy, and settles the held marks", {
    tags: "slow",
  }, async () => {
    const room = copyOfCourse();
    room.write(
      "out/marks.csv",
      `id,report\n${["ada", "bo", "cy", "di", "eli", "fay", "gus"].map((id) => `${id},0\n`).join("")}`,
    );
    const page = await sit(await deskFor(room), "Tess");
    await goTo(page, "di");
    await press(page, "Regrade addBiasColumn/values");
    await fillIn(page, { Points: "10", Reason: "The handout allows any constant." });
    await sees(page, ".total", "15 /");

    await page.keyboard.press("g");
    await page.getByRole("region", { name: "addBiasColumn, 2" }).getByText("Comment or give credit").click();
    await fillIn(page, { Comment: "Use ones.", Points: "6" });
    await sees(page, ".group", "Use ones.");
    await page.keyboard.press("g");

    await goTo(page, "eli");
    await page.keyboard.press("s");
    await press(page, "Comment on line 1");
    await fillIn(page, { Comment: "Neat <b>work</b>." });
    await sees(page, ".aside", "Neat <b>work</b>.");
    const slip = page.locator(".line", { hasText: "Featrues" });
    await slip.hover();
    await press(slip, "Mend");
    await fillIn(page, { "The line should read": POWERS.trim(), Deduction: "1", Reason: "A misspelt name." });
    await sees(page, ".total", "14 /");

    await page.keyboard.press("q");
    await press(page, "Pick the file");
    await press(page, "Grade this file");
    await sees(page, ".total", "15 /");
    await page.keyboard.press("n");
    await press(page, "Give the time");
    await fillIn(page, { "Handed in at": "2027-01-30 09:00" });
    await sees(page, ".total", "7.5 /");

    // While the desk runs, and may be writing the reports itself.
    expect(await exported(room)).toEqual({
      ada: 15,
      bo: 11,
      cy: 11,
      di: 15,
      eli: 14,
      fay: 15,
      gus: 7.5,
      hal: 0,
    });
    expect(room.read("out/feedback/di.html")).toMatch(/Nothing to fix.*The handout allows any constant/s);
    expect(room.read("out/feedback/cy.html")).toContain("Use ones.");
    expect(room.read("out/feedback/eli.html")).toMatch(
      /- export const polynomialFeatrues.*misspelt.*Neat &lt;b&gt;/s,
    );
    expect(room.read("out/work/eli/lab.js")).toBe(RIGHT + SLIP);
  });

  it("shares a class between two markers, and loses nothing to a conflict or to kill -9", {
    tags: "slow",
  }, async () => {
    const room = copyOfCourse();
    const desk = await deskFor(room);
    const [tess, uma] = [await sit(desk, "Tess"), await sit(desk, "Uma")];
    await goTo(tess, "cy");
    await goTo(uma, "cy");
    await sees(tess, ".banner", "Uma has this student open too.");
    await uma.keyboard.type("p9");
    await tess.keyboard.type("1");
    await sees(tess, ".total", "12 /");
    await uma.keyboard.press("Enter");
    await sees(tess, ".card.held", 'Tess has "7", and Uma has "9"');
    await uma.keyboard.type("n2");
    await sees(uma, ".total", "14 /");

    await desk.stop("SIGKILL");
    await uma.keyboard.type("1n");
    await sees(uma, ".notice", "Not saved.");
    await sees(uma, ".marks h2", "di");
    expect(await exported(room)).toEqual({ di: 14, hal: 0 });

    const again = await sit(await deskFor(room), "Tess");
    await goTo(again, "cy");
    await press(again, "Keep Uma's");
    await sees(again, ".total", "14 /");
    await press(again, "History");
    await again
      .locator(".sheet li", { hasText: "DI Example" })
      .filter({ hasText: "Uma" })
      .getByText("Undo")
      .click();
    await sees(again, ".sheet .undone", "No labels.");
    expect(await exported(room)).toEqual({ cy: 14, hal: 0 });
  });

  it("shows a student's PDF, page, text, picture and code without running any or asking another host", async () => {
    const desk = await deskFor(copyOfCourse());
    const page = await sit(desk, "Tess");
    const [heard, asked] = [[], []];
    page.on("console", (message) => heard.push(message.text()));
    page.on("request", (made) => asked.push(made.url()));
    await goTo(page, "gus");
    const viewer = page.frameLocator("#viewer");
    await sees(viewer, "canvas", "Written by gus.");
    await viewer.locator("canvas").first().click();
    await page.waitForFunction(() => document.activeElement.tagName !== "IFRAME");
    await page.keyboard.press("r");
    await sees(viewer.frameLocator("iframe"), "h1", "A page");
    await page.keyboard.press("r");
    await sees(viewer, "p", "<img src=x");
    expect([await viewer.locator("math").count(), await viewer.locator("a, img").count()]).toEqual([1, 0]);
    await page.keyboard.press("r");
    await viewer.locator("img").waitFor();
    await page.keyboard.press("s");
    await sees(page, ".tok-comment", "</code><img");
    const place = await viewer.locator("body").evaluate(() => [window.origin, location.href]);
    expect(place).toEqual([
      "null",
      expect.not.stringContaining(new URL(desk.address).searchParams.get("token")),
    ]);
    expect(heard).not.toContain("a student ran");
    expect(await page.title()).toBe("Tiny lab: marking desk");
    const { origin } = new URL(desk.address);
    expect(asked.filter((url) => !url.startsWith(`${origin}/`) && !url.startsWith("blob:"))).toEqual([]);
  });
});

it("answers only its own page, with the token, on loopback", async () => {
  const room = copyOfCourse();
  const { hostname, port, search } = new URL((await deskFor(room)).address);
  const ask = (path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const options = { hostname, port, path, headers, method: body ? "POST" : "GET" };
      request(options, (response) => resolve(response.resume()))
        .on("error", reject)
        .end(body);
    });
  const change = JSON.stringify({
    by: "../x",
    seen: [],
    changes: [{ student: "ada", set: "override", value: 1 }],
  });
  const page = await (await fetch(`http://${hostname}:${port}/${search}`)).text();
  const [assets] = /\/assets\/\w+\//.exec(page);
  const refused = await Promise.all([
    ask("/"),
    ask("/api/class?token=0"),
    ask(`/api/class${search}`, { Host: `desk.example:${port}` }),
    ask(`/api/class${search}`, { Origin: "null" }),
    ask(`/api/changes${search}`, { Origin: "http://localhost:1" }, change),
    ask("/api/changes", {}, change),
    ask(`${assets}../../api/class`),
  ]);
  expect(refused.map(({ statusCode }) => statusCode)).toEqual(refused.map(() => 403));
  expect((await ask(`${assets}..%2flabgrade.js`)).statusCode).toBe(404);
  expect(hostname).toBe("127.0.0.1");
  expect((await ask(`/api/attachment${search}&student=gus&position=1`)).headers).toMatchObject({
    "content-type": "application/octet-stream",
    "content-security-policy": expect.stringMatching(/^sandbox;/),
    "x-content-type-options": "nosniff",
  });
  expect(await exported(room)).toEqual({ hal: 0 });
  expect((await ask(`/api/changes${search}`, {}, change)).statusCode).toBe(200);
  expect((await exported(room)).ada).toBe(1);
});
