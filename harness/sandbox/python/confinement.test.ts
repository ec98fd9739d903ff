import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import * as assets from "../../assets.ts";
import { GraderError } from "../../errors.ts";
import { notOn } from "../../testing/systems.ts";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";

vi.mock("node:child_process", { spy: true });

const folder = mkdtempSync(join(tmpdir(), "labgrade-python-"));
const canary = join(folder, "canary.txt");
writeFileSync(canary, "secret");
const sandboxes = [];

afterEach(async () => {
  await Promise.all(sandboxes.splice(0).map((sandbox) => sandbox.close()));
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
afterAll(() => rmSync(folder, { recursive: true }));

function sandboxWith(options = {}) {
  sandboxes.push(createSandbox({ ...OPTIONS, ...options }));
  return sandboxes.at(-1);
}

/** An interpreter that runs `setUp` before the host, as if on another kind of machine. */
function interpreterAfter(name, setUp) {
  const path = join(folder, name);
  const run = "import runpy, sys\ndel sys.argv[0]\nrunpy.run_path(sys.argv[0], run_name='__main__')";
  writeFileSync(path, `#!/usr/bin/env python3\n${setUp}\n${run}\n`, { mode: 0o755 });
  return path;
}

/** Has the real kernel answer these calls with an error number, or with 0 for a success that does nothing. */
function kernelAnswering(answers) {
  const rules = answers.map(([call, errno]) => `(0x15, 0, 1, ${call}), (6, 0, 0, 0x50000 + ${errno})`);
  return `import ctypes, struct
rules = [(0x20, 0, 0, 0), ${rules.join(", ")}, (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack("HP", len(rules), ctypes.addressof(code)), 0, 0) == 0`;
}
const [LANDLOCK_CREATE, LANDLOCK_RESTRICT, ENOSYS] = [444, 446, 38];

/** Returns the deeds that succeeded. */
function trying(deeds) {
  return `import os, resource, socket, subprocess, numpy as np
def probe():
    done = []
    for deed in ${JSON.stringify(deeds)}:
        try: eval(deed)
        except (OSError, KeyError, ValueError): continue
        done.append(deed)
    return done`;
}

const HARMLESS = ["np.median([1, 2])", "__import__('xml.dom.minidom')", "__import__('numpy.matlib')"];
const REFUSED = [
  `open('${canary}')`,
  `os.open('${canary}', os.O_RDONLY | os.O_TRUNC)`,
  `open('${folder}/new.txt', 'w')`,
  `os.listdir('${folder}')`,
  `os.remove('${canary}')`,
  `os.chmod('${canary}', 0)`,
  `open('${assets.assetPath("package.json")}')`,
  "open('/proc/self/environ')",
  "os.environ['CANARY']",
  "os.environ['PATH']",
  "socket.socket()",
  "socket.socketpair(type=socket.SOCK_DGRAM)",
  "os.fork() or os._exit(0)",
  "subprocess.run(['/bin/true'])",
  "os.kill(os.getppid(), 0)",
  "resource.setrlimit(resource.RLIMIT_CPU, (100, 100))",
  "os.fstat(3)",
];

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return false;
  }
}

const skips = notOn(["darwin", "win32"], "it needs Landlock and seccomp") || lacksPython();

