import type { Signature, Value } from "../values/shape.ts";
import { type Connection, OUT_OF_TURN } from "./connection.ts";
import type { Loaded, Round, Session } from "./contract.ts";
import { layOutLike } from "./layout.ts";
import { LIMITS } from "./limits.ts";
import type { Load, Loader } from "./loader.ts";
import type { Outcome, Printed } from "./outcome.ts";
import { type Answer, encode, type RunRequest } from "./protocol.ts";
import type { Example, Reply } from "./replies.ts";
import { Trail } from "./trail.ts";
import { shortened, Transcript } from "./transcript.ts";
import type { Loss } from "./watchdog.ts";

export const OUT_OF_TIME: Loss = {
  kind: "timeout",
  message: `The submission passed its limit of ${LIMITS.submissionSeconds} s in all before this was checked.`,
};

/** Every submission is asked the same questions, so each argument list is encoded once. */
const encodedCalls = new WeakMap<Value[], string>();

export function encodeArguments(args: Value[]): string {
  const json = encodedCalls.get(args) ?? encode(args);
  encodedCalls.set(args, json);
  return json;
}

function encodeRun(round: Round): string {
  const { calls, standIns, tracing, cpuSeconds, patienceSeconds, totalSeconds, ...manner } = round;
  const head: Omit<RunRequest, "calls"> = { type: "run", ...manner, standIns: standIns?.steps ?? [] };
  if (tracing) {
    const { mend, hanging } = tracing;
    head.tracing = {
      reportedCalls: LIMITS.reportedCalls,
      mend: mend && { name: mend.name, runsOwn: !hanging.includes(mend.name) },
    };
  }
  const lists = calls.map(encodeArguments);
  return `${JSON.stringify(head).slice(0, -1)},"calls":[${lists.join(",")}]}`;
}

function cpuSecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Runs rounds for one program, in as many processes as it takes. */
export class ProgramSession implements Session {
  readonly loaded: Loaded;
  readonly #loader: Pick<Loader, "load">;
  readonly #signatures: Signature[];
  readonly #transcript: Transcript;
  readonly #examples = new Map<string, Example>();
  #connection: Connection | undefined;
  /** Spent by processes that have ended. */
  #pastSeconds = 0;

  constructor(loader: Pick<Loader, "load">, first: Load, signatures: Signature[]) {
    this.loaded = first.loaded;
    this.#loader = loader;
    this.#signatures = signatures;
    this.#transcript = first.transcript;
    this.#connection = first.connection;
  }

  async run(round: Round): Promise<Outcome[]> {
    if (round.calls.length === 0) return [];
    const outcomes = await this.#attempt(round);
    // A crash of the student's making repeats. One of the machine's, such as a stray signal, does not.
    return outcomes.at(-1)?.kind === "crashed" && this.#connection ? this.#attempt(round) : outcomes;
  }

  async #attempt(round: Round): Promise<Outcome[]> {
    if (this.#secondsLeft(round) <= 0) return round.calls.map(() => OUT_OF_TIME);
    let failure = this.loaded.failure;
    if (!failure && (!this.#connection || this.#connection.isLost)) {
      await this.forget();
      // What top-level code prints was recorded the first time.
      const load = await this.#loader.load(this.#transcript.budget === 0 ? 0 : 2 * LIMITS.printedCharacters);
      this.#connection = load.connection;
      failure = load.loaded.failure;
    }
    if (this.#connection) return this.#exchange(this.#connection, round);
    return round.calls.map(() => ({ kind: "crashed", message: failure?.message ?? "" }));
  }

  #secondsLeft({ totalSeconds = Number.POSITIVE_INFINITY }: Round): number {
    return totalSeconds - this.spentSeconds();
  }

  spentSeconds(): number {
    return this.#pastSeconds + (this.#connection?.watchdog.spentSeconds ?? 0);
  }

  async forget(): Promise<void> {
    const connection = this.#connection;
    this.#pastSeconds += connection?.watchdog.spentSeconds ?? 0;
    this.#connection = undefined;
    await connection?.close();
  }

  printed(): Printed {
    return this.#transcript.read();
  }

  close(): Promise<void> {
    return this.forget();
  }

  async #exchange(connection: Connection, round: Round): Promise<Outcome[]> {
    const { calls, standIns, tracing } = round;
    const cpuSeconds = round.cpuSeconds * LIMITS.standInFactor;
    const outcomes: Outcome[] = [];
    let answeringSeconds = 0;
    let questions = 0;
    const heard = round.printBudget ? new Transcript(round.printBudget - 1) : undefined;
    connection.request(encodeRun(round), round.cpuSeconds);
    const trail = new Trail(connection.watchdog, tracing?.hanging ?? [], this.#patienceFor(round));
    while (outcomes.length < calls.length) {
      const reply = await connection.next();
      if (reply.type === "lost") {
        const loss = trail.mark(reply.loss);
        return calls.map((_, index) => outcomes[index] ?? loss);
      }
      if (reply.type === "printed") (heard ?? this.#transcript).add(reply.text);
      else if (reply.type === "outcome")
        outcomes.push(trail.mark(this.#accept(round, reply.outcome, reply.mould)));
      else if (reply.type === "enter" && tracing) trail.enter(reply.name);
      else if (reply.type === "leave" && tracing) trail.leave();
      else if (
        reply.type === "ask" &&
        [tracing?.mend?.name, ...(standIns?.steps ?? [])].includes(reply.step)
      ) {
        if (++questions === 1) connection.watchdog.allow(cpuSeconds);
        const start = process.cpuUsage();
        const answer = this.#answer(round, reply);
        answeringSeconds += cpuSecondsSince(start);
        connection.send(encode(await connection.watchdog.excusing(answer)));
        if (answeringSeconds > cpuSeconds) connection.reject("called its other steps far too often");
      } else connection.reject(OUT_OF_TURN);
    }
    connection.watchdog.rest();
    return heard ? outcomes.map((outcome) => ({ ...outcome, printed: heard.read() })) : outcomes;
  }

  #patienceFor(round: Round): { seconds: number; loss: Loss } {
    const [seconds, left] = [round.patienceSeconds ?? Number.POSITIVE_INFINITY, this.#secondsLeft(round)];
    return seconds < left
      ? { seconds, loss: { kind: "timeout", message: "The code passed its time limit." } }
      : { seconds: left, loss: OUT_OF_TIME };
  }

  #accept({ step, scenario, rewrites }: Round, outcome: Outcome, mould: Value | undefined): Outcome {
    if (outcome.kind !== "returned") return shortened(outcome);
    if (!scenario && !rewrites) this.#remember(step, { value: outcome.value, mould });
    return outcome;
  }

  #remember(step: string, example: Example): void {
    const { value } = example;
    // Nothing, or an empty list, shows no layout.
    if (value !== null && !(Array.isArray(value) && value.length === 0)) this.#examples.set(step, example);
  }

  async #answer({ standIns, tracing }: Round, question: Reply<"ask">): Promise<Answer> {
    const { step, args } = question;
    if (tracing?.mend?.name === step)
      return { type: "answer", value: await tracing.mend.answer(args, question.example?.value) };
    if (question.example) this.#remember(step, question.example);
    const value = await standIns?.answer(step, args);
    const signature = this.#signatures.find(({ name }) => name === step);
    if (value === undefined || !signature) return { type: "answer" };
    const example = standIns?.unlike?.includes(step) ? undefined : this.#examples.get(step);
    return {
      type: "answer",
      value: layOutLike(value, example?.value, signature.returns),
      mould: example?.mould,
    };
  }
}
