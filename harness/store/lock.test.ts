import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { acquireLock } from "./lock.ts";

const waits = vi.hoisted(() => ({ during: () => {} }));
vi.mock("node:timers/promises", () => ({ setTimeout: async () => waits.during() }));

const FOREIGN_CLAIM = "0123456789ab-41-7-cafe.lock";
let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "labgrade-lock-"));
  waits.during = () => {};
});
afterEach(() => rmSync(folder, { recursive: true }));

it("admits one run at a time", async () => {
  const first = await acquireLock(folder, "out");
  let beat = 0;
  waits.during = () => {
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), ++beat, beat);
  };
  await expect(acquireLock(folder, "out")).rejects.toThrow(`(process ${process.pid}) is using out`);
  first.assertHeld();
  first.release();
  (await acquireLock(folder, "out")).release();
  expect(readdirSync(folder)).toEqual([]);
});

it("is not blocked by a dead run whose process id has been reused", async () => {
  const first = await acquireLock(folder, "out");
  const [machine, pid] = readdirSync(folder)[0].split("-");
  first.release();
  writeFileSync(join(folder, `${machine}-${pid}-1-dead.lock`), "");
  (await acquireLock(folder, "out")).release();
  expect(readdirSync(folder)).toEqual([]);
});

it("yields to another machine while its claim is touched, and takes over when it lies still", async () => {
  writeFileSync(join(folder, FOREIGN_CLAIM), "");
  let beat = 0;
  waits.during = () => utimesSync(join(folder, FOREIGN_CLAIM), ++beat, beat);
  await expect(acquireLock(folder, "out")).rejects.toThrow("process 41");
  waits.during = () => {};
  (await acquireLock(folder, "out")).release();
  expect(readdirSync(folder)).toEqual([]);
});

it("notices that its claim was taken", async () => {
  const lock = await acquireLock(folder, "out");
  rmSync(join(folder, readdirSync(folder)[0]));
  expect(() => lock.assertHeld()).toThrow(/taken over/);
  lock.release();
});
