import type { SyntaxNode } from "@lezer/common";
import type { Value } from "../values/shape.ts";
import { itemsOf, textOf } from "./tree.ts";

export interface SourceParameter {
  /** A pattern, such as `{X, y}`, has none. */
  name?: string;
  isOptional: boolean;
  isKeyword: boolean;
  annotation: string;
  /** Its default, as the code writes it. */
  written?: string;
  /** Its default, where that is a plain number, text, boolean or None. */
  byDefault?: Value;
}

/** A function, or a class with the parameters of its constructor. */
export interface Callable {
  isClass: boolean;
  parameters: SourceParameter[];
}

/** One top-level statement of an instructor's code. */
export interface Statement {
  node: SyntaxNode;
  from: number;
  to: number;
  /** The global names that it sets. */
  binds: string[];
  /** The global names that it may read. */
  uses: string[];
  /** Those of `binds` that are plainly functions or classes. */
  callables: Map<string, Callable>;
  /** The module, when it is an import. */
  imports?: string;
  /** It must stay for any other to mean the same, as `from x import *` must. */
  isAmbient?: boolean;
  /** The name that it starts with, when it calls or changes something and sets no name: `TABLE` in `TABLE.sort()`. */
  actsOn?: string;
}

const WORDS: Record<string, Value> = {
  True: true,
  true: true,
  False: false,
  false: false,
  None: null,
  null: null,
};

function literalIn(text: string): Value | undefined {
  if (Object.hasOwn(WORDS, text)) return WORDS[text];
  const number = /^-?[\d.]/.test(text) ? Number(text.replaceAll("_", "")) : Number.NaN;
  if (Number.isInteger(number) && /[.e]/i.test(text)) return { $: "float", data: number };
  return Number.isFinite(number) ? number : /^(["'])([^"'\\]*)\1$/.exec(text)?.[2];
}

/** In either language, without those that gather the rest. */
export function parametersIn(list: SyntaxNode | null | undefined, source: string): SourceParameter[] {
  const items = itemsOf(list);
  const star = items.findIndex(([first]) => first.name === "*");
  return items.flatMap((item, i) => {
    const part = (kind: RegExp): SyntaxNode | undefined => item.find(({ name }) => kind.test(name));
    const [target, equals] = [part(/^Variable(Name|Definition)$|Pattern$/), part(/^(AssignOp|Equals)$/)];
    if (!target || /^(\*\*?|Spread)$/.test(item[0].name)) return [];
    const written = equals && source.slice(equals.to, item.at(-1)?.to).trim();
    return {
      name: target.name.endsWith("Pattern") ? undefined : textOf(target, source),
      isOptional: Boolean(equals ?? part(/^Optional$/)),
      isKeyword: star >= 0 && i > star,
      annotation: textOf(part(/^Type(Def|Annotation)$/), source).replace(/^:\s*/, ""),
      written,
      byDefault: literalIn(written ?? ""),
    };
  });
}
