import { renameSync, rmSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { Classroom, RIGHT, WRONG } from "../grade/testing/classroom.ts";

function watching(room, path) {
  const { child, exit } = room.start("check", path, "--lab", "lab.json", "--watch", "--format", "json");
  onTestFinished(async () => {
    child.kill("SIGINT");
    await exit;
  });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (text) => {
      seen[name] += text;
    });
  }
  const until = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 5 });
  const scores = () => [...seen.stdout.matchAll(/"score": (\d+)/g)].map(([, score]) => Number(score));
  return { seen, until, shows: (score) => until(() => expect(scores().at(-1)).toBe(score)) };
}

it("follows a file through atomic saves, a deletion and a sibling's change", async () => {
  const room = new Classroom({ "lab.js": WRONG, "lib/bias.js": RIGHT });
  const { seen, until, shows } = watching(room, "class/lab.js");
  await shows(0);
  for (const [source, score] of [
    [RIGHT, 10],
    [WRONG, 0],
  ]) {
    room.write("class/lab.js~", source);
    renameSync(room.path("class/lab.js~"), room.path("class/lab.js"));
    await shows(score);
  }
  rmSync(room.path("class/lab.js"));
  await until(() => expect(seen.stderr).toContain("does not exist"));
  room.write("class/lab.js", 'export { addBiasColumn } from "./lib/bias.js";');
  await shows(10);
  room.write("class/lib/bias.js", WRONG);
  await shows(0);
});

it("ends on the last of several saves, even those made during a run", async () => {
  const room = new Classroom({ "lab.js": WRONG });
  const { shows } = watching(room, "class");
  await shows(0);
  room.write("class/lab.js", `for (const end = Date.now() + 600; Date.now() < end; );\n${WRONG}`);
  await new Promise((resolve) => setTimeout(resolve, 300));
  room.write("class/lab.js", "");
  room.write("class/lab.js", RIGHT);
  await shows(10);
});
