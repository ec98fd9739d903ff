import jsTokens, { type Token } from "js-tokens";
import type { Language } from "../intake/submission.ts";

export interface Lexeme {
  kind: "name" | "number" | "symbol";
  text: string;
  /** Where it starts in the source. */
  offset: number;
}

/** Code without its comments, strings, spacing and Python imports. Syntax errors are passed through. */
export function lexemesOf(language: Language, source: string): Lexeme[] {
  return language === "python" ? pythonLexemes(source) : javascriptLexemes(source);
}

const JAVASCRIPT_KINDS: Partial<Record<Token["type"], Lexeme["kind"]>> = {
  IdentifierName: "name",
  PrivateIdentifier: "name",
  NumericLiteral: "number",
  Punctuator: "symbol",
};

function javascriptLexemes(source: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let offset = 0;
  for (const { type, value } of jsTokens(source)) {
    const kind = JAVASCRIPT_KINDS[type];
    if (kind) lexemes.push({ kind, text: value, offset });
    offset += value.length;
  }
  return lexemes;
}

// Python's lexical grammar is regular, and a parser would cost several times the rest of the comparison.
const PYTHON_LEXEME = new RegExp(
  [
    /#.*|^(?:import|from) .*/,
    /[rRbBfFuU]{0,2}(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])*'?)/,
    /([\p{L}_][\p{L}\p{M}\p{N}_]*)/u,
    /(0[xXoObB][\da-fA-F_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?)/,
    /(->|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!])=?|[~.,:;()[\]{}])/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gmu",
);

function pythonLexemes(source: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  for (const match of source.matchAll(PYTHON_LEXEME)) {
    const kind = match[1] ? "name" : match[2] ? "number" : match[3] ? "symbol" : undefined;
    if (kind) lexemes.push({ kind, text: match[0], offset: match.index });
  }
  return lexemes;
}
