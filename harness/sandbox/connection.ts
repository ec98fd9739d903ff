import { GraderError } from "../errors.ts";
import type { GivenFile } from "./contract.ts";
import type { Child } from "./launcher.ts";
import { LIMITS } from "./limits.ts";
import type { Reply } from "./replies.ts";
import { ProtocolError, ReplyReader } from "./reply-reader.ts";
import { meterFor } from "./usage.ts";
import { type Loss, OUT_OF_MEMORY, Watchdog } from "./watchdog.ts";

type Lost = { type: "lost"; loss: Loss };

export const OUT_OF_TURN = "sent the grader a message out of turn";

/** Every submission reads the same files, so each is encoded once. */
const encodedFiles = new WeakMap<Uint8Array, Buffer>();

const misconduct = (fault: string): Loss => ({ kind: "crashed", message: `The program ${fault}.` });

/** One watched child: requests go in, and valid replies come out until it is lost. */
export class Connection {
  readonly watchdog: Watchdog;
  readonly #child: Child;
  readonly #reader = new ReplyReader();
  readonly #unfetched: Map<string, GivenFile>;
  #inbox: Reply[] = [];
  #taken = 0;
  #receivedBytes = 0;
  #loss: Loss | undefined;
  #graderFault: string | undefined;
  #wake: (() => void) | undefined;

  constructor(child: Child, given: GivenFile[] = []) {
    this.#unfetched = new Map(given.map((file) => [file.path, file]));
    this.#child = child;
    this.watchdog = new Watchdog(meterFor(process.platform), child.pid, (loss) => this.#lose(loss));
    // A broken pipe means that the child has ended, which its output reports.
    child.input.on("error", () => {});
    child.output.on("error", () => {});
    child.output.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.output.once("close", async () => {
      const { outOfMemory, reason, graderFault } = await child.exited;
      if (!this.#loss) this.#graderFault = graderFault;
      this.#lose(
        outOfMemory ? OUT_OF_MEMORY : { kind: "crashed", message: `The process ended (${reason}).` },
      );
    });
  }

  get isLost(): boolean {
    return this.#loss !== undefined;
  }

  /** Starts an exchange, with fresh budgets for time and output. */
  request(json: string, cpuSeconds: number): void {
    this.#receivedBytes = 0;
    this.watchdog.allow(cpuSeconds);
    this.send(json);
  }

  send(json: string): void {
    // A child that asks without reading the answers would otherwise fill our memory.
    if (this.#child.input.writableLength > LIMITS.exchangeBytes)
      this.reject("stopped listening to the grader");
    else this.#child.input.write(`${json}\n`);
  }

  async next(): Promise<Reply | Lost> {
    while (this.#taken === this.#inbox.length) {
      this.#inbox = [];
      this.#taken = 0;
      if (this.#graderFault) throw new GraderError(this.#graderFault);
      if (this.#loss) return { type: "lost", loss: this.#loss };
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#inbox[this.#taken++];
  }

  /** Ends a child that misbehaved, and drops what else it said. `fault` completes "The program …". */
  reject(fault: string): void {
    this.#taken = this.#inbox.length;
    this.#lose(misconduct(fault));
  }

  /** Resolves, once the process is gone, to what its runtime had to say. */
  async close(): Promise<string> {
    this.reject("was stopped by the grader");
    return (await this.#child.exited).diagnostics ?? "";
  }

  #receive(chunk: Buffer): void {
    if (this.#loss) return;
    this.watchdog.hear();
    try {
      for (const { reply, bytes } of this.#reader.read(chunk)) {
        // A question is forgotten once answered, unless the child piles them up.
        if (reply.type !== "ask" || this.#taken < this.#inbox.length) this.#receivedBytes += bytes;
        if (this.#receivedBytes > LIMITS.exchangeBytes) throw new ProtocolError("returned far too much data");
        if (reply.type === "fetch") this.#deliver(reply.path);
        else this.#inbox.push(reply);
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.#lose(misconduct(error.message));
    }
    this.#wake?.();
  }

  /** A child keeps what it has fetched, so each file is sent once at most. */
  #deliver(path: string): void {
    const file = this.#unfetched.get(path);
    if (!file) throw new ProtocolError(OUT_OF_TURN);
    this.#unfetched.delete(path);
    const { bytes } = file;
    const line =
      encodedFiles.get(bytes) ?? Buffer.from(`${Buffer.from(bytes).toString("base64")}\n`, "latin1");
    encodedFiles.set(bytes, line);
    this.#child.input.write(line);
  }

  #lose(loss: Loss): void {
    if (this.#loss) return;
    this.#loss = loss;
    this.watchdog.stop();
    this.#child.kill();
    this.#wake?.();
  }
}
