import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../kit/runtime.ts";
import { filesUnder, readFolder } from "../../lab/folder.ts";
import type { Lab } from "../../lab/lab.ts";
import { LAB_FOLDER } from "./settings.ts";

/** An instructor's lab as it lies in the zip: all that sets its paper, wherever the solution was kept. */
export function travelling(lab: Lab): { lab: Lab; files: Files; sources: string[] } {
  const { folder } = lab;
  if (!folder) return { lab, files: {}, sources: [] };
  const { solution, checks, mistakes, given } = readFolder(folder);
  const code = [
    ...solution.map(({ path, text }) => ({ path: `solution/${path}`, text })),
    ...(checks ? [checks] : []),
    ...mistakes.values(),
  ];
  const right = join(folder.path, "right");
  const entries: Array<[string, string | Buffer]> = [
    ...code.map(({ path, text }): [string, string] => [path, text]),
    ...given.map(({ path, bytes }): [string, Buffer] => [`given/${path}`, Buffer.from(bytes)]),
    ...filesUnder(right).map((path): [string, Buffer] => [`right/${path}`, readFileSync(join(right, path))]),
  ];
  const [first] = solution;
  const moved = first && (folder.solution?.endsWith(first.path) ? `solution/${first.path}` : "solution");
  return {
    lab: { ...lab, folder: { ...folder, path: LAB_FOLDER, file: "lab.json", solution: moved } },
    files: Object.fromEntries(entries.map(([path, content]) => [`${LAB_FOLDER}/${path}`, content])),
    sources: code.map(({ text }) => text),
  };
}