describe.skipIf(skips)("confining Python", () => {
  it.each([
    ["with Landlock", undefined],
    ["without Landlock", [[LANDLOCK_CREATE, ENOSYS]]],
    ["where Landlock only pretends", [[LANDLOCK_RESTRICT, 0]]],
  ])("keeps files, sockets, processes and the environment away %s", async (name, answers) => {
    vi.stubEnv("CANARY", "secret");
    const python = answers ? interpreterAfter(name, kernelAnswering(answers)) : "python3";
    await withSession(sandboxWith({ python }), trying([...HARMLESS, ...REFUSED]), async (session) => {
      expect(session.loaded.confined).toBe(true);
      expect(await call(session, "probe")).toEqual(returned(HARMLESS));
    });
    expect(readFileSync(canary, "utf8")).toBe("secret");
    expect(readdirSync(folder)).not.toContain("new.txt");
  });

  it("hides labgrade inside a virtual environment, and projects that .pth files name", async () => {
    const python = join(folder, "venv/bin/python");
    const ask = (interpreter, code) => execFileSync(interpreter, ["-c", code], { encoding: "utf8" }).trim();
    execFileSync("python3", ["-m", "venv", "--without-pip", join(folder, "venv")]);
    const packages = ask(python, "import site; print(site.getsitepackages()[0])");
    const numpy = ask("python3", "import numpy, os; print(os.path.dirname(numpy.__path__[0]))");
    writeFileSync(join(packages, "paths.pth"), `${numpy}\n${folder}\n`);
    const root = join(packages, "node/labgrade");
    const host = "harness/sandbox/python/host";
    cpSync(assets.assetPath(host), join(root, host), { recursive: true });
    mkdirSync(join(folder, "venv/lib/node_modules"));
    const hidden = [join(root, "answer.js"), join(folder, "venv/lib/node_modules/answer.js")];
    const shown = join(packages, "node/library.py");
    for (const path of [...hidden, shown]) writeFileSync(path, "");
    vi.spyOn(assets, "assetPath").mockImplementation((path) => join(root, path));

    const deeds = [shown, ...hidden, canary].map((path) => `open('${path}')`);
    expect(await probe(sandboxWith({ python }), trying(deeds))).toEqual(returned([deeds[0]]));
  });

  it("says how to install numpy, and never takes it from PYTHONPATH", async () => {
    execFileSync("python3", ["-m", "venv", "--without-pip", join(folder, "bare")]);
    writeFileSync(join(folder, "bare/numpy.py"), "");
    vi.stubEnv("PYTHONPATH", join(folder, "bare"));
    vi.stubEnv("PYTHONNOUSERSITE", "1");
    const sandbox = sandboxWith({ python: join(folder, "bare/bin/python") });
    await expect(probe(sandbox, "")).rejects.toThrow("-m pip install numpy");
  });

  it("refuses where the kernel cannot confine, unless allowed", async () => {
    const prctl = process.arch === "x64" ? 157 : 167;
    const python = interpreterAfter("no seccomp", kernelAnswering([[prctl, 0]]));
    const refusal = await probe(sandboxWith({ python }), "").catch((error) => error);
    expect(refusal).toBeInstanceOf(GraderError);
    expect(refusal.message).toMatch(/self-test.*WSL.*Dockerfile.*--unconfined/);
    await withSession(
      sandboxWith({ python, allowUnconfined: true }),
      "def probe(): return 1",
      async (session) => {
        expect(session.loaded.confined).toBe(false);
        expect(await call(session, "probe")).toEqual(returned(1));
      },
    );
  });

  it("runs without fork on other systems, but only when allowed", async () => {
    vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
    await expect(probe(sandboxWith(), "")).rejects.toThrow("--unconfined");
    const python = interpreterAfter("no fork", "import os, sys\ndel os.fork\nsys.modules['resource'] = None");
    const source = "import os\ndef probe(): os.write(1, b'noise'); return 1\ndef mean_value(xs): os._exit(0)";
    await withSession(sandboxWith({ python, allowUnconfined: true }), source, async (session) => {
      expect(session.loaded.confined).toBe(false);
      expect(await call(session, "meanValue", [])).toMatchObject({ kind: "crashed" });
      expect(await call(session, "probe")).toEqual(returned(1));
    });
  });

  it("blames a lost fork server on the machine, and starts another", async () => {
    const sandbox = sandboxWith();
    await withSession(sandbox, "def probe():\n  while True: pass", async (session) => {
      const server = vi.mocked(spawn).mock.results.at(-1).value;
      const running = call(session, "probe");
      server.kill("SIGKILL");
      await expect(running).rejects.toThrow(GraderError);
    });
    expect(await probe(sandbox, "def probe(): return 1")).toEqual(returned(1));
  });

  it.each(["linux", "darwin"])("leaves no process behind a killed grader, as on %s", async (platform) => {
    const script = join(folder, "grader.mts");
    writeFileSync(
      script,
      `import { createSandbox } from "${assets.assetPath("harness/sandbox/sandbox.ts")}";
      import { call, OPTIONS, program } from "${assets.assetPath("harness/sandbox/python/testing/small-lab.ts")}";
      Object.defineProperty(process, "platform", { value: "${platform}" });
      const source = "import os\\ndef probe(): return os.getpid(), os.getppid()\\ndef pick(e):\\n  while True: pass";
      const session = await createSandbox({ ...OPTIONS, allowUnconfined: true }).open(program(source));
      const { value } = await call(session, "probe");
      call(session, "pick", []);
      setImmediate(() => console.log(JSON.stringify(value)));`,
    );
    const grader = spawn(process.execPath, ["--import", "tsx", script], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const pids = JSON.parse((await once(grader.stdout, "data")).toString());
    expect(pids.filter(isRunning)).toHaveLength(2);
    grader.kill("SIGKILL");
    await expect.poll(() => pids.filter(isRunning), { timeout: 60_000 }).toEqual([]);
  });
});
