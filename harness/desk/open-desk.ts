import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { userInfo } from "node:os";
import { getRequestListener } from "@hono/node-server";
import { errorCode, messageOf, UsageError } from "../errors.ts";
import { type OutputOptions, readOutput } from "../grade/output.ts";
import { Desk } from "./desk.ts";
import { newKeys } from "./guard.ts";
import { Publisher } from "./publisher.ts";
import { routes } from "./routes.ts";

export interface DeskOptions extends Pick<OutputOptions, "forgetVanished" | "onUpdate"> {
  /** By default any that is free. */
  port?: number;
  /** By default the page asks. */
  marker?: string;
  unconfined?: boolean;
}

export interface OpenDesk {
  address: string;
  /** Returns what kept the reports from catching up, if anything did. */
  close(): Promise<string | undefined>;
}

const HOST = "127.0.0.1";

export async function openDesk(outDir: string, options: DeskOptions = {}): Promise<OpenDesk> {
  const { port = 0, marker, unconfined = false } = options;
  await readOutput(outDir, { ...options, forDesk: { unconfined } });
  const desk = new Desk(outDir);
  const publisher = new Publisher(desk, unconfined);
  const keys = newKeys();
  const app = routes(desk, publisher, keys, { name: marker || userName(), isGiven: Boolean(marker) });
  const server = createServer(getRequestListener(app.fetch)).listen(port, HOST);
  await once(server, "listening").catch(async (error: unknown) => {
    await publisher.close();
    const cause = errorCode(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new UsageError(`The desk cannot listen on port ${port}: ${cause}. Give another --port, or none.`);
  });
  return {
    address: `http://${HOST}:${(server.address() as AddressInfo).port}/?token=${keys.token}`,
    close() {
      server.close();
      server.closeAllConnections();
      return publisher.close();
    },
  };
}

/** A user in a container may have none. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return "";
  }
}
