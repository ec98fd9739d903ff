import { spawnSync } from "node:child_process";
import { win32 } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../errors.ts";
import { onPath } from "../sandbox/python/interpreters.ts";
import { EXIT } from "./run.ts";

const WAKING_MILLISECONDS = 60_000;

/** Leaves out Windows's own folders, where `labgrade` is the one that is already running. */
const SURVEY = [
  `PATH=$(echo "$PATH" | tr : '\\n' | grep -v '^/mnt/[a-z]/' | paste -s -d : -)`,
  "echo",
  'echo "labgrade-path=$PATH"',
  'echo "labgrade-node=$(node --version)"',
  'echo "labgrade-version=$(labgrade --version)"',
].join("; ");

/**
 * Runs this command line with the labgrade inside WSL, and returns its exit code. Undefined where it cannot.
 * `paths` are those of the words that name a file.
 */
export function runInWsl(words: string[], paths: string[]): number | undefined {
  const [wsl] = onPath("wsl");
  if (!wsl) return undefined;
  // Without --exec, a shell would expand the words first.
  const ask = (...command: string[]): string =>
    spawnSync(wsl, ["--exec", ...command], { encoding: "utf8", timeout: WAKING_MILLISECONDS }).stdout ?? "";
  // nvm and conda add to the PATH only in an interactive shell.
  const survey = ask("bash", "-lic", SURVEY);
  const [path, node, version] = ["path", "node", "version"].map(
    (name) => new RegExp(`^labgrade-${name}=(.*)`, "m").exec(survey)?.[1],
  );
  // wsl.exe comes with Windows, even where no Linux is installed.
  if (path === undefined) return undefined;
  const lack = lackOf(node, version);
  process.stderr.write(
    lack
      ? `labgrade: WSL could confine Python, but ${lack}. Run "wsl", and there install what labgrade's README says.\n`
      : "labgrade: Windows cannot confine Python, so this runs in WSL, with the Python and numpy installed there.\n",
  );
  if (lack) return undefined;

  function translate(path: string): string {
    if (!/^([a-z]:|\\)/i.test(path)) return path.replaceAll("\\", "/");
    const inside = ask("wslpath", "-u", win32.resolve(path)).trim();
    if (!inside.startsWith("/")) throw new UsageError(`WSL cannot reach ${path}. Copy it to a local drive.`);
    return inside;
  }
  const translated = words.map((word) => {
    const [, option = "", value] = /^(--[\w-]+=)?(.*)$/s.exec(word) ?? [];
    return paths.includes(value) ? option + translate(value) : word;
  });
  // Ctrl-C reaches the other labgrade too, which decides how to end.
  process.on("SIGINT", () => {});
  const { status } = spawnSync(wsl, ["--exec", "env", `PATH=${path}`, "labgrade", ...translated], {
    stdio: "inherit",
  });
  // WSL's own failures lie outside the range of Linux's codes.
  return status !== null && status >= 0 && status < 256 ? status : EXIT.error;
}

function lackOf(node?: string, version?: string): string | undefined {
  if (!node) return "it has no Node.js";
  if (!version) return `it has no labgrade that runs on its Node.js ${node}`;
  return version === manifest.version ? undefined : `its labgrade is ${version}, not ${manifest.version}`;
}
