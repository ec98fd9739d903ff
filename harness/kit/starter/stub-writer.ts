import type { SyntaxNode } from "@lezer/common";
import type { UnitStatement } from "../../source/code.ts";
import type { Surroundings } from "./surroundings.ts";

/** What a step is, for a stub in another language. */
export interface Synopsis {
  doc: string;
  /** By parameter, as source. */
  defaults: Record<string, string>;
}

/** How one language's code is cut down to its headings. */
export interface StubWriter {
  comment: string;
  /** The statement that raises this message. */
  raising(message: string): string;
  /** Between top-level stubs. */
  gap: string;
  /** The nodes that hold a function's statements. */
  functions: RegExp;
  stub(name: string, statement: UnitStatement, around: Surroundings): string;
  /** Empty for a private method, and for what is not one. */
  member(node: SyntaxNode, source: string, around: Surroundings): string;
  /** An import of only those of its names that are wanted. */
  importOf(text: string, isWanted: (name: string) => boolean): string;
  synopsis(name: string, statement: UnitStatement, around: Surroundings): Synopsis;
}

export const NOT_STARTED = "not started";

export const indented = (text: string, indent: string): string => text.replace(/^(?=.)/gm, indent);

/** Later lines lose the indentation of the line on which `from` lies. */
export function dedented(text: string, source: string, from: number): string {
  const indent = /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", from) + 1))?.[0] ?? "";
  return text.replaceAll(`\n${indent}`, "\n");
}

/** The items of a list such as `a, b as c` whose last word is wanted. */
export const wantedIn = (list: string, isWanted: (name: string) => boolean): string =>
  list
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item && isWanted(item.split(/[\s:]+/).at(-1) ?? ""))
    .join(", ");
