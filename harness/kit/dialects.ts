import { pythonName, type Shape } from "../values/shape.ts";

/** What `--language` takes. A notebook's language is Python. */
export const KIT_FORMS = ["ts", "js", "py", "ipynb"] as const;
export type KitForm = (typeof KIT_FORMS)[number];
export type KitLanguage = Exclude<KitForm, "ipynb">;

/** How one language spells the names and types of a step. */
export interface Dialect {
  name(camelCase: string): string;
  list(of: string): string;
  field(record: string, name: string): string;
  types: Record<Exclude<Shape["kind"], "list" | "record">, string>;
}

const JAVASCRIPT: Dialect = {
  name: (camelCase) => camelCase,
  list: (of) => `${of}[]`,
  field: (record, name) => `${record}.${name}`,
  types: {
    any: "unknown",
    number: "number",
    integer: "number",
    boolean: "boolean",
    vector: "number[]",
    matrix: "number[][]",
  },
};

const PYTHON: Dialect = {
  name: pythonName,
  list: (of) => `list[${of}]`,
  field: (record, name) => `${record}["${name}"]`,
  types: {
    any: "object",
    number: "float",
    integer: "int",
    boolean: "bool",
    vector: "Vector",
    matrix: "Matrix",
  },
};

export const DIALECTS: Record<KitLanguage, Dialect> = { ts: JAVASCRIPT, js: JAVASCRIPT, py: PYTHON };

export function typeName(shape: Shape, dialect: Dialect): string {
  if (shape.kind === "record") return shape.name;
  if (shape.kind === "list") return dialect.list(typeName(shape.of, dialect));
  return dialect.types[shape.kind];
}

/** Respells the names and fields in a description. Symbols such as `Xw` and `W1` have no second word. */
export function respell(markdown: string, dialect: Dialect): string {
  return markdown
    .replace(/\b(?:[a-z]+|X)(?:[A-Z][a-z]+)+\b/g, dialect.name)
    .replace(/(?<=`)([a-z]+)\.(\w+)(?=`)/g, (_, record, name) => dialect.field(record, name));
}
