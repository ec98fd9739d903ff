import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { scratch } from "../testing/scratch.ts";
import { contentsOf, diskFolder } from "./items.ts";

// As on OneDrive, where every entry is a reparse point.
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const asLink = ({ name }) => ({ name, isSymbolicLink: () => true });
  return { ...real, readdir: async (...args) => (await real.readdir(...args)).map(asLink) };
});

it("takes for a link only what is one, whatever the folder's listing says", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "a"));
  writeFileSync(join(folder, "b.py"), "");
  symlinkSync("b.py", join(folder, "c.py"));
  const items = await contentsOf(diskFolder(folder, "work"));
  expect(items.map(({ kind }) => kind)).toEqual(["folder", "file", "link"]);
});
