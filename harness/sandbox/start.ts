import { GraderError } from "../errors.ts";
import type { Program } from "../intake/submission.ts";
import { Connection, OUT_OF_TURN } from "./connection.ts";
import type { Note, SandboxOptions } from "./contract.ts";
import type { Launcher, Prepared } from "./launcher.ts";
import { LIMITS } from "./limits.ts";
import type { LoadRequest } from "./protocol.ts";
import type { Reply } from "./replies.ts";
import type { Loss, Watchdog } from "./watchdog.ts";

/** A program, and where it is to run. */
export interface Launch {
  launcher: Launcher;
  options: SandboxOptions;
  program: Program;
}

interface Plan {
  request: Pick<LoadRequest, "skip" | "definitionsOnly" | "printBudget" | "main">;
  cpuSeconds: number;
  /** Hears each message before the last. False for one that is out of turn. */
  hear(reply: Reply, watchdog: Watchdog): boolean;
}

/** Only with a `report` is the process still there. */
type Started = { confined: boolean; seconds: number } & (
  | { report: Reply<"loaded">; connection: Connection }
  | { failure: Note }
  | { loss: Loss; statement?: Reply<"statement"> }
);

const preparations = new WeakMap<Program, Promise<Prepared>>();

/** Runs a program's top level once, in a fresh process. */
export async function start(launch: Launch, plan: Plan): Promise<Started> {
  const { launcher, options, program } = launch;
  const connection = new Connection(await launcher.start(program, "main" in plan.request), options.given);
  const { watchdog } = connection;
  try {
    watchdog.allow(LIMITS.startSeconds);
    const preparation = preparations.get(program) ?? launcher.prepare(program);
    preparations.set(program, preparation);
    const [{ confined }, prepared] = await Promise.all([greeting(connection), preparation]);
    if (program.language === "python") await watchdog.excuseLibraries();
    const ending = "failure" in prepared ? prepared : await load(connection, prepared.code, options, plan);
    if ("report" in ending) watchdog.rest();
    else await connection.close();
    return { ...ending, confined, seconds: watchdog.spentSeconds };
  } catch (error) {
    await connection.close();
    throw error;
  }
}

async function greeting(connection: Connection): Promise<Reply<"ready">> {
  const reply = await connection.next();
  if (reply.type !== "ready")
    throw await ourFault(
      connection,
      reply.type === "lost" ? reply.loss.message : "It sent a message out of turn.",
    );
  connection.watchdog.rest();
  return reply;
}

async function load(connection: Connection, code: object, options: SandboxOptions, plan: Plan) {
  const { signatures, forbidden } = options;
  const given = (options.given ?? []).map(({ path, bytes }) => ({ path, size: bytes.length }));
  const request: LoadRequest = { type: "load", code, signatures, forbidden, given, ...plan.request };
  connection.request(JSON.stringify(request), plan.cpuSeconds);
  let statement: Reply<"statement"> | undefined;
  for (;;) {
    const reply = await connection.next();
    if (reply.type === "loaded") return { report: reply, connection };
    if (reply.type === "lost") {
      if (!statement && reply.loss.kind === "crashed") throw await ourFault(connection, reply.loss.message);
      return { loss: reply.loss, statement };
    }
    const isInTurn = plan.hear(reply, connection.watchdog);
    if (reply.type === "statement") statement = reply;
    else if (!isInTurn) connection.reject(OUT_OF_TURN);
  }
}

/** No student code has run. */
async function ourFault(connection: Connection, cause: string): Promise<GraderError> {
  return new GraderError(`The sandbox did not start. ${cause} ${await connection.close()}`.trim());
}
