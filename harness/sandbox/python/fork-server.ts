import { connect } from "node:net";
import { constants } from "node:os";
import { hostFor } from "./head-start.ts";
import { type Ending, type HostOptions, type HostProcess, killProcess, type Worker } from "./host-process.ts";

interface Greeting {
  address: string;
  /** Why this machine cannot confine workers, if it cannot. */
  obstacle: string | null;
}
type Birth = { ticket: number; pid: number; missing: string[] };
/** A negative status is a signal. */
type Death = { ticket: number; status: number };

interface Order {
  born(birth: Birth): void;
  died(ending: Ending): void;
}

/** A Python process with libraries loaded, which forks a worker for each connection to its socket. */
export class ForkServer {
  readonly greeting: Promise<Greeting>;
  isLost = false;
  readonly #host: HostProcess;
  readonly #orders = new Map<number, Order>();
  #tickets = 0;

  constructor(options: HostOptions) {
    let greet: (greeting: Greeting) => void;
    this.#host = hostFor(options);
    this.#host.begin<Greeting | Birth | Death>(options, (event) => {
      if ("address" in event) greet(event);
      else if ("pid" in event) this.#orders.get(event.ticket)?.born(event);
      else this.#orders.get(event.ticket)?.died(endingOf(event.status));
    });
    const greeting = new Promise<Greeting>((resolve, reject) => {
      greet = resolve;
      this.#host.ended.then(() => {
        const fault = this.#host.fault();
        this.isLost = true;
        reject(fault);
        for (const order of this.#orders.values()) order.died({ hostLost: fault.message });
      });
    });
    this.greeting = this.#host.inTime(greeting);
  }

  /** `preload` names the modules to load first, which later workers then have too. */
  async fork(preload: string[]): Promise<Worker> {
    const { address } = await this.greeting;
    if (this.isLost) throw this.#host.fault();
    const ticket = this.#tickets++;
    const socket = connect(`\0${address}`);
    socket.write(`${JSON.stringify({ ticket, preload })}\n`);
    const birth = new Promise<Birth & Pick<Worker, "ended">>((resolve, reject) => {
      socket.on("error", () => reject(this.#host.fault()));
      const ended = new Promise<Ending>((end) => {
        this.#orders.set(ticket, {
          born: (birth) => resolve({ ...birth, ended }),
          died: (ending) => {
            this.#orders.delete(ticket);
            if ("hostLost" in ending) reject(this.#host.fault());
            end(ending);
          },
        });
      });
    });
    const { pid, missing, ended } = await this.#host.inTime(birth);
    const kill = (): void => {
      if (this.#orders.has(ticket)) killProcess(pid);
    };
    return { pid, missing, ended, input: socket, output: socket, kill };
  }

  async close(): Promise<void> {
    this.#host.process.stdin.destroy();
    await this.#host.ended;
  }
}

function endingOf(status: number): Ending {
  if (status >= 0) return { code: status };
  const name = Object.entries(constants.signals).find(([, number]) => number === -status)?.[0];
  return { signal: name ?? `${-status}` };
}
