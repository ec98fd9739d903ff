import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { assetPath } from "../../assets.ts";
import { GraderError, messageOf } from "../../errors.ts";
import type { Exit, Launcher } from "../launcher.ts";
import { LIMITS } from "../limits.ts";
import { type Code, LIBRARIES, STUCK_EXIT_CODE } from "./code.ts";
import { compileProgram } from "./compile.ts";
import { findDeno, spawnDeno } from "./deno.ts";
import { startReaper } from "./reaper.ts";

export async function createJavaScriptLauncher(): Promise<Launcher> {
  const binary = findDeno();
  const libraries = LIBRARIES.map((name) => [name, readLibrary(name)]);
  const reaper = await startReaper();
  return {
    async prepare(program) {
      const files = await compileProgram(program);
      const mentioned = libraries.filter(([name]) => program.files.some(({ text }) => text.includes(name)));
      const code: Code = { entries: program.entries, files, libraries: Object.fromEntries(mentioned) };
      return { code };
    },
    async start() {
      const deno = spawnDeno(binary, assetPath("dist/sandbox/host.js"));
      if (deno.pid === undefined) {
        const [error] = await once(deno, "error");
        throw new GraderError(`Deno did not start: ${messageOf(error)}`);
      }
      const exited = exitOf(deno);
      reaper?.watch(deno.pid, exited);
      return {
        pid: deno.pid,
        input: deno.stdin,
        output: deno.stdout,
        kill: () => deno.kill("SIGKILL"),
        exited,
      };
    },
    async close() {
      reaper?.close();
    },
  };
}

function readLibrary(name: string): string {
  try {
    return readFileSync(assetPath(`dist/sandbox/${name}.js`), "utf8");
  } catch (error) {
    throw new GraderError(`The sandbox has not been built. Run "npm run build". (${messageOf(error)})`);
  }
}

function exitOf(deno: ChildProcessWithoutNullStreams): Promise<Exit> {
  let diagnostics = "";
  deno.stderr.setEncoding("utf8").on("data", (text: string) => {
    diagnostics = (diagnostics + text).slice(0, LIMITS.messageCharacters);
  });
  return new Promise((resolve) => {
    deno.once("close", (code, signal) => {
      const outOfMemory = /out of memory|invalid (array|table) (length|size)|invalid size/i.test(diagnostics);
      resolve({ outOfMemory, reason: describeExit(code, signal), diagnostics });
    });
  });
}

function describeExit(code: number | null, signal: string | null): string {
  if (code === STUCK_EXIT_CODE) return "it awaited a promise that never settles";
  return signal ? `signal ${signal}` : `exit code ${code}`;
}
