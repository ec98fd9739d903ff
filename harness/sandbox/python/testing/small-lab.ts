import type { Program } from "../../../intake/submission.ts";
import type { Shape, Signature, Value } from "../../../values/shape.ts";
import type { Sandbox, SandboxOptions, Session } from "../../contract.ts";
import type { Outcome } from "../../outcome.ts";

const number: Shape = { kind: "number" };
const vector: Shape = { kind: "vector" };
const matrix: Shape = { kind: "matrix" };
const split: Shape = { kind: "record", name: "Split", fields: { X: matrix, y: vector } };
const errors: Shape = { kind: "record", name: "Errors", fields: { trainErrors: vector, valErrors: vector } };
const data: Shape = { kind: "record", name: "Data", fields: { train: split, val: split, test: split } };

function step(name: string, parameters: Record<string, Shape>, returns: Shape): Signature {
  return { name, parameters: Object.entries(parameters).map(([name, shape]) => ({ name, shape })), returns };
}

/** A small lab for the tests of the Python sandbox, with one step for each kind of value. */
export const OPTIONS: SandboxOptions = {
  signatures: [
    step("probe", {}, number),
    step("meanValue", { xs: vector }, number),
    step("ridgeFit", { X: matrix, y: vector, lam: number }, vector),
    step("shrink", { v: vector }, vector),
    step("sweep", { degrees: { kind: "list", of: { kind: "integer" } } }, errors),
    step("pick", { errors: { kind: "vector", orList: true } }, number),
    { name: "selectModel", parameters: [{ name: "data", shape: data, decoyField: "test" }], returns: number },
  ],
  python: "python3",
  allowedImports: ["numpy", "scipy", "pandas", "sklearn"],
  forbidden: [],
  allowUnconfined: false,
};

/** The first file is the entry. */
export function program(source: string | Record<string, string>): Program {
  const texts = typeof source === "string" ? { "lab.py": source } : source;
  const files = Object.entries(texts).map(([path, text]) => ({ path, text }));
  return { language: "python", entries: [files[0].path], files };
}

export function notebook(...cells: string[]): string {
  return JSON.stringify({
    cells: cells.map((source) => ({ cell_type: source.startsWith("# Title") ? "markdown" : "code", source })),
  });
}

export async function call(session: Session, step: string, ...args: Value[]): Promise<Outcome> {
  const [outcome] = await session.run({ step, calls: [args], cpuSeconds: 5 });
  return outcome;
}

export async function withSession<Result>(
  sandbox: Sandbox,
  source: string | Record<string, string>,
  use: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const session = await sandbox.open(program(source));
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}

/** The outcome of `probe()`. */
export function probe(sandbox: Sandbox, source: string | Record<string, string>): Promise<Outcome> {
  return withSession(sandbox, source, (session) => call(session, "probe"));
}

export function returned(value: Value): Outcome {
  return { kind: "returned", value };
}
