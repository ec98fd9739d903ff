import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { assetPath } from "../harness/assets.ts";

it("exports a right number or none for every kind of awkward work", { tags: "slow" }, () => {
  const args = ["--import", "tsx", assetPath("bench/marks.ts"), "27", "--layout", "canvas"];
  expect(String(execFileSync(process.execPath, args))).toMatch(/^canvas.*: \d\d right.*a move, \d\d right/);
});
