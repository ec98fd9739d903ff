import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { assetPath } from "../assets.ts";
import { messageOf } from "../errors.ts";
import type { Desk } from "./desk.ts";
import type { Pulse } from "./views.ts";

const TICK_MS = 250;
const QUIET_MS = 1500;
const RETRY_MS = 5000;

/** Keeps the pages and results.json up with the decisions. It works in another process, so no marker waits. */
export class Publisher {
  private published: string;
  private latest: string;
  private due = 0;
  private lastMs = 0;
  private running?: Promise<void>;
  private problem?: string;
  private isUrgent = false;
  private readonly timer = setInterval(() => this.tick(), TICK_MS);

  constructor(
    private readonly desk: Desk,
    private readonly unconfined: boolean,
  ) {
    this.published = this.latest = desk.inputStamp();
  }

  state(): Pulse["reports"] {
    return { isCurrent: this.published === this.desk.inputStamp(), problem: this.problem };
  }

  /** For a marker who is waiting for a copy to be graded. */
  hurry(): void {
    this.isUrgent = true;
    this.tick();
  }

  /** Returns what kept the reports from catching up, if anything did. */
  async close(): Promise<string | undefined> {
    clearInterval(this.timer);
    await this.running;
    if (!this.state().isCurrent) await this.publish();
    return this.problem;
  }

  private tick(): void {
    const stamp = this.desk.inputStamp();
    // A large class takes longer, and so waits for a longer pause.
    if (stamp !== this.latest) this.due = Date.now() + Math.max(QUIET_MS, this.lastMs);
    this.latest = stamp;
    if (this.running || stamp === this.published || (Date.now() < this.due && !this.isUrgent)) return;
    this.isUrgent = false;
    this.running = this.publish().finally(() => {
      this.running = undefined;
    });
  }

  private async publish(): Promise<void> {
    const [stamp, start] = [this.desk.inputStamp(), Date.now()];
    const job = [assetPath("dist/desk-job.js"), this.desk.outDir, String(this.unconfined)];
    try {
      await promisify(execFile)(process.execPath, job);
      [this.published, this.problem, this.lastMs] = [stamp, undefined, Date.now() - start];
    } catch (error) {
      this.problem = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
      this.due = Date.now() + RETRY_MS;
    }
  }
}
