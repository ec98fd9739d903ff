import { GraderError } from "../../errors.ts";
import type { Program } from "../../intake/submission.ts";
import type { SandboxOptions } from "../contract.ts";
import type { Child, Exit, Launcher } from "../launcher.ts";
import { pythonCode } from "./code.ts";
import { ForkServer } from "./fork-server.ts";
import {
  canFork,
  type Ending,
  type HostOptions,
  INSTALL_PYTHON,
  UnusablePython,
  type Worker,
} from "./host-process.ts";
import { ANY_PYTHON, interpreters, likeliestPython, venvIn } from "./interpreters.ts";
import {
  DRAWING,
  DRAWING_MODULES,
  INERT_LIBRARIES,
  installCommand,
  librariesImportedBy,
  mentions,
  packagesOf,
} from "./libraries.ts";
import { startLoneWorker } from "./lone-worker.ts";
import { bestPython } from "./versions.ts";

// The exit statuses of `host/launcher.py`.
const OUT_OF_MEMORY_STATUS = 99;
const FIRST_MISSING_LIBRARY_STATUS = 100;

function refusal(obstacle: string): GraderError {
  return new GraderError(
    `Python submissions cannot be confined here: ${obstacle}. Grade on Linux, in WSL 2, or in the image ` +
      "built from labgrade's Dockerfile. For code that you trust with your files, pass --unconfined.",
  );
}

export function createPythonLauncher(given: SandboxOptions): Launcher {
  const allowedImports = packagesOf(given.allowedImports).filter((name) => !INERT_LIBRARIES.includes(name));
  const options = { ...given, allowedImports, drawing: [] };
  // scikit-learn's guide saves models with joblib, which comes with it.
  const extras = [...DRAWING, ...(allowedImports.includes("sklearn") ? ["joblib"] : [])];
  const wholeOptions = {
    ...given,
    allowedImports: [...new Set([...allowedImports, ...extras])],
    drawing: DRAWING_MODULES,
  };
  // A fork costs more the more is loaded, so programs that need only numpy have a server of their own.
  const servers = new Map<"numpy" | "more" | "whole", ForkServer>();

  let python = likeliestPython(given.python);
  let isSettled = given.python !== ANY_PYTHON;

  async function startWithAnyPython(options: HostOptions, preload: string[]): Promise<Worker> {
    const tried = python;
    try {
      if (tried === undefined) throw new UnusablePython(`No Python was found. ${INSTALL_PYTHON}`);
      const worker = await startWorker({ ...options, python: tried }, preload);
      isSettled = true;
      return worker;
    } catch (error) {
      if (!(error instanceof UnusablePython)) throw error;
      if (!isSettled) python = bestPython(interpreters()).path;
      isSettled = true;
      if (python !== tried) return startWithAnyPython(options, preload);
      const [passedOver] = given.python === ANY_PYTHON ? venvIn(".") : [];
      if (!passedOver) throw error;
      throw new GraderError(
        `${error.message}\nThe .venv here was not tried, in case it is a student's. If it is yours, activate it.`,
      );
    }
  }

  async function startWorker(options: HostOptions, preload: string[]): Promise<Worker> {
    if (!canFork()) {
      const worker = await startLoneWorker(options, { preload, seatbelt: !options.allowUnconfined });
      if ("obstacle" in worker) throw refusal(worker.obstacle);
      return worker;
    }
    const kind = options.drawing.length > 0 ? "whole" : preload.length === 0 ? "numpy" : "more";
    let server = servers.get(kind);
    if (!server || server.isLost) server = new ForkServer(options);
    servers.set(kind, server);
    const { obstacle } = await server.greeting;
    if (obstacle !== null && !options.allowUnconfined) throw refusal(obstacle);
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
    const command = installCommand(python ?? given.python, library);
    const graderFault = `This submission imports ${library}, which the lab allows and this machine lacks. Install it with: ${command}`;
    return { ...exit, graderFault };
  }

  return {
    async prepare(program) {
      return pythonCode(program);
    },
    async start(program, isWhole): Promise<Child> {
      if (!given.allowUnconfined && !["linux", "darwin"].includes(process.platform))
        throw refusal("only Linux and macOS offer the means");
      const host = isWhole ? wholeOptions : options;
      const files = [...program.files, { path: "checks.py", text: given.labCode ?? "" }];
      const preload = librariesImportedBy({ files }, host.allowedImports);
      const { missing, ended, ...worker } = await startWithAnyPython(host, preload);
      return { ...worker, exited: ended.then((ending) => interpret(ending, program, missing)) };
    },
    async close() {
      await Promise.all([...servers.values()].map((server) => server.close()));
      servers.clear();
    },
  };
}
