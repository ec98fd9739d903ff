import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { assetPath } from "../assets.ts";

/** Contents by path, with forward slashes. */
export type Files = Record<string, string | Buffer>;

/** The programs that the build bundles once more, each by itself, to run away from this package. */
export type Standalone = "kit" | "autograder";

export function standaloneFolder(program: string): string {
  return `dist/standalone/${program}`;
}

export function assetFile(path: string): Files {
  return { [path]: readFileSync(assetPath(path)) };
}

/** The files under one of this package's folders, placed under `target`. */
export function assetFiles(folder: string, target = folder): Files {
  const paths = readdirSync(assetPath(folder), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !path.includes("__pycache__") && statSync(assetPath(`${folder}/${path}`)).isFile());
  return Object.fromEntries(
    paths.sort().map((path) => [posix.join(target, path), readFileSync(assetPath(`${folder}/${path}`))]),
  );
}

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** A program with its sandboxes, laid out as this package is, so that `assetPath` works in the copy. */
export function runtimeFiles(program: Standalone): Files {
  return {
    ...assetFile("LICENSE"),
    ...assetFiles(standaloneFolder(program), "dist"),
    ...assetFiles("dist/sandbox"),
    ...assetFiles("harness/sandbox/python/host"),
  };
}

export function jsonFile(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function zipOf(files: Files, optionsFor: (path: string) => { mode: number }): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), path, optionsFor(path));
  zip.end();
  return buffer(zip.outputStream);
}
