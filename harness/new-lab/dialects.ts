import type { Language } from "../intake/submission.ts";
import type { Range } from "../lab/declarations.ts";
import type { Hint, Trait } from "./hints.ts";

/** How the checks file says things in one language. Lengths are names of sizes, or numbers. */
interface Dialect {
  end: string;
  define(name: string, parameters: string[], lines: string[]): string;
  assign(name: string, value: string): string;
  create(call: string): string;
  list(items: string[]): string;
  record(fields: Array<[string, string]>): string;
  /** Needs the case's seed. */
  noiseLike(value: string): string;
  uniform(lengths: string[], range: Range, isWhole: boolean): string;
  /** `count` is the number of classes. */
  traits: Record<Trait, (lengths: string[], count: string, isFloat: boolean) => string>;
  held(array: string, holder: Hint["holder"]): string;
  oneOf(literals: string[]): string;
  /** Each goes at the top of the file when the code names it. */
  preamble: Record<string, string>;
}

const tuple = (lengths: string[]): string => (lengths.length === 1 ? lengths[0] : `(${lengths.join(", ")})`);

/** Every class twice, where there is room, and the rest by chance. */
function pythonLabels(lengths: string[], count: string): string {
  const n = lengths.join(" * ");
  const flat = `np.random.permutation(np.r_[np.tile(np.arange(${count}), 2), np.random.randint(${count}, size=${n})][:${n}])`;
  return lengths.length > 1 ? `${flat}.reshape${tuple(lengths)}` : flat;
}

const PYTHON: Dialect = {
  end: "",
  define: (name, parameters, lines) =>
    `def ${name}(${parameters.join(", ")}):\n    ${lines.join("\n    ")}\n`,
  assign: (name, value) => `${name} = ${value}`,
  create: (call) => call,
  list: (items) => items.join(", "),
  record: (fields) => `{${fields.map(([name, value]) => `"${name}": ${value}`).join(", ")}}`,
  noiseLike: (value) => `np.random.default_rng(seed).normal(size=np.shape(${value}))`,
  uniform: (lengths, [low, high], isWhole) =>
    isWhole
      ? `np.random.randint(${low}, ${high + 1}, ${tuple(lengths)})`
      : `np.random.uniform(${low}, ${high}, ${tuple(lengths)}).round(3)`,
  traits: {
    labels: (lengths, count, isFloat) => pythonLabels(lengths, count) + (isFloat ? ".astype(float)" : ""),
    signs: (lengths, _, isFloat) => `(${isFloat ? "2.0" : "2"} * ${pythonLabels(lengths, "2")} - 1)`,
    "one-hot": ([n, k]) => `np.eye(${k})[${pythonLabels([n], k)}]`,
    shares: (lengths) =>
      `np.random.dirichlet(np.full(${lengths.at(-1)}, 3.0)${lengths.length > 1 ? `, ${tuple(lengths.slice(0, -1))}` : ""})`,
    order: (lengths) => `np.random.permutation(${lengths.join(" * ")}).reshape(${lengths.join(", ")})`,
    covariance: ([d]) => `(np.cov(np.random.normal(size=(${d}, 4 * ${d}))) + np.eye(${d}))`,
    "ones-first": ([n, d]) => `np.c_[np.ones(${n}), np.random.uniform(-1.5, 1.5, (${n}, ${d} - 1)).round(3)]`,
  },
  held: (array, holder) =>
    holder === "list" ? `${array}.tolist()` : holder ? `torch.as_tensor(${array}.tolist())` : array,
  oneOf: (literals) =>
    literals.length === 1 ? literals[0] : `[${literals.join(", ")}][seed % ${literals.length}]`,
  preamble: {
    np: "import numpy as np",
    pd: "import pandas as pd",
    torch: "import torch",
    unsigned: `

def unsigned(value):
    if isinstance(value, dict):
        return {name: unsigned(part) for name, part in value.items()}
    return [unsigned(part) for part in value] if isinstance(value, (list, tuple)) else abs(value)`,
  },
};

