import { GraderError } from "../../errors.ts";
import type { Program } from "../../intake/submission.ts";
import type { SandboxOptions } from "../contract.ts";
import type { Child, Exit, Launcher } from "../launcher.ts";
import { pythonCode } from "./code.ts";
import { ForkServer } from "./fork-server.ts";
import type { Ending, HostOptions, Worker } from "./host-process.ts";
import { DRAWING, installCommand, librariesImportedBy, mentions, packagesOf } from "./libraries.ts";
import { startLoneWorker } from "./lone-worker.ts";

// The exit statuses of `host/launcher.py`.
const OUT_OF_MEMORY_STATUS = 99;
const FIRST_MISSING_LIBRARY_STATUS = 100;

/** Played by the host's stand-ins, so never worth loading for a lab's functions. */
const NEVER_LOADED = ["matplotlib", "mpl_toolkits", "seaborn", "plotly", "google", "IPython"];

export function createPythonLauncher(given: SandboxOptions): Launcher {
  const allowedImports = packagesOf(given.allowedImports).filter((name) => !NEVER_LOADED.includes(name));
  const options = { ...given, allowedImports, draws: false };
  // scikit-learn's guide saves models with joblib, which comes with it.
  const extras = [...DRAWING, ...(allowedImports.includes("sklearn") ? ["joblib"] : [])];
  const wholeOptions = {
    ...given,
    allowedImports: [...new Set([...allowedImports, ...extras])],
    draws: true,
  };
  // A fork costs more the more is loaded, so programs that need only numpy have a server of their own.
  const servers = new Map<"numpy" | "more" | "whole", ForkServer>();

  function requireConfinement(obstacle: string | null): void {
    if (obstacle === null || options.allowUnconfined) return;
    throw new GraderError(
      `Python submissions cannot be confined here: ${obstacle}. Grade on Linux, in WSL 2, or in the image ` +
        "built from labgrade's Dockerfile. For code that you trust with your files, pass --unconfined.",
    );
  }

  async function startWorker(options: HostOptions, preload: string[]): Promise<Worker> {
    if (process.platform !== "linux") {
      requireConfinement("only Linux offers the means");
      return startLoneWorker(options, preload);
    }
    const kind = options.draws ? "whole" : preload.length === 0 ? "numpy" : "more";
    let server = servers.get(kind);
    if (!server || server.isLost) server = new ForkServer(options);
    servers.set(kind, server);
    requireConfinement((await server.greeting).obstacle);
    return server.fork(preload);
  }

  function interpret(ending: Ending, program: Program, missing: string[]): Exit {
    if ("hostLost" in ending) return { outOfMemory: false, reason: "", graderFault: ending.hostLost };
    if ("signal" in ending) return { outOfMemory: false, reason: `signal ${ending.signal}` };
    const exit = { outOfMemory: ending.code === OUT_OF_MEMORY_STATUS, reason: `exit code ${ending.code}` };
    // A student can exit with any status, so it counts only when it agrees with what we know.
    const library = wholeOptions.allowedImports[ending.code - FIRST_MISSING_LIBRARY_STATUS];
    const isUsed = library === "matplotlib" || mentions(program, library);
    if (!missing.includes(library) || !isUsed) return exit;
    const command = installCommand(options.python, library);
    const graderFault = `This submission imports ${library}, which the lab allows and this machine lacks. Install it with: ${command}`;
    return { ...exit, graderFault };
  }

  return {
    async prepare(program) {
      return pythonCode(program);
    },
    async start(program, isWhole): Promise<Child> {
      const host = isWhole ? wholeOptions : options;
      const files = [...program.files, { path: "checks.py", text: given.labCode ?? "" }];
      const preload = librariesImportedBy({ files }, host.allowedImports);
      const { missing, ended, ...worker } = await startWorker(host, preload);
      return { ...worker, exited: ended.then((ending) => interpret(ending, program, missing)) };
    },
    async close() {
      await Promise.all([...servers.values()].map((server) => server.close()));
      servers.clear();
    },
  };
}
