import { LIMITS } from "./limits.ts";
import type { Outcome } from "./outcome.ts";
import type { Loss, Watchdog } from "./watchdog.ts";

/** Follows a traced round into and out of the student's functions, and cuts short those known to hang. */
export class Trail {
  readonly #used = new Set<string>();
  readonly #open: Array<{ name: string; since: number }> = [];
  readonly #endsAt: number;

  /** `patience` is how long the whole round may take, and how it ends after that. */
  constructor(
    private readonly watchdog: Watchdog,
    private readonly hanging: string[],
    private readonly patience: { seconds: number; loss: Loss },
  ) {
    watchdog.hurry(patience.seconds, patience.loss);
    this.#endsAt = watchdog.spentSeconds + patience.seconds;
  }

  enter(name: string): void {
    this.#used.add(name);
    this.#open.push({ name, since: this.watchdog.spentSeconds });
    if (!this.hanging.includes(name)) return;
    const message = `The code does not come back from ${name}, which has already passed a time limit.`;
    this.watchdog.hurry(LIMITS.hangingHelperSeconds, { kind: "timeout", message });
  }

  leave(): void {
    const name = this.#open.pop()?.name;
    if (name === undefined || !this.hanging.includes(name)) return;
    this.watchdog.hurry(this.#endsAt - this.watchdog.spentSeconds, this.patience.loss);
  }

  /** Adds what the trail shows to a call's outcome. */
  mark(outcome: Outcome): Outcome {
    if (this.#used.size + this.#open.length === 0) return outcome;
    const entered = [...this.#used];
    this.#used.clear();
    const stuck = this.#open.findLastIndex(
      ({ name, since }) =>
        this.hanging.includes(name) || this.watchdog.spentSeconds - since >= LIMITS.stuckSeconds,
    );
    if (outcome.kind !== "timeout" || stuck < 0) return { ...outcome, entered };
    return { ...outcome, entered, stuckIn: this.#open.slice(0, stuck + 1).map(({ name }) => name) };
  }
}
