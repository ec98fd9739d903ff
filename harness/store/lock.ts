import { randomBytes, randomInt } from "node:crypto";
import {
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  utimes,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, UsageError } from "../errors.ts";
import { digest } from "./digest.ts";

export interface Lock {
  /** Throws if another run took the folder while this one was suspended. */
  assertHeld(): void;
  release(): void;
}

const CLAIM_NAME = /^([\da-f]+)-(\d+)-(\d*)-[\da-f]+(-brief)?\.lock$/;
const HEARTBEAT_MS = 1000;
/** How long a claim from another machine must lie still before its run is taken for dead. */
const SILENCE_MS = 20_000;
/** How long a brief run is waited for. */
const PATIENCE_MS = 180_000;
const ATTEMPTS = 3;
const HAS_PROC = existsSync("/proc/self/stat");

/**
 * Each run leaves a claim of its own in `folder`, then looks for others. No name is ever used twice,
 * so clearing a dead run's claim cannot race with a new run's. A brief run, as the desk's are, is waited for.
 */
export async function acquireLock(folder: string, outDir: string, isBrief = false): Promise<Lock> {
  const name = `${machine()}-${process.pid}-${startTime(process.pid) ?? ""}-${randomBytes(4).toString("hex")}${isBrief ? "-brief" : ""}.lock`;
  const patience = Date.now() + PATIENCE_MS;
  for (let attempt = 0; ; ) {
    const lock = claim(join(folder, name), outDir);
    const rival = await findRival(folder, name);
    if (rival === undefined) return lock;
    lock.release();
    if (!(rival.isBrief && Date.now() < patience) && ++attempt === ATTEMPTS) {
      throw new UsageError(
        `Another labgrade run (process ${rival.pid}) is using ${outDir}. Wait for it to end, or choose another --out.`,
      );
    }
    // Two runs that start together see each other, and both step back.
    await sleep(randomInt(20, 200));
  }
}

function claim(path: string, outDir: string): Lock {
  writeFileSync(path, "");
  // A beat that fails means that the claim is gone, which `assertHeld` reports.
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  const release = (): void => {
    clearInterval(heartbeat);
    process.off("exit", release);
    rmSync(path, { force: true });
  };
  process.on("exit", release);
  return {
    release,
    assertHeld() {
      if (!existsSync(path))
        throw new UsageError(`Another labgrade run has taken over ${outDir}, so this one stopped.`);
    },
  };
}

/** Another live run. Claims of dead ones are removed. */
async function findRival(
  folder: string,
  ownName: string,
): Promise<{ pid: string; isBrief: boolean } | undefined> {
  for (const name of readdirSync(folder)) {
    const [, host, pid, started, brief] = CLAIM_NAME.exec(name) ?? [];
    if (name === ownName || pid === undefined) continue;
    const path = join(folder, name);
    const knownAlive = host === machine() ? isRunning(Number(pid), started) : undefined;
    if (knownAlive ?? (await isBeating(path))) return { pid, isBrief: brief !== undefined };
    rmSync(path, { force: true });
  }
  return undefined;
}

/** Process ids mean something only on one host and, on Linux, in one container. */
function machine(): string {
  return digest([hostname(), HAS_PROC && readlinkSync("/proc/self/ns/pid")]).slice(0, 12);
}

/** Undefined where a live process with this id may be another one that has reused it. */
function isRunning(pid: number, started: string): boolean | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === "ESRCH") return false;
  }
  const now = startTime(pid);
  return now === undefined ? undefined : now === started;
}

/** In clock ticks since boot, where Linux tells. A killed process that nobody has reaped reads "0". */
function startTime(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? "0" : fields[19];
  } catch {
    return undefined;
  }
}

/** Watches for a change, because two machines' clocks cannot be compared. */
async function isBeating(path: string): Promise<boolean> {
  const touched = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const first = touched();
  for (let waited = 0; first !== undefined && waited < SILENCE_MS; waited += HEARTBEAT_MS) {
    await sleep(HEARTBEAT_MS);
    const latest = touched();
    if (latest !== first) return latest !== undefined;
  }
  return false;
}