const filled = (lengths: string[], item: string): string =>
  lengths.reduceRight((inner, length) => `Array.from({ length: ${length} }, () => ${inner})`, item);

const labels = ([n, ...inner]: string[], count: string): string =>
  `dealt(${n}, ${count})${inner.length > 0 ? `.map((label) => ${filled(inner, "label")})` : ""}`;

const JAVASCRIPT: Dialect = {
  end: ";",
  define: (name, parameters, lines) =>
    `export function ${name}(${parameters.join(", ")}) {\n  ${lines.join("\n  ")}\n}\n`,
  assign: (name, value) => `const ${name} = ${value};`,
  create: (call) => `new ${call}`,
  list: (items) => (items.length === 1 ? items[0] : `[${items.join(", ")}]`),
  record: (fields) => `{ ${fields.map(([name, value]) => `${name}: ${value}`).join(", ")} }`,
  noiseLike: (value) => `noiseLike(${value}, seed)`,
  uniform: (lengths, [low, high]) => filled(lengths, `${low} + Math.random() * ${high - low}`),
  traits: {
    labels,
    signs: ([n]) => `dealt(${n}, 2).map((label) => 2 * label - 1)`,
    "one-hot": ([n, k]) =>
      `dealt(${n}, ${k}).map((label) => Array.from({ length: ${k} }, (_, j) => Number(j === label)))`,
    shares: (lengths) => filled(lengths.slice(0, -1), `shares(${lengths.at(-1)})`),
    order: ([n, width]) =>
      `dealt(${n}, ${n})${width ? `.map((row) => Array.from({ length: ${width} }, (_, j) => j * ${n} + row))` : ""}`,
    covariance: ([d]) => `shares(${d}).map((a, i, all) => all.map((b, j) => a * b + Number(i === j)))`,
    "ones-first": ([n, d]) => filled([n], `[1, ...${filled([`${d} - 1`], "3 * Math.random() - 1.5")}]`),
  },
  held: (array) => array,
  oneOf: PYTHON.oneOf,
  preamble: {
    dealt: `const dealt = (n, count) =>
  Array.from({ length: n }, (_, i) => [Math.random(), i < 2 * count ? i % count : Math.floor(Math.random() * count)])
    .sort(([a], [b]) => a - b)
    .map(([, label]) => label);`,
    shares: `function shares(count) {
  const weights = Array.from({ length: count }, () => 0.2 + Math.random());
  return weights.map((weight) => weight / weights.reduce((a, b) => a + b));
}`,
    unsigned: `function unsigned(value) {
  if (Object(value) !== value) return typeof value === "number" ? Math.abs(value) : value;
  const data = value.to2DArray?.() ?? value;
  if ("length" in data) return Array.from(data, unsigned);
  return Object.fromEntries(Object.entries(data).map(([name, part]) => [name, unsigned(part)]));
}`,
    noiseLike: `const noiseLike = (value, seed) =>
  Array.isArray(value) ? value.map((item, i) => noiseLike(item, 1.7 * seed + i + 1)) : Math.sin(seed);`,
  },
};

export const DIALECTS: Record<Language, Dialect> = { python: PYTHON, javascript: JAVASCRIPT };

export function checksFile(language: Language, functions: string[]): { path: string; text: string } {
  const isPython = language === "python";
  const body = functions.join(isPython ? "\n\n" : "\n");
  const preamble = Object.entries(DIALECTS[language].preamble).filter(([name]) =>
    new RegExp(`\\b${name}[.(]`).test(body),
  );
  const head = preamble.map(([, code]) => code).join(isPython ? "\n" : "\n\n");
  return {
    path: isPython ? "checks.py" : "checks.js",
    text: head ? `${head}\n\n${isPython ? "\n" : ""}${body}` : body,
  };
}
