import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type ClassOptions, openClass } from "../class.ts";
import type { ClassDownload } from "../student.ts";
import { type Tree, writeTree } from "./trees.ts";

/** A folder with these files, which ends with the test. */
export function scratch(tree: Tree = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "labgrade-intake-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeTree(folder, tree);
  return folder;
}

/** A class that is closed with the test. `roster` is the file's text. */
export async function opened(path: string, options: ClassOptions = {}): Promise<ClassDownload> {
  const roster = options.roster && join(scratch({ "roster.csv": options.roster }), "roster.csv");
  const download = await openClass(path, { ...options, roster });
  onTestFinished(() => download.close());
  return download;
}
