import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { assetPath } from "../../assets.ts";
import { findDeno } from "../../sandbox/javascript/deno.ts";

export interface KernelCell {
  source: string;
  /** As JupyterLab sends them. */
  id?: string;
  deleted?: string[];
  /** In seconds. */
  interruptAfter?: number;
}

export interface Shown {
  text: string;
  html: string;
  error: string;
  seconds: number;
}

export const pythonPath = (python = "python3"): string =>
  execFileSync(python, ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" });

/** With Deno on the PATH, and no Node. */
export const studentsEnvironment = (): NodeJS.ProcessEnv => ({ ...process.env, PATH: dirname(findDeno()) });

export function runInKernel(cwd: string, cells: KernelCell[], python = pythonPath()): Shown[] {
  const output = execFileSync(python, [assetPath("harness/kit/testing/kernel.py")], {
    cwd,
    env: studentsEnvironment(),
    input: JSON.stringify(cells),
    encoding: "utf8",
    maxBuffer: 2 ** 27,
    stdio: "pipe",
  });
  return JSON.parse(output);
}

/** A notebook's code cells, each under its own id. */
export function codeCellsOf(notebook: string): KernelCell[] {
  const cells: Array<{ cell_type: string; id: string; source: string[] }> = JSON.parse(notebook).cells;
  return cells.flatMap(({ cell_type, id, source }) =>
    cell_type === "code" ? { id, source: source.join("") } : [],
  );
}
