import { type ChildProcess, spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { assetPath } from "../../assets.ts";
import type { Result } from "../../scoring/result.ts";
import { parseTable } from "../../tables/csv.ts";

export const RIGHT = "export const addBiasColumn = (X) => X.map((row) => [1, ...row]);\n";
export const WRONG = "export const addBiasColumn = (X) => X.map((row) => [...row, 1]);\n";

/** A lab of one step, worth `points`. */
export function labFile(points = 10, fields: object = {}): string {
  return JSON.stringify({
    name: "tiny",
    title: "Tiny lab",
    steps: { addBiasColumn: { values: points } },
    ...fields,
  });
}

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A scratch folder with a lab in `lab.json` and submissions under `class/`. It ends with the test. */
export class Classroom {
  readonly root = mkdtempSync(join(tmpdir(), "labgrade-batch-"));

  constructor(submissions: Record<string, string>) {
    onTestFinished(() => rmSync(this.root, { recursive: true }));
    this.write("lab.json", labFile());
    for (const [name, source] of Object.entries(submissions)) this.write(`class/${name}`, source);
  }

  path(file: string): string {
    return join(this.root, file);
  }

  write(file: string, content: string): void {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), content);
  }

  bytes(file: string): Buffer {
    return readFileSync(this.path(file));
  }

  read(file: string): string {
    return readFileSync(this.path(file), "utf8");
  }

  results(out = "out"): Result[] {
    return JSON.parse(this.read(`${out}/results.json`)).submissions;
  }

  finalScores(out = "out"): Record<string, number | null> {
    return Object.fromEntries(this.results(out).map(({ id, finalScore }) => [id, finalScore]));
  }

  /** The reasons of each student who is held. */
  holds(out = "out"): Record<string, string> {
    return Object.fromEntries(
      this.results(out).flatMap(({ id, held }) => (held?.length ? [[id, held.join(" ")]] : [])),
    );
  }

  /** The marks in a Canvas gradebook file, by whichever id it gives. */
  exported(out = "out"): Record<string, number | null> {
    const file = this.path(`${out}/export/canvas-grades.csv`);
    const rows = existsSync(file) ? parseTable(readFileSync(file)).slice(2) : [];
    return Object.fromEntries(
      rows.map((row) => [row.slice(1).find(Boolean), row[5] === "" ? null : Number(row[5])]),
    );
  }

  /** Everything that people read, by file name. */
  reports(out: string): Record<string, string> {
    const pages = readdirSync(this.path(`${out}/feedback`)).map((name) => `feedback/${name}`);
    const files = ["results.json", "grades.csv", "index.html", ...pages];
    return Object.fromEntries(files.map((file) => [file, this.read(`${out}/${file}`)]));
  }

  /** Starts the built command in this folder, in a process group of its own. */
  start(...args: string[]): { child: ChildProcess; exit: Promise<Exit> } {
    const child = spawn(process.execPath, [assetPath("dist/labgrade.js"), ...args], {
      cwd: this.root,
      detached: true,
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
      });
    }
    return {
      child,
      exit: new Promise((resolve) => child.once("close", (code) => resolve({ code, ...output }))),
    };
  }

  run(...args: string[]): Promise<Exit> {
    return this.start(...args).exit;
  }
}
