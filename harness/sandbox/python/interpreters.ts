import { execFile, spawnSync } from "node:child_process";
import { lstatSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { hostEnvironment } from "./environment.ts";

/** In place of an interpreter's name: the best of `interpreters()`. */
export const ANY_PYTHON = "auto";

const PROBE_MILLISECONDS = 60_000;

/** Where a user's Python may be, most deliberate choice first. `.venv` is looked for only in `trustedFolders`. */
export function* interpreters(trustedFolders: string[] = []): Generator<string> {
  const active = [process.env.VIRTUAL_ENV, process.env.CONDA_PREFIX].filter((prefix) => prefix !== undefined);
  yield* new Set([
    ...active.filter(isAbsolute).flatMap(interpreterIn),
    ...trustedFolders.flatMap(venvIn),
    ...["python3", "python"].flatMap(onPath),
  ]);
  for (const launcher of onPath("py").slice(0, 1)) {
    const path = ask(launcher, ["-3", "-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"]).trim();
    if (path) yield path;
  }
}

/** It is simply started, so that only its failure costs a search. */
export function likeliestPython(named: string): string | undefined {
  return named === ANY_PYTHON ? interpreters().next().value : named;
}

/** The interpreter of the folder's `.venv`, if it has one. */
export function venvIn(folder: string): string[] {
  return interpreterIn(resolve(folder, ".venv"));
}

function interpreterIn(prefix: string): string[] {
  const places = process.platform === "win32" ? ["Scripts/python.exe", "python.exe"] : ["bin/python"];
  return places.map((place) => join(prefix, place)).filter(isPresent);
}

/** Left to itself, Windows would look in the working folder first, and that may be a student's. */
export function onPath(name: string): string[] {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, file)).filter(isPresent);
}

/** The Microsoft Store's programs are links that cannot be followed. */
function isPresent(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

const asking = () =>
  ({ env: hostEnvironment(), encoding: "utf8", timeout: PROBE_MILLISECONDS, windowsHide: true }) as const;

/** What it prints, or nothing if it fails, as the Store's alias does where no Python is behind it. */
export function ask(interpreter: string, args: string[]): string {
  const { status, stdout } = spawnSync(interpreter, args, asking());
  return status === 0 ? stdout : "";
}

export function askMeanwhile(interpreter: string, args: string[]): Promise<string> {
  return new Promise<string>((resolve) => {
    execFile(interpreter, args, asking(), (error, stdout) => resolve(error ? "" : stdout));
  }).catch(() => "");
}
