import type { TraceRequest } from "../../protocol.ts";
import { ask, send } from "./channel.ts";
import type { Slot, StudentFunction } from "./steps.ts";
import { mouldOf, pour } from "./values/mould.ts";
import { toPlain } from "./values/plain.ts";

/**
 * Reports calls of the student's own functions, and lets the parent answer for one of them. It touches
 * nothing until a round asks for tracing, which right work never needs.
 */
export class Tracer {
  #untraced: Slot[];
  #request: TraceRequest | undefined;
  readonly #calls = new Map<string, number>();

  constructor(slots: Slot[]) {
    this.#untraced = slots;
  }

  begin(request: TraceRequest | undefined): void {
    this.#request = request;
    this.#calls.clear();
    if (!request) return;
    // Read again, since a step's slot now holds its interceptor.
    const held = this.#untraced.map(({ holder, name }) => holder[name]);
    for (const [i, { holder, name, value }] of this.#untraced.entries()) {
      const current = held[i];
      if (typeof current === "function")
        Reflect.set(holder, name, this.#traced(value.name || name, current as StudentFunction));
    }
    this.#untraced = [];
  }

  #traced(name: string, original: StudentFunction): StudentFunction {
    return new Proxy(original, {
      apply: (_target, self, args) => {
        const request = this.#request;
        const own = (): unknown => Reflect.apply(original, self, args);
        if (!request) return own();
        const count = (this.#calls.get(name) ?? 0) + 1;
        this.#calls.set(name, count);
        const isReported = count <= request.reportedCalls;
        if (isReported) send({ type: "enter", name });
        try {
          if (request.mend?.name !== name) return own();
          // `map` passes more than a function declares.
          return this.#mended(request.mend, args.slice(0, original.length || args.length), own);
        } finally {
          if (isReported) send({ type: "leave" });
        }
      },
    });
  }

  #mended(
    { name, runsOwn }: NonNullable<TraceRequest["mend"]>,
    given: unknown[],
    own: () => unknown,
  ): unknown {
    const args = given.map((arg) => toPlain(arg));
    let result: unknown;
    let failure: { error: unknown } | undefined;
    try {
      if (runsOwn) result = own();
    } catch (error) {
      failure = { error };
    }
    const example = result === undefined ? undefined : { value: toPlain(result) };
    const value = ask({ step: name, args, example })?.value;
    if (value !== undefined) return pour(value, mouldOf(result));
    if (failure) throw failure.error;
    return runsOwn ? result : own();
  }
}
