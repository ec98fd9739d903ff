import { afterAll, onTestFinished } from "vitest";
import type { Shape, Signature, Value } from "../../../values/shape.ts";
import type { Session } from "../../contract.ts";
import type { Outcome } from "../../outcome.ts";
import { createSandbox } from "../../sandbox.ts";

const number: Shape = { kind: "number" };
const vector: Shape = { kind: "vector" };
const split: Shape = { kind: "record", name: "Split", fields: { X: { kind: "matrix" }, y: vector } };
const data: Shape = { kind: "record", name: "Data", fields: { train: split, val: split, test: split } };
const errors: Shape = { kind: "record", name: "Errors", fields: { trainErrors: vector, valErrors: vector } };
const xs = [{ name: "xs", shape: vector }];

const SIGNATURES: Signature[] = [
  { name: "meanOf", parameters: xs, returns: number },
  { name: "centre", parameters: xs, returns: vector },
  { name: "sweep", parameters: xs, returns: errors },
  { name: "probe", parameters: xs, returns: number },
  {
    name: "select",
    parameters: [
      { name: "data", shape: data, decoyField: "test" },
      { name: "variant", shape: number },
    ],
    returns: number,
  },
];

/** The source of a right `meanOf`, as an expression. */
export const MEAN = "(xs) => xs.reduce((a, b) => a + b, 0) / xs.length";

type Open = (files: string | Record<string, string>, entries?: string[]) => Promise<Session>;

/** A sandbox for one test file. One string is `lab.js`; of several files, the first is the entry. */
export function useSandbox(forbidden: string[] = []): Open {
  const options = { signatures: SIGNATURES, python: "", allowedImports: [], allowUnconfined: false };
  const sandbox = createSandbox({ ...options, forbidden });
  afterAll(() => sandbox.close());
  return async (source, entries) => {
    const texts = typeof source === "string" ? { "lab.js": source } : source;
    const files = Object.entries(texts).map(([path, text]) => ({ path, text }));
    const session = await sandbox.open({
      language: "javascript",
      entries: entries ?? [files[0].path],
      files,
    });
    onTestFinished(() => session.close());
    return session;
  };
}

export async function call(session: Session, step: string, ...args: Value[]): Promise<Outcome> {
  const [outcome] = await session.run({ step, calls: [args], cpuSeconds: 2 });
  return outcome;
}

/** What the step returned, or else its whole outcome, which then shows in the failed assertion. */
export async function valueFrom(session: Session, step: string, ...args: Value[]): Promise<unknown> {
  const outcome = await call(session, step, ...args);
  return outcome.kind === "returned" ? outcome.value : outcome;
}
