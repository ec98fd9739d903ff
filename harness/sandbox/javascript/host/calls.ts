import alea from "seedrandom/lib/alea.js";
import type { Shape, Signature, Value } from "../../../values/shape.ts";
import type { Manner } from "../../contract.ts";
import type { Outcome, Sighting } from "../../outcome.ts";
import type { Answer, Replayed, RunRequest, Use } from "../../protocol.ts";
import type { Example, Reply } from "../../replies.ts";
import { ask, send, takeAnswers } from "./channel.ts";
import { describeError } from "./locations.ts";
import { remote, replay, resultOf, useOf } from "./replays.ts";
import type { Rewrites } from "./rewrites.ts";
import { inspectPromise } from "./runtime.ts";
import type { Scenarios } from "./scenarios.ts";
import { isStub, type Slot, type StudentFunction } from "./steps.ts";
import { setPrintBudget } from "./surroundings/printing.ts";
import { settle } from "./surroundings/timers.ts";
import { Tracer } from "./tracing.ts";
import { unbox } from "./values/boxes.ts";
import { withConversionsWatched } from "./values/conversions.ts";
import { Decoy, type Read, Tokens, unwatched } from "./values/decoy.ts";
import { deferExtras } from "./values/extras.ts";
import { type Mould, mouldOf, pour } from "./values/mould.ts";
import { toPlain } from "./values/plain.ts";

type Containers = { promised: boolean; mould: Mould };
type Ending = { outcome: Reply<"outcome">["outcome"]; containers?: Containers };

const ANY: Shape = { kind: "any" };
const NEVER_SETTLES = "The function returned a promise that never settles.";

/** Calls a loaded program's steps, and sits between them when they call each other. */
export class Caller {
  readonly #steps: Map<string, Slot>;
  readonly #signatures: Map<string, Signature>;
  readonly #scenarios: Scenarios;
  #manner: Manner = {};
  readonly #tracer: Tracer;
  #underTest: StudentFunction | undefined;
  #standIns: string[] = [];
  #sightings: Sighting[] = [];
  #called = new Set<string>();
  #beyondStandIn = new Set<string>();
  /** What steps last returned to other steps, which the parent has not seen. Given a Matrix, some return one. */
  readonly #innerResults = new Map<string, unknown>();

  constructor(
    steps: Map<string, Slot>,
    slots: Slot[],
    signatures: Signature[],
    scenarios: Scenarios,
    private readonly rewrites: Rewrites,
  ) {
    this.#scenarios = scenarios;
    this.#steps = steps;
    this.#signatures = new Map(signatures.map((signature) => [signature.name, signature]));
    this.#tracer = new Tracer(slots);
    for (const [step, { value }] of steps) {
      const interceptor = this.#intercept(step, value);
      for (const slot of slots) {
        // A function that serves as two steps goes by the name under which it is held.
        const isAnothersSlot = slot.name !== step && steps.get(slot.name)?.value === value;
        if (slot.value === value && !isAnothersSlot) Reflect.set(slot.holder, slot.name, interceptor);
      }
    }
  }

  run({ step, standIns, tracing, calls, ...manner }: RunRequest): void {
    this.#manner = manner;
    this.#tracer.begin(tracing);
    if (manner.printBudget) setPrintBudget(manner.printBudget);
    this.#underTest = this.#steps.get(step)?.value;
    this.#standIns = standIns;
    this.#innerResults.delete(step);
    for (const [index, args] of calls.entries()) {
      if (manner.seeds) Reflect.set(Math, "random", alea(String(manner.seeds[index])));
      const reply = this.#call(step, args);
      takeAnswers();
      send(reply);
    }
  }

  #call(step: string, args: Value[]): Reply {
    this.#called = new Set();
    this.#beyondStandIn = new Set();
    const hasDecoy = this.#decoyFields(step).some(Boolean);
    const decoy = new Decoy();
    const { outcome, containers } = this.#attempt(step, hasDecoy ? this.#armed(step, args, decoy) : args);
    const called = [...this.#called];
    const beyondStandIn = this.#beyondStandIn.size > 0 ? [...this.#beyondStandIn] : undefined;
    const decoyRead =
      decoy.read && decoy.wasTakenWhole ? this.#readUnlessCopy(step, args, outcome, decoy.read) : decoy.read;
    const traces = {
      called,
      beyondStandIn,
      decoyRead,
      sightings: this.#manner.watchesVariables && this.#sightings,
    };
    return { type: "outcome", outcome: { ...outcome, ...traces }, mould: containers };
  }

