import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser as javascript } from "@lezer/javascript";
import { parser as python } from "@lezer/python";
import type { Listing } from "../../similarity/listings.ts";

export type Token = [text: string, classes: string];

const PARSERS = { python, javascript: javascript.configure({ dialect: "ts" }) };
/** Longer code is shown plain, so that the page stays quick. */
const MOST_HIGHLIGHTED = 200_000;

export function highlighted({ language, text }: Listing): Token[][] {
  const code = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  if (code.length > MOST_HIGHLIGHTED) return code.split("\n").map((line) => [[line, ""]]);
  const lines: Token[][] = [[]];
  highlightCode(
    code,
    PARSERS[language].parse(code),
    classHighlighter,
    (piece, classes) => lines.at(-1)?.push([piece, classes]),
    () => lines.push([]),
  );
  return lines;
}
