import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { GraderError } from "../../errors.ts";
import { LIMITS } from "../limits.ts";

/** A backstop, where the watchdog's readings are far apart. It normally acts first, which spares a core dump. */
const HEAP_MEBIBYTES = (1.25 * LIMITS.memoryBytes) / 2 ** 20;

const V8_FLAGS = [
  `--max-old-space-size=${HEAP_MEBIBYTES}`,
  // Without eval, the only import() that a program can make is one that we have rewritten.
  "--disallow-code-generation-from-strings",
  "--random-seed=1",
  // Helper threads cost about a fifth of a submission's CPU time.
  "--single-threaded",
  // A nursery that fits in the cache is quicker to fill, and grows when much survives.
  "--min-semi-space-size=1",
  // Most runs end before the top compiler would pay for itself. A slow solution still reaches it.
  "--invocation-count-for-turbofan=120000",
];

const FLAGS = [
  "--no-prompt",
  "--no-config",
  "--no-lock",
  "--no-remote",
  "--no-npm",
  "--no-code-cache",
  "--deny-import",
  `--v8-flags=${V8_FLAGS.join(",")}`,
];

/** The binary in Deno's platform package, which is there even when install scripts are off. */
export function findDeno(): string {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    const fromDeno = createRequire(createRequire(import.meta.url).resolve("deno/package.json"));
    return join(
      dirname(fromDeno.resolve(`${name}/package.json`)),
      platform === "win32" ? "deno.exe" : "deno",
    );
  } catch {
    throw new GraderError(
      `JavaScript is graded in Deno, but the package ${name} is missing. Run "npm install", without --omit=optional.`,
    );
  }
}

/** Runs a script with no permissions and none of our environment. */
export function spawnDeno(binary: string, script: string): ChildProcessWithoutNullStreams {
  const cwd = dirname(script);
  const env = {
    // Deno's web storage needs no permission. With a file for its folder, it has nowhere to write.
    DENO_DIR: script,
    // Otherwise it reads the user's .npmrc, tokens and all, and will not start if it cannot.
    HOME: cwd,
    USERPROFILE: cwd,
    // Each row of a Matrix is allocated by itself, and glibc's fast bins are slow when thousands are freed at once.
    GLIBC_TUNABLES: "glibc.malloc.mxfast=0",
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    DENO_NO_PACKAGE_JSON: "1",
  };
  // Ctrl-C is for us alone, or it would look like the student's crash. On Windows, detaching leaves our job.
  const detached = process.platform !== "win32";
  return spawn(binary, ["run", ...FLAGS, script], { env, detached, cwd, windowsHide: true });
}