  #decoyFields(step: string): (string | undefined)[] {
    return this.#signatures.get(step)?.parameters.map(({ decoyField }) => decoyField) ?? [];
  }

  /** A copy, since a decoy can take further runs. */
  #armed(step: string, args: Value[], decoy: Decoy | Tokens): unknown[] {
    const fields = this.#decoyFields(step);
    return structuredClone(args).map((arg, index) => {
      const field = fields[index];
      return field === undefined ? arg : { ...Object(arg), [field]: decoy.arm(Object(arg)[field]) };
    });
  }

  /** A call that took every number is run again, to see whether it only converted or copied them. */
  #readUnlessCopy(step: string, args: Value[], first: Outcome, read: Read): Read | undefined {
    const endsAlike = (decoy: Decoy | Tokens): boolean => {
      const budget = setPrintBudget(0);
      const { outcome } = this.#attempt(step, this.#armed(step, args, decoy));
      setPrintBudget(budget);
      return outcome.kind === first.kind && decoy.wasTakenWhole;
    };
    const decoy = new Decoy();
    if (withConversionsWatched(() => endsAlike(decoy)) && !decoy.read) return undefined;
    const tokens = new Tokens();
    if (endsAlike(tokens) && !tokens.use) return undefined;
    return tokens.use?.location ? tokens.use : (decoy.read ?? read);
  }

  #attempt(step: string, args: unknown[]): Ending {
    const { scenario, replays, rewrites } = this.#manner;
    const slot = this.#steps.get(step);
    if (!slot && !scenario) return { outcome: { kind: "threw", message: `${step} is not defined.` } };
    const call = async (): Promise<Ending> => {
      if (replays && slot) {
        const isClass = this.#signatures.get(step)?.form === "class";
        const value = await replay(slot.value.bind(slot.holder), isClass, args as Use[]);
        return { outcome: { kind: "returned", value } };
      }
      let value = this.#invoke(step, args);
      const promised = typeof Object(value).then === "function";
      if (promised) value = await value;
      const { value: plain, mould } = this.#exampleOf(step, value, promised, scenario && ANY);
      return { outcome: { kind: "returned", value: plain }, containers: mould };
    };
    // A call that is run again for its decoy is watched afresh.
    this.#sightings = [];
    const { state, result } = rewrites
      ? this.rewrites.during(rewrites, this.#sightings, () => settle(call()))
      : settle(call());
    if (state === "fulfilled") return result as Ending;
    return {
      outcome: {
        kind: "threw",
        ...(state === "rejected" ? describeError(result) : { message: NEVER_SETTLES }),
        ...(slot && isStub(slot.value) && { isStub: true }),
      },
    };
  }

  #invoke(step: string, args: unknown[]): unknown {
    const { scenario } = this.#manner;
    const signature = this.#signatures.get(step);
    const built = scenario || signature?.returns.kind === "any" ? (args as Value[]).map(unbox) : args;
    if (scenario)
      return this.#scenarios.function(scenario)(
        ...(scenario.takesWork ? [this.#scenarios.work] : []),
        ...built,
      );
    const { value: own, holder, name } = this.#steps.get(step) as Slot;
    const value = this.#manner.rewrites ? (holder[name] as StudentFunction) : own;
    return signature?.form === "class"
      ? Reflect.construct(value, built)
      : Reflect.apply(value, holder, built);
  }

  /** Handing the data back, as an extra field, is no read. */
  #exampleOf(
    step: string,
    value: unknown,
    promised: boolean,
    shape = this.#signatures.get(step)?.returns,
  ): { value: Value; mould: Containers } {
    return unwatched(() => ({ value: toPlain(value, shape), mould: { promised, mould: mouldOf(value) } }));
  }

  #intercept(step: string, original: StudentFunction): StudentFunction {
    const { returns, form } = this.#signatures.get(step) as Signature;
    const isReplayed = returns.kind === "any";
    const askInstead = (args: unknown[]): Answer | undefined =>
      isReplayed ? this.#askAbout(step, [useOf(args)]) : this.#ask(step, args);
    return new Proxy(original, {
      apply: (_target, self, args) => {
        if (original === this.#underTest) return Reflect.apply(original, self, args);
        this.#called.add(step);
        const answer = this.#standIns.includes(step) ? askInstead(args) : undefined;
        if (answer?.value === undefined) {
          const result = Reflect.apply(original, self, args);
          this.#innerResults.set(step, result);
          return result;
        }
        const { promised, mould } = (answer.mould as Containers | undefined) ?? {
          promised: Reflect.get(original, Symbol.toStringTag) === "AsyncFunction",
        };
        const value = isReplayed ? resultOf(answer.value as Replayed, args) : pour(answer.value, mould);
        deferExtras(value, returns, {
          result: () => Reflect.apply(original, self, args),
          onRead: () => this.#beyondStandIn.add(step),
        });
        return promised ? Promise.resolve(value) : value;
      },
      construct: (_target, args, kind) => {
        const own = (): object => Reflect.construct(original, args, kind);
        if (original === this.#underTest) return own();
        this.#called.add(step);
        if (!this.#standIns.includes(step) || form !== "class") return own();
        const replayed = (history: Use[]): Replayed | undefined =>
          this.#askAbout(step, history)?.value as Replayed | undefined;
        // An instance of a subclass has methods that the solution's class knows nothing of.
        const history = kind.prototype === original.prototype ? [useOf(args)] : [];
        return replayed(history) ? remote(original, replayed, history) : own();
      },
    });
  }

  #ask(step: string, args: unknown[]): Answer | undefined {
    const parameters = this.#signatures.get(step)?.parameters ?? [];
    if (args.length !== parameters.length) this.#beyondStandIn.add(step);
    // Further arguments often change nothing: a flag for printing, or the index that `map` passes.
    const known = args.slice(0, parameters.length).map((arg, i) => toPlain(arg, parameters[i].shape));
    return this.#send(step, known);
  }

  #askAbout(step: string, history: Use[]): Answer | undefined {
    const answer = this.#send(step, history);
    if (answer?.value === undefined) this.#beyondStandIn.add(step);
    return answer;
  }

  #send(step: string, args: Value[]): Answer | undefined {
    return ask({ step, args, example: this.#takeExample(step) });
  }

  #takeExample(step: string): Example | undefined {
    const inner = this.#innerResults.get(step);
    this.#innerResults.delete(step);
    if (!(inner instanceof Promise))
      return inner === undefined ? undefined : this.#exampleOf(step, inner, false);
    const { state, result } = inspectPromise(inner);
    return state === "fulfilled" ? this.#exampleOf(step, result, true) : undefined;
  }
}
