/** Python's parser takes hundreds of bytes for each item, so a few megabytes of them would fill the sandbox. */
const LONG_LIST = 100_000;
const MOST_DEPTH = 20;

/** Closing marks are optional, so that no text takes quadratic time. */
const COMMENT_STRING_OR_LIST =
  /#.*|("""|''')[\s\S]*?(?:\1|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|\[/g;
const TOKEN =
  /\s*(?:#.*\n\s*)*(?:([[\](),])|([-+]?(?!0+[1-9]\d*(?![\d.eE]))(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|"([^"\\\n]*)"|'([^'\\\n]*)'|(True|False|None))/y;
/** What stands before a bracket that indexes, as the outer one does in `X[[1, 2]]`. */
const INDEXED = /(?:[)\]]|\b(?!(?:return|yield|in|else)\b)\w+)[ \t]*$/;
const AS_TUPLE = 'lambda held: (*held["tuple"],)';
const CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "null" };

/** The same program, line for line, with each long list of plain values read from JSON instead. */
export function withCheapLists(source: string): string {
  if (source.length < LONG_LIST) return source;
  const pieces: string[] = [];
  const finder = new RegExp(COMMENT_STRING_OR_LIST);
  let copied = 0;
  for (let found = finder.exec(source); found; found = finder.exec(source)) {
    const opensList =
      found[0] === "[" && !INDEXED.test(source.slice(Math.max(0, found.index - 40), found.index));
    const list = opensList ? readList(source, found.index) : undefined;
    if (!list) continue;
    finder.lastIndex = list.end;
    if (list.end - found.index < LONG_LIST) continue;
    const lines = source.slice(found.index, list.end).replace(/[^\r\n]+/g, "");
    const call = `__import__("json").loads(${JSON.stringify(list.json)}, object_hook=${AS_TUPLE}${lines})`;
    // In brackets, since it may follow a word, as in `return[`.
    pieces.push(source.slice(copied, found.index), `(${call})`);
    copied = list.end;
  }
  return pieces.join("") + source.slice(copied);
}

/** Undefined for a list that holds anything but numbers, simple strings, constants, lists and tuples. */
function readList(source: string, start: number): { json: string; end: number } | undefined {
  const open: Array<{ closer: string; items: string[]; hasComma: boolean }> = [];
  let wantsValue = true;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(source); token && open.length < MOST_DEPTH; token = TOKEN.exec(source)) {
    const [, mark, number, doubleQuoted, singleQuoted, constant] = token;
    const inner = open.at(-1);
    let value: string;
    if (mark === ",") {
      if (wantsValue || !inner) return undefined;
      inner.hasComma = wantsValue = true;
      continue;
    }
    if (mark === inner?.closer && inner) {
      open.pop();
      const isTuple = mark === ")" && (inner.hasComma || inner.items.length === 0);
      value = isTuple ? `{"tuple":[${inner.items}]}` : mark === "]" ? `[${inner.items}]` : inner.items[0];
      if (open.length === 0) return { json: value, end: TOKEN.lastIndex };
    } else if (!wantsValue || mark === "]" || mark === ")") return undefined;
    else if (mark) {
      open.push({ closer: mark === "[" ? "]" : ")", items: [], hasComma: false });
      continue;
    } else
      value = number
        ? jsonNumber(number)
        : (CONSTANTS[constant] ?? JSON.stringify(doubleQuoted ?? singleQuoted));
    open.at(-1)?.items.push(value);
    wantsValue = false;
  }
  return undefined;
}

/** `+01.` is `1.0`, and `.5` is `0.5`. */
function jsonNumber(number: string): string {
  return number
    .replace(/^\+?(-?)0*(?=[\d.])/, "$1")
    .replace(/(?<!\d)\./, "0.")
    .replace(/\.(?!\d)/, ".0");
}
