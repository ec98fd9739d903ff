import type { Language, SourceFile } from "../intake/submission.ts";
import { isNotebook, languageOfFile } from "../source/language.ts";
import { studentsCells } from "../source/self-check-cells.ts";

/** A stretch of code whose lines count from 1: a file, or one cell of a notebook. */
export interface Listing {
  file: string;
  cell?: number;
  language: Language;
  text: string;
}

/** The code among a submission's files. */
export function listingsOf(files: SourceFile[]): Listing[] {
  return files.flatMap(({ path: file, text }): Listing[] => {
    const language = languageOfFile({ path: file, text });
    if (!language) return [];
    if (!isNotebook(file)) return [{ file, language, text }];
    return studentsCells(text).map(({ cell, source }) => ({ file, cell, language, text: source }));
  });
}

export function titleOf({ file, cell }: Pick<Listing, "file" | "cell">): string {
  return cell === undefined ? file : `${file}, cell ${cell}`;
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
