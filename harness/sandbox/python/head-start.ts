import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type HostOptions, HostProcess } from "./host-process.ts";
import { likeliestPython } from "./interpreters.ts";
import { librariesImportedBy, SLOW_LIBRARIES } from "./libraries.ts";

const MOST_FILES = 20;
const MOST_BYTES = 2 ** 20;

let waiting: { host: HostProcess; python: string; libraries: string[] } | undefined;

/**
 * If `path` looks like Python work, a host loads its libraries while we read the lab. That is only a guess,
 * which decides nothing. Returns what ends the host, should nobody have taken it.
 */
export function startPythonAhead(path: string, named: string): () => void {
  const files = glanceAt(path);
  const python = files.length > 0 ? likeliestPython(named) : undefined;
  if (python !== undefined) {
    const ahead = librariesImportedBy({ files }, SLOW_LIBRARIES);
    const libraries = ahead.filter((name) => SLOW_LIBRARIES.includes(name));
    waiting = { host: new HostProcess(python, ahead), python, libraries };
  }
  return dismiss;
}

/** The host that was started ahead, unless it has loaded what the lab does not allow, or else a new one. */
export function hostFor({ python, allowedImports }: HostOptions): HostProcess {
  if (waiting?.python !== python || !waiting.libraries.every((name) => allowedImports.includes(name)))
    dismiss();
  const host = waiting?.host ?? new HostProcess(python);
  waiting = undefined;
  return host;
}

function dismiss(): void {
  waiting?.host.end();
  waiting = undefined;
}

function glanceAt(path: string): Array<{ path: string; text: string }> {
  try {
    const paths = statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path];
    return paths
      .filter((path) => /\.(py|ipynb)$/i.test(path) && statSync(path).isFile())
      .slice(0, MOST_FILES)
      .map((path) => ({ path, text: statSync(path).size > MOST_BYTES ? "" : readFileSync(path, "utf8") }));
  } catch {
    // Reading the work in earnest will say what is wrong with it.
    return [];
  }
}
