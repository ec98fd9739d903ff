import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, watch } from "node:fs";
import seedrandom from "seedrandom";
import { describe, expect, it } from "vitest";
import { Classroom, RIGHT, WRONG } from "../grade/testing/classroom.ts";
import { skipOn } from "../testing/systems.ts";

const CLASS = {
  "ada.js": RIGHT,
  "bo's $(x).js": WRONG,
  "cy.js": RIGHT,
  "dee.js": "export function addBiasColumn(X {",
};
const MARKS = { ada: 10, "bo's $(x)": null, cy: 10, dee: null };
const LOOP = "export function addBiasColumn() { for (;;); }\n";
const command = (out, ...more) => [
  "grade",
  "class",
  "--lab",
  "lab.json",
  "--seed",
  "s3cret",
  "--out",
  out,
  ...more,
];

describe("labgrade grade", () => {
  it("gives the same reports with one job, two jobs or two shards, and a command that replays a failure", {
    tags: "slow",
  }, async () => {
    skipOn("win32", "it needs a POSIX shell");
    const room = new Classroom(CLASS);
    const first = await room.run(...command("one", "--jobs", "1"));
    expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("Grading 4/4\n") });
    expect(first.stdout).toMatch(
      /4 graded.*2 held.*Needs a person:.*dee: Held. The work could not be run.*one.index\.html/s,
    );
    expect(room.finalScores("one")).toEqual(MARKS);

    await room.run(...command("two", "--jobs", "2"));
    expect(room.reports("two")).toEqual(room.reports("one"));
    for (const index of [1, 2]) await room.run(...command(`shard-${index}`, "--shard", `${index}/2`));
    expect(await room.run("merge", "shard-2", "shard-1", "--out", "merged")).toMatchObject({ code: 0 });
    expect(room.reports("merged")).toEqual(room.reports("one"));

    const failed = room.results("one")[1];
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${failed.replay}`], { encoding: "utf8" });
    const replayed = await room.run(...words.trimEnd().split("\n").slice(1), "--format", "json");
    expect(JSON.parse(replayed.stdout).checks).toEqual(failed.checks);
  });

  it("gives the same reports after being killed at random points", { tags: "slow" }, async () => {
    const room = new Classroom(CLASS);
    await room.run(...command("whole"));
    const folders = ["", "labgrade-store", "labgrade-store/students", "feedback", "work"].map((name) =>
      room.path(`killed/${name}`),
    );
    for (const folder of folders) mkdirSync(folder, { recursive: true });
    const random = seedrandom("kill");
    for (let round = 0; round < 4; round++) {
      const { child, exit } = room.start(...command("killed"));
      // Counting changes to the disk spreads the kills over the run, however fast the machine.
      let changesLeft = 2 + Math.floor(random() * 14);
      const watchers = folders.map((folder) =>
        watch(folder, () => --changesLeft === 0 && child.kill("SIGKILL")),
      );
      const { code } = await exit;
      for (const watcher of watchers) watcher.close();
      if (round === 0) expect(code).toBeNull();
    }
    expect(await room.run(...command("killed"))).toMatchObject({ code: 0 });
    expect(room.reports("killed")).toEqual(room.reports("whole"));
    expect(readdirSync(folders[1]).filter((name) => name.endsWith(".lock"))).toEqual([]);
  });

  it("refuses a second run, takes Ctrl-C for nobody's fault, and grades past an endless loop", {
    tags: "slow",
  }, async () => {
    skipOn("win32", "it needs signals");
    const room = new Classroom({ "ada.js": RIGHT, "bo.js": LOOP, "cy.js": RIGHT });
    const { child, exit } = room.start(...command("out", "--jobs", "1"));
    for (let log = ""; !log.includes("1/3"); ) log += await once(child.stderr, "data");
    process.kill(-child.pid, "SIGSTOP");
    const second = await room.run(...command("out"));
    process.kill(-child.pid, "SIGINT");
    process.kill(-child.pid, "SIGCONT");
    expect(await exit).toMatchObject({ code: 130, stderr: expect.stringContaining("Interrupted") });
    expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining("Another labgrade run") });
    expect(readdirSync(room.path("out/labgrade-store/students"))).toEqual(["ada.json"]);

    expect(await room.run(...command("out"))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("1 unchanged"),
    });
    expect(room.finalScores()).toEqual({ ada: 10, bo: null, cy: 10 });
    expect(room.results()[1].checks[0].message).toMatch(/time|second/i);
  });

  it("holds a mark when Python has gone, grades the rest, and exits 2", async () => {
    const room = new Classroom({ "ada/lab.js": RIGHT });
    await room.run(...command("out"));
    room.write("later/ada/lab.py", "def add_bias_column(X):\n    return X\n");
    room.write("later/bo.py", "def add_bias_column(X):\n    return X\n");
    room.write("later/cy.js", RIGHT);
    const rerun = await room.run(...command("out", "--python", "./no-python").with(1, "later"));
    expect(rerun).toMatchObject({ code: 2, stdout: expect.stringContaining("2 grader errors") });
    expect(room.finalScores()).toEqual({ ada: null, bo: null, cy: 10 });
  });

  it.each([
    ["--jobs", "0"],
    ["--shard", "3/2"],
  ])("refuses %s %s", async (option, value) => {
    const { code, stderr } = await new Classroom(CLASS).run(...command("out", option, value));
    expect([code, stderr]).toEqual([2, expect.stringContaining(`'${value}' is invalid. It takes`)]);
  });
});
