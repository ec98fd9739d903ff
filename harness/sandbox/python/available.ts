import { spawnSync } from "node:child_process";
import { notOn } from "../../testing/systems.ts";

/**
 * For tests: whether `python3` lacks numpy or one of these libraries, as in `describe.skipIf(lacksPython())`.
 * Says what is skipped. Under CI, where nothing may be skipped, it throws instead.
 */
export function lacksPython(...libraries: string[]): boolean {
  if (notOn("win32", "it expects Python to be confined")) return true;
  const needed = ["numpy", ...libraries];
  const probe = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))";
  if (spawnSync("python3", ["-c", probe, ...needed]).status === 0) return false;
  const reason = `python3 with ${needed.join(", ")} is not on the PATH`;
  if (process.env.CI === "true") throw new Error(reason);
  process.stderr.write(`Skipping Python tests: ${reason}.\n`);
  return true;
}
