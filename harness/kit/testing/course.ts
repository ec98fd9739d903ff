import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { assetPath } from "../../assets.ts";
import { Classroom, type Exit } from "../../grade/testing/classroom.ts";
import type { Lab } from "../../lab/lab.ts";
import { loadLab } from "../../lab/load.ts";
import { publicPaper } from "../../paper/built-in.ts";
import type { Versions } from "../../sandbox/python/versions.ts";
import { skipOn } from "../../testing/systems.ts";
import type { KitLanguage } from "../dialects.ts";
import { kitFiles } from "../kit-files.ts";
import { record } from "../record.ts";
import { writeKit } from "../write-kit.ts";

/** For `skipIf`. CI skips nothing: there, a missing tool fails its test. */
export function lacks(command: string, ...args: string[]): boolean {
  const skip = process.env.CI !== "true" && spawnSync(command, args).status !== 0;
  if (skip) console.warn(`Skipping the tests that need: ${[command, ...args].join(" ")}`);
  return skip;
}

/** The first code block in a language under a heading of docs/ci.md, so that the examples are what is tested. */
export function documented(heading: string, language: string): string {
  const section = readFileSync(assetPath("docs/ci.md"), "utf8").split(`\n## ${heading}\n`)[1];
  return section.split(`\`\`\`${language}\n`)[1].split("```")[0];
}

/** Without setting a paper or asking Python for its versions. */
export function writeBuiltInKit(
  folder: string,
  lab: Lab,
  language: KitLanguage,
  versions: Versions = {},
): string[] {
  return writeKit(
    folder,
    lab,
    language,
    kitFiles(record(lab, publicPaper(lab.checks), language, versions), lab),
  );
}

/** A scratch folder for kits and platforms. It borrows this package's node_modules in place of an install. */
export class Course extends Classroom {
  constructor() {
    super({});
  }

  install(folder: string): void {
    symlinkSync(assetPath("node_modules"), this.path(`${folder}/node_modules`), "junction");
  }

  kit(folder: string, language: KitLanguage, lab = this.path("lab.json")): void {
    writeBuiltInKit(this.path(folder), loadLab(lab), language);
    if (language !== "py") this.install(folder);
  }

  /** Puts a shell script first on the PATH of `exec`. */
  command(name: string, script: string): void {
    skipOn("win32", "it needs a POSIX shell");
    this.write(`bin/${name}`, `#!/bin/sh\n${script}\n`);
    chmodSync(this.path(`bin/${name}`), 0o755);
  }

  /** GitHub's variables are left out, so that a test run by CI never writes to that CI's own files. */
  exec(folder: string, [command, ...args]: string[], variables: Record<string, string> = {}): Exit {
    if (/^(ba)?sh$|^(\.|node_modules)\//.test(command)) skipOn("win32", "it needs a POSIX shell");
    if (/(setup\.sh|run_autograder)$/.test(command)) skipOn(["darwin", "win32"], "Gradescope runs on Linux");
    const inherited = Object.entries(process.env).filter(([name]) => !/^(GITHUB_|VITEST)/.test(name));
    const PATH = `${this.path("bin")}${delimiter}${process.env.PATH}`;
    const env = { ...Object.fromEntries(inherited), PATH, COURSE: this.root, ...variables };
    const run = spawnSync(command, args, { cwd: this.path(folder), env, encoding: "utf8" });
    if (run.error) throw run.error;
    return { code: run.status, stdout: run.stdout, stderr: run.stderr };
  }

  selfCheck(folder: string, ...args: string[]): Exit {
    return this.exec(folder, [process.execPath, ".labgrade/dist/check.js", ...args]);
  }

  /** The contents of every file under a folder that has had no install. */
  contents(folder: string): Record<string, string> {
    const paths = readdirSync(this.path(folder), { recursive: true, encoding: "utf8" });
    const files = paths.filter((path) => statSync(this.path(`${folder}/${path}`)).isFile());
    return Object.fromEntries(files.map((path) => [path, this.read(`${folder}/${path}`)]));
  }
}
