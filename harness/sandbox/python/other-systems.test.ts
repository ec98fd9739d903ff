import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, realpathSync } from "node:fs";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { assetPath } from "../../assets.ts";
import { Classroom } from "../../grade/testing/classroom.ts";
import { notOn } from "../../testing/systems.ts";
import { LIMITS } from "../limits.ts";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** A sandbox as on `platform`, whose Python runs `setUp` before the host. */
function sandboxOn(platform, room, setUp, options = {}) {
  const run = "del sys.argv[0]\nrunpy.run_path(sys.argv[0], run_name='__main__')";
  room.write("python", `#!/usr/bin/env python3\nimport ctypes, json, os, re, runpy, sys\n${setUp}\n${run}\n`);
  chmodSync(room.path("python"), 0o755);
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const sandbox = createSandbox({ ...OPTIONS, python: room.path("python"), ...options });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

const seatbelt = (body) =>
  `def init(text, flags, complaint):\n${body}\nctypes.CDLL.sandbox_init = staticmethod(init)`;

/** Linux's own means stand in for Seatbelt, and let through just the files that the profile names. */
const enforcing = (granted) =>
  seatbelt(`    from host.confinement import kernel, landlock, readable, seccomp
    named = [json.loads(path) for path in re.findall(r'file-read\\* \\((?:subpath|literal) (".*")\\)\\)', text.decode())]
    rules = landlock.create_ruleset([*${granted}, *readable._shared_libraries()])
    kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    landlock.restrict(rules)
    seccomp.install(seccomp.build_filter(os.uname().machine, may_read_files=True))`);

const skips = notOn(["darwin", "win32"], "Linux plays the other systems") || lacksPython();

describe.skipIf(skips)("as on macOS", () => {
  it("grades where the profile is enforced, with Python's own files and no others", async () => {
    const room = new Classroom({});
    const source = `import numpy as np
def probe():
    import numpy.matlib, xml.dom.minidom
    try: open("${assetPath("package.json")}")
    except OSError: return np.median([1, 3])`;
    await withSession(sandboxOn("darwin", room, enforcing("named")), source, async (session) => {
      expect(session.loaded.confined).toBe(true);
      expect(await call(session, "probe")).toEqual(returned(2));
    });
  });

  it.each([
    ["does nothing", seatbelt("    return 0"), "could still read the grader's files"],
    ["rejects the profile", seatbelt("    complaint._obj.value = b'unbound'\n    return -1"), "unbound"],
    ["hides Python's own files", enforcing("[]"), "Permission denied"],
  ])("refuses, before any of the work runs, where Seatbelt %s", async (_, setUp, cause) => {
    const room = new Classroom({});
    const work = `import os\nos.close(os.open("${room.path("ran")}", os.O_CREAT))`;
    await expect(probe(sandboxOn("darwin", room, setUp), work)).rejects.toThrow(
      new RegExp(`cannot be confined.*${cause}.*--unconfined`),
    );
    expect(existsSync(room.path("ran"))).toBe(false);
  });

  it("keeps an odd path inside its quotes, and allows no writing, network or new process", () => {
    const script = `import sys\nfrom host.confinement.seatbelt import profile\nprint(profile(sys.argv[1:]))`;
    const folder = realpathSync(new Classroom({}).root);
    const text = execFileSync("python3", ["-B", "-c", script, folder, '/é\\")) (allow default) ;'], {
      cwd: assetPath("harness/sandbox/python"),
      encoding: "utf8",
    });
    expect(text).toContain(`(subpath "${folder}")`);
    expect(text).toContain(String.raw`(literal "/é\\\")) (allow default) ;"))`);
    const allowed = text.replace(/"(\\.|[^"\\])*"/g, "").match(/(?<=\(allow )[^()]+/g);
    expect(new Set(allowed.join(" ").trim().split(/\s+/))).toEqual(
      new Set([
        ...["process-info-pidinfo", "process-info-setcontrol", "signal"],
        ...["sysctl-read", "file-read-metadata", "file-read*"],
      ]),
    );
  });
});

describe.skipIf(skips)("a worker's start", () => {
  it("loads libraries with nothing on standard input", async () => {
    const setUp = `def audit(event, args):
    if event == "import" and args[0] == "numpy.polynomial": os.read(0, 1)
sys.addaudithook(audit)`;
    const sandbox = sandboxOn("darwin", new Classroom({}), setUp, { allowUnconfined: true });
    expect(await probe(sandbox, "def probe(): return 1")).toEqual(returned(1));
  });

  it.each(["linux", "darwin"])("has a time limit, as on %s", async (platform) => {
    const room = new Classroom({});
    const sandbox = sandboxOn(platform, room, `open("${room.path("hung")}", "w")\nos.read(0, 1)`);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const failure = probe(sandbox, "").catch((error) => error);
    await vi.waitUntil(() => existsSync(room.path("hung")), { timeout: 60_000 });
    vi.advanceTimersByTime(LIMITS.pythonStartSeconds * 1000);
    expect((await failure).message).toContain("did not load its libraries within");
  });
});
