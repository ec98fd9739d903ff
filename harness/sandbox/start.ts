import { GraderError } from "../errors.ts";
import type { Program } from "../intake/submission.ts";
import { Connection } from "./connection.ts";
import type { SandboxOptions } from "./contract.ts";
import type { Launcher, Prepared } from "./launcher.ts";
import { LIMITS } from "./limits.ts";
import type { LoadRequest, Reply } from "./protocol.ts";

const preparations = new WeakMap<Program, Promise<Prepared>>();

/** A fresh process that is ready for the program, and the program's code for it. */
export async function startChild(
  launcher: Launcher,
  { given }: SandboxOptions,
  program: Program,
  isWhole = false,
): Promise<{ connection: Connection; confined: boolean; prepared: Prepared }> {
  const connection = new Connection(await launcher.start(program, isWhole), given);
  try {
    connection.watchdog.allow(LIMITS.startSeconds);
    const preparation = preparations.get(program) ?? launcher.prepare(program);
    preparations.set(program, preparation);
    const [reply, prepared] = await Promise.all([greeting(connection), preparation]);
    if (program.language === "python") await connection.watchdog.excuseLibraries();
    return { connection, confined: reply.confined, prepared };
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** What every way of loading tells a child. */
export function loadRequest(
  { signatures, forbidden, given = [] }: SandboxOptions,
  code: object,
): Omit<LoadRequest, "skip" | "definitionsOnly" | "printBudget"> {
  const listing = given.map(({ path, bytes }) => ({ path, size: bytes.length }));
  return { type: "load", code, signatures, forbidden, given: listing };
}

async function greeting(connection: Connection): Promise<Extract<Reply, { type: "ready" }>> {
  const reply = await connection.next();
  if (reply.type === "ready") {
    connection.watchdog.rest();
    return reply;
  }
  const cause = reply.type === "lost" ? reply.loss.message : "It sent a message out of turn.";
  throw await startFailure(connection, cause);
}

/** No student code has run, so the fault is ours. */
export async function startFailure(connection: Connection, cause: string): Promise<GraderError> {
  return new GraderError(`The sandbox did not start. ${cause} ${await connection.close()}`.trim());
}
