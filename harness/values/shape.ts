/** A plain value, as it crosses to and from a student's code. Numbers may be NaN or infinite. */
export type Value = number | string | boolean | null | Value[] | { [field: string]: Value };

/** The mathematical type of an argument or result, whatever container holds it. */
export type Shape =
  | { kind: "number" | "integer" | "boolean" }
  /** A float ndarray in Python. `orList` marks tables of errors, which students also treat as lists. */
  | { kind: "vector" | "matrix"; orList?: true }
  /** A value that brings its own containers, as `boxes.ts` describes. */
  | { kind: "any" }
  | { kind: "list"; of: Shape }
  /** Fields are in the order of the tuple that may stand for the record. */
  | { kind: "record"; name: string; fields: Record<string, Shape> };

export interface Parameter {
  name: string;
  shape: Shape;
  /** The field of this record that arrives as a decoy, which reports the line that reads it. */
  decoyField?: string;
  /** Python takes it by name only. */
  isKeyword?: true;
}

export interface Signature {
  /** As the lab spells it. A built-in step is in camelCase, for Python too. */
  name: string;
  /** Without one, the step is a function. */
  form?: "class" | "variable";
  parameters: Parameter[];
  returns: Shape;
}

/** Names match in camelCase or snake_case, in any letter case. */
export function canonicalName(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/** The spelling that Python students see. Matrix names keep their capital: `XTrain` is `X_train`. */
export function pythonName(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
