import { posix } from "node:path";
import { languageOf } from "../../source/language.ts";
import type { Program } from "../submission.ts";
import { decodeText } from "../text.ts";

type Given = Array<{ path: string; bytes: Uint8Array }>;

const isModule = (path: string): boolean => languageOf(path) !== undefined && !/\.ipynb$/i.test(path);

export const givenModules = (given: Given): string[] => given.map(({ path }) => path).filter(isModule);

const normalised = (text: string): string => text.replaceAll("\r\n", "\n").trimEnd();

/** The course's modules lie beside the entry, and take the place of any copy. `replaced` are the copies that differed. */
export function withGivenModules(program: Program, given: Given): { program: Program; replaced: string[] } {
  const files = new Map(program.files.map((file) => [file.path, file]));
  const replaced: string[] = [];
  for (const { path, bytes } of given) {
    // JavaScript imports JSON, where Python opens it.
    if (!isModule(path) && !(program.language === "javascript" && path.endsWith(".json"))) continue;
    const text = decodeText(bytes);
    const copies = program.files.filter((file) => `/${file.path}`.endsWith(`/${path}`));
    replaced.push(
      ...copies.filter((copy) => normalised(copy.text) !== normalised(text)).map((copy) => copy.path),
    );
    const places = [posix.join(posix.dirname(program.entries[0]), path), ...copies.map((copy) => copy.path)];
    for (const place of places) files.set(place, { path: place, text });
  }
  return { program: { ...program, files: [...files.values()] }, replaced };
}
