import { posix } from "node:path";
import { canonicalName } from "../values/shape.ts";
import { isNotebook } from "./file-kinds.ts";
import { notebookCells } from "./notebook.ts";
import type { Import, Outline } from "./outline.ts";
import type { SourceFile } from "./submission.ts";

// Closing marks are optional and gaps are bounded throughout, so that no text takes quadratic time.
const STRING_OR_COMMENT =
  /("""|''')[\s\S]*?(?:\1|$)|("[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?)|#.*/g;
const MAGIC = /^[ \t]*(?:[%!]|get_ipython\(\)).*/gm;

const DEFINITION = /^(?:[ \t]*(?:async +)?def +(\w+)|(\w+) *=(?!=))/gm;
const STUB_BODY =
  /^\((?:(?!:\s*\n|\bdef\b)[\s\S]){0,600}?:\s*raise\b.{0,120}?(?:not started|NotImplementedError)/i;

const PLAIN_IMPORT = /(?:^|[;:])[ \t]*import[ \t]+([^\n;]+)|\b(?:import_module|__import__)\(["']([^"'\n]+)/gm;
const FROM_IMPORT = /(?:^|[;:])[ \t]*from[ \t]+([^\s;:]{1,200})[ \t]+import\b[ \t]*(\([^()]*|[^\n;]+)/gm;

const NOTHING: ReadonlySet<string> = new Set();

export function outlinePython(file: SourceFile): Outline {
  const code = cellsOf(file)
    .map((cell) => cell.replace(/\r\n?/g, "\n").replace(STRING_OR_COMMENT, "$2"))
    .join("\n")
    .replaceAll("\\\n", " ")
    .replace(MAGIC, "");
  const definitions = [...code.matchAll(DEFINITION)].map((match) => ({
    name: match[1] ?? match[2],
    isStub: STUB_BODY.test(code.slice(match.index + match[0].length, match.index + 800)),
  }));
  const renamed = [...code.matchAll(FROM_IMPORT)].flatMap(([, , list]) =>
    itemsOf(list).flatMap(([, , name]) => (name ? [{ name, isStub: false }] : [])),
  );
  return { definitions: [...renamed, ...definitions], imports: importsIn(code, file.path), code };
}

function* importsIn(code: string, importer: string): Iterable<Import> {
  for (const [, list, quoted] of code.matchAll(PLAIN_IMPORT)) {
    for (const [module] of itemsOf(list ?? quoted)) yield* importsOf(importer, module, NOTHING);
  }
  for (const [, module, list] of code.matchAll(FROM_IMPORT)) {
    const items = itemsOf(list);
    const names = new Set(items.flatMap(([name, renamed]) => (renamed ? [] : [canonicalName(name)])));
    yield* importsOf(importer, module, names.has("*") ? "all" : names);
    // Each name may itself be a module of that package.
    const prefix = module.replace(/(?<!\.)$/, ".");
    for (const [name] of items) yield { paths: pathsOf(importer, prefix + name), passesOn: NOTHING };
  }
}

function cellsOf({ path, text }: SourceFile): string[] {
  return isNotebook(path) ? notebookCells(text).map(({ source }) => source) : [text];
}

/** `(a, b as c` gives `[["a"], ["b", "as", "c"]]`. */
function itemsOf(list: string): string[][] {
  return list
    .split(",")
    .map((item) => item.match(/[^\s(]{1,200}/g) ?? [])
    .filter((words) => words.length > 0);
}

/** Importing `a.b` also runs the package `a`. */
function importsOf(importer: string, module: string, passesOn: Import["passesOn"]): Import[] {
  const parent = module.replace(/(?<=\w)\.\w+$/, "");
  const packages = parent === module ? [] : importsOf(importer, parent, NOTHING);
  return [...packages, { paths: pathsOf(importer, module), passesOn }];
}

function pathsOf(importer: string, module: string): string[] {
  const name = module.replace(/^\.+/, "");
  const dots = module.length - name.length;
  const parents = importer.split("/").slice(0, -1);
  const outwards = [...parents.map((_, up) => parents.slice(0, parents.length - up).join("/")), ""];
  return (dots > 0 ? outwards.slice(dots - 1, dots) : outwards).flatMap((folder) => {
    const stem = posix.join(folder, ...name.split("."));
    return [posix.join(stem, "__init__.py"), ...(name ? [`${stem}.py`] : [])];
  });
}
