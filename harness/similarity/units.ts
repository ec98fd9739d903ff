import type { Language } from "../intake/submission.ts";
import { type Lexeme, lexemesOf } from "./lexemes.ts";
import type { Listing } from "./listings.ts";

/** A function, or the code between two. No match crosses units, so their order does not matter. */
export interface Unit {
  listing: Listing;
  /** Where the unit starts in the listing, signature included. */
  offset: number;
  /** What is left of the code once everything that is easy to change has gone. */
  tokens: string[];
  /** Where each token starts in the listing. */
  offsets: number[];
}

/** Longer listings are libraries or data, and only their start is compared. */
const MAX_CHARACTERS = 100_000;

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Names that renaming cannot touch. So are those after a dot, such as `solve` in `np.linalg.solve`. */
const FIXED_NAMES: Record<Language, Set<string>> = {
  javascript: words(`break case catch continue do else false for if in instanceof new null of return switch
    this throw true try typeof undefined while yield Array Float64Array Infinity Map Math Number Object Set`),
  python: words(`and assert break continue elif else except False for if in is lambda None not or raise return
    True try while with yield abs dict enumerate len list max min range sorted sum tuple zip`),
};

/** What formatters and type annotations add or remove. */
const DECORATION: Record<Language, Set<string>> = {
  javascript: words("; , : ) ] { } any as async await boolean const export let number readonly string var"),
  python: words("; , : ) ] { } bool float int NDArray"),
};

const DEFINITIONS: Record<Language, Set<string>> = {
  javascript: words("function"),
  python: words("class def"),
};
const DECLARATIONS = words("class const import interface let type var");

export function unitsOf(listing: Listing): Unit[] {
  const { language, text } = listing;
  const lexemes = lexemesOf(language, text.slice(0, MAX_CHARACTERS));
  const starts = language === "python" ? pythonStarts(lexemes, text) : javascriptStarts(lexemes);
  return [...new Set([0, ...starts])]
    .map((start, index, all) => lexemes.slice(start, all[index + 1]))
    .filter((part) => part.length > 0)
    .map((part) => ({
      listing,
      offset: part[0].offset,
      ...normalise(language, withoutSignature(language, part)),
    }));
}

function javascriptStarts(lexemes: Lexeme[]): number[] {
  const starts: number[] = [];
  let depth = 0;
  lexemes.forEach(({ text }, index) => {
    depth = Math.max(0, depth + nesting(text));
    if (lexemes[index + 1]?.kind !== "name") return;
    if (text === "function" || (depth === 0 && DECLARATIONS.has(text))) starts.push(index);
  });
  return starts;
}

function pythonStarts(lexemes: Lexeme[], source: string): number[] {
  const starts: number[] = [];
  let inDefinition = false;
  lexemes.forEach(({ kind, text, offset }, index) => {
    if (kind !== "name") return;
    const defines = DEFINITIONS.python.has(text);
    const dedents = inDefinition && /[\r\n]/.test(source[offset - 1]);
    if (defines || dedents) starts.push(index);
    if (defines || dedents) inDefinition = defines;
  });
  return starts;
}

function nesting(symbol: string): number {
  if (symbol === "(" || symbol === "[" || symbol === "{") return 1;
  return symbol === ")" || symbol === "]" || symbol === "}" ? -1 : 0;
}

/** The handout dictates the signatures and types, so sharing them shows nothing. */
function withoutSignature(language: Language, lexemes: Lexeme[]): Lexeme[] {
  const keyword = lexemes[0].text;
  if (keyword === "interface") return [];
  if (!DEFINITIONS[language].has(keyword)) return lexemes;
  const opener = language === "python" ? ":" : "{";
  let depth = 0;
  const body = lexemes.findIndex(({ text }, index) => {
    const opensBody = depth === 0 && text === opener && lexemes[index - 1].text !== ":";
    depth += nesting(text);
    return opensBody;
  });
  return lexemes.slice(body + 1);
}

function normalise(language: Language, lexemes: Lexeme[]): Pick<Unit, "tokens" | "offsets"> {
  const tokens: string[] = [];
  const offsets: number[] = [];
  lexemes.forEach((lexeme, index) => {
    const token = tokenOf(language, lexeme, lexemes[index - 1], lexemes[index + 1]);
    if (token === undefined) return;
    tokens.push(token);
    offsets.push(lexeme.offset);
  });
  return { tokens, offsets };
}

function tokenOf(language: Language, lexeme: Lexeme, before?: Lexeme, after?: Lexeme): string | undefined {
  const { kind, text } = lexeme;
  if (kind === "number") return String(Number(text.replaceAll("_", "")));
  if (kind === "name" && before?.text === ".") return text;
  if (DECORATION[language].has(text)) return undefined;
  if (kind === "name") return FIXED_NAMES[language].has(text) ? text : "name";
  if (text === "(") return isCallee(language, before) ? text : undefined;
  if (text === "." || (text === "[" && after?.text === "]")) return undefined;
  if (text === "!" && after?.kind !== "name") return undefined;
  return text === "===" || text === "!==" ? text.slice(0, 2) : text;
}

/** Other brackets only group, and formatters add them freely. */
function isCallee(language: Language, lexeme?: Lexeme): boolean {
  return lexeme?.kind === "name" && !FIXED_NAMES[language].has(lexeme.text);
}
