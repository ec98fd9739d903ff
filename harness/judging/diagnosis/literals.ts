import type { Language } from "../../intake/submission.ts";
import { type ArrayBox, boxOf, type Fields, isRecord } from "../../values/boxes.ts";
import type { Shape, Value } from "../../values/shape.ts";

/** Writes exactly what a host builds from a value, as code. Each adds the imports that it needs to `imports`. */
export type Writer = (value: Value, imports: Set<string>) => string;

/** A built-in step's argument, in the boxes that say what Python gets. */
export function boxedAs(value: Value, shape: Shape): Value {
  if (value === null) return value;
  switch (shape.kind) {
    case "vector":
    case "matrix":
      return { $: "array", dtype: "float64", data: value };
    case "list":
      return (value as Value[]).map((item) => boxedAs(item, shape.of));
    case "record":
      return Object.fromEntries(
        Object.entries(shape.fields).map(([name, field]) => [name, boxedAs((value as Fields)[name], field)]),
      );
    default:
      return shape.kind === "number" && Number.isInteger(value) ? { $: "float", data: value } : value;
  }
}

const PYTHON_WORDS: Record<string, string> = {
  true: "True",
  false: "False",
  null: "None",
  NaN: 'float("nan")',
  Infinity: 'float("inf")',
  "-Infinity": 'float("-inf")',
};

function pythonArray({ data, dtype, shape, holder }: ArrayBox, imports: Set<string>): string {
  imports.add("import numpy as np");
  const type = dtype === "float64" ? "float" : JSON.stringify(dtype.startsWith("str") ? "str" : dtype);
  const items = python(data, imports);
  const array = dtype.startsWith("complex")
    ? `(np.array(${items}) @ [1, 1j]).astype(${type})`
    : `np.array(${items}, dtype=${type})${shape ? `.reshape(${shape})` : ""}`;
  if (holder === "sparse") imports.add("import scipy.sparse");
  if (holder?.startsWith("tensor")) imports.add("import torch");
  const held: Record<string, string> = {
    matrix: `np.asmatrix(${array})`,
    sparse: `scipy.sparse.csr_matrix(${array})`,
    tensor: `torch.from_numpy(${array})`,
    "tensor-with-gradient": `torch.from_numpy(${array}).requires_grad_(${dtype.startsWith("float") ? "" : "False"})`,
  };
  return held[holder ?? ""] ?? array;
}

const python: Writer = (value, imports) => {
  const write = (inner: Value): string => python(inner, imports);
  const pairs = (all: Array<[Value, Value]>): string =>
    `{${all.map(([key, item]) => `${write(key)}: ${write(item)}`).join(", ")}}`;
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(write).join(", ")}]`;
  if (!isRecord(value)) return PYTHON_WORDS[String(value)] ?? String(value);
  const box = boxOf(value);
  switch (box?.$) {
    case undefined:
      return pairs(Object.entries(value));
    case "array":
      return pythonArray(box, imports);
    case "float":
      return /^-?\d+$/.test(String(box.data)) ? `${box.data}.0` : write(box.data);
    case "tuple":
      if (!box.fields) return `(${box.data.map(write).join(", ")}${box.data.length === 1 ? "," : ""})`;
      imports.add("import collections");
      return `collections.namedtuple("Result", ${write(box.fields)})(*${write(box.data)})`;
    case "set":
      return `set(${write(box.data)})`;
    case "dict":
      return pairs(box.data);
    case "object":
      if (box.module && /^[\w.]+$/.test(`${box.module}.${box.name}`)) {
        imports.add(`import ${box.module}`);
        return `(lambda new: vars(new).update(${write(box.data)}) or new)(object.__new__(${box.module}.${box.name}))`;
      }
      imports.add("import types");
      return `types.SimpleNamespace(**${write(box.data)})`;
    case "series": {
      imports.add("import pandas as pd");
      const { indexNames, indexDtype, categories, isOrdered = false } = box;
      const index = indexDtype ? `pd.Index(${write(box.index)}, ${write(indexDtype)})` : write(box.index);
      const named = indexNames ? `pd.Index(${index}).set_names(${write(indexNames)})` : index;
      const dtype = categories
        ? `pd.CategoricalDtype(${write(categories)}, ${write(isOrdered)})`
        : write(box.dtype);
      return `pd.Series(${write(box.data)}, ${named}, dtype=${dtype}, name=${write(box.name)})`;
    }
    case "frame":
      imports.add("import pandas as pd");
      return box.data.length > 0 ? `pd.concat(${write(box.data)}, axis=1)` : "pd.DataFrame()";
    case "opaque":
      return write(`<${box.data}>`);
  }
};

const javascript: Writer = (value, imports) => {
  const write = (inner: Value): string => javascript(inner, imports);
  const fields = (all: Array<[Value, Value]>): string => {
    const keyOf = (key: Value): string =>
      /^[a-z]\w*$/i.test(String(key)) ? String(key) : JSON.stringify(String(key));
    return `{ ${all.map(([key, item]) => `${keyOf(key)}: ${write(item)}`).join(", ")} }`;
  };
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(write).join(", ")}]`;
  if (!isRecord(value)) return String(value);
  const box = boxOf(value);
  switch (box?.$) {
    case undefined:
      return fields(Object.entries(value));
    case "array":
      if (box.holder === "ml-matrix") return `new Matrix(${write(box.data)})`;
      if (box.holder !== "typed") return write(box.data);
      return `${box.dtype[0].toUpperCase()}${box.dtype.slice(1)}Array.from(${write(box.data)})`;
    case "set":
      return `new Set(${write(box.data)})`;
    case "dict":
      return box.holder === "Map" ? `new Map(${write(box.data)})` : fields(box.data);
    case "frame":
      return fields(box.data.map((column) => [column.name, column.data]));
    default:
      return write(box?.data ?? null);
  }
};

export const WRITERS: Record<Language, Writer> = { python, javascript };
