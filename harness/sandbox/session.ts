import type { Signature, Value } from "../values/shape.ts";
import type { Connection } from "./connection.ts";
import type { Batch, Loaded, Session, StandIns } from "./contract.ts";
import { layOutLike } from "./layout.ts";
import { LIMITS } from "./limits.ts";
import type { Load, Loader } from "./loader.ts";
import type { Outcome } from "./outcome.ts";
import { type Answer, type Example, encode, type RunRequest } from "./protocol.ts";
import { shorten, type Transcript } from "./transcript.ts";

/** Every submission is asked the same questions, so each argument list is encoded once. */
const encodedCalls = new WeakMap<Value[], string>();

export function encodeArguments(args: Value[]): string {
  const json = encodedCalls.get(args) ?? encode(args);
  encodedCalls.set(args, json);
  return json;
}

function encodeRun({ calls, standIns, cpuSeconds, ...manner }: Batch): string {
  const head: Omit<RunRequest, "calls"> = { type: "run", ...manner, standIns: standIns?.steps ?? [] };
  const lists = calls.map(encodeArguments);
  return `${JSON.stringify(head).slice(0, -1)},"calls":[${lists.join(",")}]}`;
}

function cpuSecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Runs batches for one program, in as many processes as it takes. */
export class ProgramSession implements Session {
  readonly loaded: Loaded;
  readonly #loader: Pick<Loader, "load">;
  readonly #signatures: Signature[];
  readonly #transcript: Transcript;
  readonly #examples = new Map<string, Example>();
  #connection: Connection | undefined;

  constructor(loader: Pick<Loader, "load">, first: Load, signatures: Signature[]) {
    this.loaded = first.loaded;
    this.#loader = loader;
    this.#signatures = signatures;
    this.#transcript = first.transcript;
    this.#connection = first.connection;
  }

  async run(batch: Batch): Promise<Outcome[]> {
    if (batch.calls.length === 0) return [];
    const outcomes = await this.#attempt(batch);
    // A crash of the student's making repeats. One of the machine's, such as a stray signal, does not.
    return outcomes.at(-1)?.kind === "crashed" && this.#connection ? this.#attempt(batch) : outcomes;
  }

  async #attempt(batch: Batch): Promise<Outcome[]> {
    let failure = this.loaded.failure;
    if (!failure && (!this.#connection || this.#connection.isLost)) {
      await this.forget();
      // What top-level code prints was recorded the first time.
      const load = await this.#loader.load(this.#transcript.budget === 0 ? 0 : 2 * LIMITS.printedCharacters);
      this.#connection = load.connection;
      failure = load.loaded.failure;
    }
    if (this.#connection) return this.#exchange(this.#connection, batch);
    return batch.calls.map(() => ({ kind: "crashed", message: failure?.message ?? "" }));
  }

  async forget(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }

  printed(): { text: string; truncated: boolean } {
    return this.#transcript.read();
  }

  close(): Promise<void> {
    return this.forget();
  }

  async #exchange(connection: Connection, batch: Batch): Promise<Outcome[]> {
    const { calls, standIns } = batch;
    const cpuSeconds = batch.cpuSeconds * LIMITS.standInFactor;
    const outcomes: Outcome[] = [];
    let answeringSeconds = 0;
    let questions = 0;
    connection.request(encodeRun(batch), batch.cpuSeconds);
    while (outcomes.length < calls.length) {
      const reply = await connection.next();
      if (reply.type === "lost") return calls.map((_, index) => outcomes[index] ?? reply.loss);
      if (reply.type === "printed") this.#transcript.add(reply.text);
      else if (reply.type === "outcome") outcomes.push(this.#accept(batch, reply.outcome, reply.mould));
      else if (reply.type === "ask" && standIns?.steps.includes(reply.step)) {
        if (++questions === 1) connection.watchdog.allow(cpuSeconds);
        if (reply.example) this.#remember(reply.step, reply.example);
        const start = process.cpuUsage();
        const answer = this.#answer(standIns, reply.step, reply.args);
        answeringSeconds += cpuSecondsSince(start);
        connection.send(encode(await connection.watchdog.excusing(answer)));
        if (answeringSeconds > cpuSeconds) connection.reject("called its other steps far too often");
      } else connection.reject("sent the grader a message out of turn");
    }
    connection.watchdog.rest();
    return outcomes;
  }

  #accept({ step, scenario }: Batch, outcome: Outcome, mould: Value | undefined): Outcome {
    if (outcome.kind !== "returned") return { ...outcome, message: shorten(outcome.message) };
    if (!scenario) this.#remember(step, { value: outcome.value, mould });
    return outcome;
  }

  #remember(step: string, example: Example): void {
    const { value } = example;
    // Nothing, or an empty list, shows no layout.
    if (value !== null && !(Array.isArray(value) && value.length === 0)) this.#examples.set(step, example);
  }

  async #answer(standIns: StandIns, step: string, args: Value[]): Promise<Answer> {
    const value = await standIns.answer(step, args);
    const signature = this.#signatures.find(({ name }) => name === step);
    if (value === undefined || !signature) return { type: "answer" };
    const example = this.#examples.get(step);
    return {
      type: "answer",
      value: layOutLike(value, example?.value, signature.returns),
      mould: example?.mould,
    };
  }
}
