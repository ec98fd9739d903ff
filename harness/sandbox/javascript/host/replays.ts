import { boxOf } from "../../../values/boxes.ts";
import type { Value } from "../../../values/shape.ts";
import type { Replayed, Use } from "../../protocol.ts";
import type { StudentFunction } from "./steps.ts";
import { unbox } from "./values/boxes.ts";
import { toPlain } from "./values/plain.ts";

/** Gives the answer to a history, unless the solution has none. */
type Ask = (history: Use[]) => Replayed | undefined;

const ITSELF = "self";
/** Each use replays those before it. */
const MAX_USES = 200;

const box = (value: unknown): Value => toPlain(value, { kind: "any" });

export const useOf = (args: unknown[], name?: string, use: Use["use"] = "call"): Use => ({
  use,
  ...(name && { name }),
  args: args.map(box),
  keywords: {},
});

/** The solution's side: the last use's result, and those of its arguments that it changed. */
export async function replay(step: StudentFunction, isClass: boolean, history: Use[]): Promise<Replayed> {
  let [subject, result]: unknown[] = [];
  let changes: Value[] = [];
  for (const { use, name, args: boxed } of history) {
    const args = boxed.map(unbox);
    const before = args.map((argument) => JSON.stringify(box(argument)));
    if (name === undefined) {
      subject = isClass ? Reflect.construct(step, args) : await step(...args);
      result = subject;
    } else if (use === "set") result = Reflect.set(Object(subject), name, args[0]);
    else if (!(name in Object(subject))) throw new ReferenceError(name);
    else result = use === "call" ? await Object(subject)[name](...args) : Object(subject)[name];
    changes = args.map(box).map((after, i) => (JSON.stringify(after) === before[i] ? null : after));
  }
  return { result: isClass && result === subject ? { $: "opaque", data: ITSELF } : box(result), changes };
}

export function resultOf({ result, changes }: Replayed, args: unknown[]): unknown {
  for (const [i, change] of changes.entries()) {
    const argument = args[i];
    if (change === null || Object(argument) !== argument) continue;
    if (Array.isArray(argument)) argument.length = 0;
    Object.assign(Object(argument), unbox(change));
  }
  return unbox(result);
}

/** Acts as an instance of the solution's class. `own` is the student's, which shows what is a method. */
export function remote(own: StudentFunction, ask: Ask, history: Use[]): object {
  const use = (next: Use, args: unknown[]): unknown => {
    const answer = ask(history.length < MAX_USES ? [...history, next] : []);
    if (!answer) throw new TypeError(`the right ${own.name} cannot stand in for this use of ${next.name}`);
    if (next.use !== "get") history.push(next);
    const result = resultOf(answer, args);
    return boxOf(answer.result)?.data === ITSELF ? instance : result;
  };
  const instance: object = new Proxy(Object.create(own.prototype), {
    get(target, name) {
      if (typeof name === "symbol" || name === "then" || name in Object.prototype) return target[name];
      const isMethod = typeof Reflect.get(own.prototype, name, {}) === "function";
      return isMethod
        ? (...args: unknown[]) => use(useOf(args, name), args)
        : use(useOf([], name, "get"), []);
    },
    set: (_, name, value) => Boolean(use(useOf([value], String(name), "set"), [])),
  });
  return instance;
}
