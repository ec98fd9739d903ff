import { posix } from "node:path";
import { canonicalName } from "../../values/shape.ts";
import type { Import } from "./outline.ts";

/** `import module`, or `from module import names`. */
export interface PythonImport {
  module: string;
  names: Array<{ name: string; alias?: string }>;
}

const NOTHING: ReadonlySet<string> = new Set();

export function readImports(statement: string): PythonImport[] {
  const [, from, list = ""] = /^(?:from\s*(\S+?)\s*)?\bimport\b(.*)/s.exec(statement) ?? [];
  const items = list.split(",").flatMap((item) => {
    const [name, , alias] = item.match(/[^\s()\\]{1,200}/g) ?? [];
    return name ? [{ name, alias }] : [];
  });
  return from ? [{ module: from, names: items }] : items.map(({ name }) => ({ module: name, names: [] }));
}

/** The files of the submission that these imports might load. */
export function* locateImports(importer: string, imports: PythonImport[]): Iterable<Import> {
  for (const { module, names } of imports) {
    const kept = new Set(names.flatMap(({ name, alias }) => (alias ? [] : [canonicalName(name)])));
    yield* withPackages(importer, module, kept.has("*") ? "all" : kept);
    // Each name may itself be a module of that package.
    const prefix = module.replace(/(?<!\.)$/, ".");
    for (const { name } of names) yield { paths: pathsOf(importer, prefix + name), passesOn: NOTHING };
  }
}

/** Importing `a.b` also runs the package `a`. */
function withPackages(importer: string, module: string, passesOn: Import["passesOn"]): Import[] {
  const parent = module.slice(0, 200).replace(/(?<=\w)\.\w+$/, "");
  const packages = parent === module ? [] : withPackages(importer, parent, NOTHING);
  return [...packages, { paths: pathsOf(importer, module), passesOn }];
}

function pathsOf(importer: string, module: string): string[] {
  const name = module.replace(/^\.+/, "");
  const dots = module.length - name.length;
  const parents = importer.split("/").slice(0, -1);
  const outwards = [...parents.map((_, up) => parents.slice(0, parents.length - up).join("/")), ""];
  return (dots > 0 ? outwards.slice(dots - 1, dots) : outwards).flatMap((folder) => {
    const stem = posix.join(folder, name.replaceAll(".", "/"));
    // A notebook can be run with `%run`.
    return [posix.join(stem, "__init__.py"), ...(name ? [`${stem}.py`, `${stem}.ipynb`] : [])];
  });
}
