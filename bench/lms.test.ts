import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { assetPath } from "../harness/assets.ts";

it("takes a small class from its zip to each LMS's gradebook through the command", { tags: "slow" }, () => {
  const layouts = ["canvas", "moodle", "brightspace", "blackboard"];
  const args = ["12", "--no-python", ...layouts.flatMap((layout) => ["--layout", layout])];
  const output = execFileSync(process.execPath, ["--import", "tsx", assetPath("bench/lms.ts"), ...args]);
  expect(String(output).match(/^\w+(?=.*: \d+ rows right)/gm)).toEqual(layouts);
});
