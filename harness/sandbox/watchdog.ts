import { LIMITS } from "./limits.ts";
import type { Meter, Usage } from "./usage.ts";

/** Why a process is gone. */
export interface Loss {
  kind: "timeout" | "memory" | "crashed";
  message: string;
}

export const OUT_OF_MEMORY: Loss = {
  kind: "memory",
  message: `The code ran out of memory (the limit is ${LIMITS.memoryBytes / 2 ** 20} MB).`,
};

/**
 * Holds a process to its limits from outside. Time is charged from one reading to the next, so quick work
 * costs no reading at all, and a process is never charged for waiting on a busy machine.
 */
export class Watchdog {
  /** Over the whole life of the process. */
  cpuSeconds = 0;
  /** Likewise, but not while at rest. */
  idleSeconds = 0;
  readonly #meter: Meter;
  readonly #pid: number;
  readonly #onLoss: (loss: Loss) => void;
  #timer: NodeJS.Timeout | undefined;
  #libraryBytes = 0;
  #wasHeard = false;
  #isExcused = false;
  #haste: { seconds: number; startedAt?: number; loss: Loss } | undefined;
  #budget: { seconds: number; startedAt?: number; idleSeconds: number; resting?: true } | undefined;

  constructor(meter: Meter, pid: number, onLoss: (loss: Loss) => void) {
    this.#meter = meter;
    this.#pid = pid;
    this.#onLoss = onLoss;
    this.#schedule();
  }

  /** What the process has cost, which a busy machine does not add to. */
  get spentSeconds(): number {
    return this.cpuSeconds + this.idleSeconds;
  }

  /** Beside the budget, and until the process rests: it is lost once it has spent this much more. */
  hurry(seconds: number, loss: Loss): void {
    this.#haste = { seconds, loss };
  }

  /** The libraries that were loaded before any of the program's code are not the program's doing. */
  async excuseLibraries(): Promise<void> {
    const usage = await this.#meter.read(this.#pid).catch(() => undefined);
    this.#libraryBytes = Math.max(0, (usage?.residentBytes ?? 0) - LIMITS.memoryBytes / 4);
  }

  /** Replaces the current budget. */
  allow(seconds: number): void {
    this.#budget = { seconds, idleSeconds: 0 };
  }

  /** This much of the current budget went on work for the grader. */
  refund(seconds: number): void {
    if (this.#budget?.startedAt !== undefined) this.#budget.startedAt += seconds;
  }

  /** The process is waiting for a request, which may take any time. It still may not spin for ever. */
  rest(): void {
    this.#haste = undefined;
    this.#budget = { seconds: LIMITS.startSeconds, idleSeconds: 0, resting: true };
  }

  /** The process has spoken. If it was just found asleep, then it was waiting for a busy grader. */
  hear(): void {
    this.#wasHeard = true;
  }

  /** The process is waiting for this, so it is not idle meanwhile. */
  async excusing<Awaited>(wait: Promise<Awaited>): Promise<Awaited> {
    this.#isExcused = true;
    try {
      return await wait;
    } finally {
      this.#isExcused = false;
      this.hear();
    }
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedule(): void {
    this.#timer = setTimeout(() => this.#poll(), this.#meter.intervalSeconds * 1000);
  }

  async #poll(): Promise<void> {
    this.#wasHeard = false;
    const usage = await this.#meter.read(this.#pid).catch(() => undefined);
    // What the process had said by then arrives within this turn of the event loop.
    await new Promise((resolve) => setImmediate(resolve));
    if (this.#timer === undefined) return;
    this.#schedule();
    // Without a reading the time counts as idle, so that even an unreadable process ends.
    const loss = this.#judge(usage ?? { cpuSeconds: this.cpuSeconds, residentBytes: 0, mayBeAsleep: true });
    if (loss) this.#onLoss(loss);
  }

  #judge({ cpuSeconds, residentBytes, mayBeAsleep }: Usage): Loss | undefined {
    const idle = mayBeAsleep && !this.#wasHeard && !this.#isExcused && cpuSeconds === this.cpuSeconds;
    this.cpuSeconds = cpuSeconds;
    if (residentBytes - this.#libraryBytes > LIMITS.memoryBytes) return OUT_OF_MEMORY;
    const budget = this.#budget;
    if (!budget) return undefined;
    budget.startedAt ??= cpuSeconds;
    if (idle && !budget.resting) {
      budget.idleSeconds += this.#meter.intervalSeconds;
      this.idleSeconds += this.#meter.intervalSeconds;
    }
    if (cpuSeconds - budget.startedAt > budget.seconds) {
      return { kind: "timeout", message: `The code passed its limit of ${budget.seconds} s of CPU time.` };
    }
    if (budget.idleSeconds > LIMITS.idleSeconds) {
      return { kind: "timeout", message: `The code slept or waited for over ${LIMITS.idleSeconds} s.` };
    }
    const haste = this.#haste;
    if (!haste) return undefined;
    haste.startedAt ??= this.spentSeconds;
    return this.spentSeconds - haste.startedAt > haste.seconds ? haste.loss : undefined;
  }
}
