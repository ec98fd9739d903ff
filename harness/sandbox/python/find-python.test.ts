import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import { assetPath } from "../../assets.ts";
import { Classroom } from "../../grade/testing/classroom.ts";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { pythonForOwnWork } from "./find-python.ts";
import { ANY_PYTHON } from "./interpreters.ts";
import { OPTIONS, probe, returned } from "./testing/small-lab.ts";
import { pythonVersions } from "./versions.ts";

vi.mock("node:child_process", { spy: true });
afterEach(() => vi.unstubAllEnvs());

const RIGHT = "def add_bias_column(X):\n    return [[1, *row] for row in X]\n";

describe.skipIf(lacksPython())("finding Python", () => {
  /** A machine whose only programs are these. Each leaves `NAME.ran` beside itself. */
  function machineWith(programs) {
    const real = String(execFileSync("python3", ["-c", "import sys; print(sys.executable)"])).trim();
    const room = new Classroom({ "ada/lab.py": RIGHT });
    const scripts = {
      working: `exec "${real}" "$@"`,
      bare: `exec "${real}" -S "$@"`,
      alias: "echo 'Python was not found; install it from the Store' >&2; exit 49",
      launcher: `[ "$1" = -3 ] && shift && exec "${real}" "$@"`,
    };
    for (const [path, kind] of Object.entries(programs)) {
      room.write(path, `#!/bin/sh\n: > "$0.ran"\n${scripts[kind]}\n`);
      chmodSync(room.path(path), 0o755);
    }
    vi.stubEnv("PATH", `.::${room.path("bin")}`);
    vi.stubEnv("VIRTUAL_ENV", room.path("active"));
    vi.stubEnv("CONDA_PREFIX", room.path("conda"));
    return { room, ran: () => Object.keys(programs).filter((path) => existsSync(room.path(`${path}.ran`))) };
  }

  function grade(python = ANY_PYTHON) {
    const sandbox = createSandbox({ ...OPTIONS, python });
    return probe(sandbox, "def probe(): return 1").finally(() => sandbox.close());
  }

  it("asks nothing of a python3 that works", async () => {
    const { ran } = machineWith({ "bin/python3": "working", "bin/python": "working" });
    vi.mocked(spawnSync).mockClear();
    expect(await grade()).toEqual(returned(1));
    expect(spawnSync).not.toHaveBeenCalled();
    expect(ran()).toEqual(["bin/python3"]);
  });

  it("passes over the Store's alias and a Python without numpy, unless one is named", async () => {
    const { room } = machineWith({ "bin/python3": "alias", "bin/python": "bare", "bin/py": "launcher" });
    expect(await Promise.all([grade(), grade()])).toEqual([returned(1), returned(1)]);
    expect(pythonVersions(ANY_PYTHON, []).numpy).toMatch(/^\d/);
    await expect(grade(room.path("bin/python"))).rejects.toThrow("cannot import numpy");
  });

  it.each([
    [{ "bin/python3": "alias", "bin/python": "bare" }, "-m pip install numpy"],
    [{ "bin/python3": "alias" }, "No Python was found"],
  ])("says what to install with %o", async (programs, message) => {
    machineWith(programs);
    await expect(grade()).rejects.toThrow(message);
  });

  it.each([
    ["working", "conda/bin/python"],
    ["bare", "work/.venv/bin/python"],
  ])("prefers an active environment, if it has numpy, to a .venv: %s", (kind, chosen) => {
    const { room } = machineWith({
      "bin/python3": "working",
      "work/.venv/bin/python": "working",
      "conda/bin/python": kind,
    });
    expect(pythonForOwnWork(room.path("work/solution.py"))).toBe(room.path(chosen));
    expect(pythonForOwnWork(room.path("work"), "mine")).toBe("mine");
  });

  it("grades with the course's .venv, and never runs a student's", async () => {
    const theirs = ["class/.venv/bin/python", "class/ada/.venv/bin/python", "class/ada/python3"];
    const { room, ran } = machineWith(
      Object.fromEntries([".venv/bin/python", ...theirs].map((path) => [path, "working"])),
    );
    expect((await room.run("grade", "class", "--out", "out", "--lab", "lab.json")).code).toBe(0);
    expect(room.finalScores()).toEqual({ ada: 10 });
    for (const command of [["check"], ["grade", "..", "--out", room.path("again")]]) {
      const args = [assetPath("dist/labgrade.js"), ...command];
      const options = { cwd: room.path("class/ada"), encoding: "utf8" };
      const { stdout } = spawnSync(process.execPath, [...args, "--lab", room.path("lab.json")], options);
      expect(stdout).toContain("No Python was found");
    }
    expect(ran()).toEqual([".venv/bin/python"]);
  });
});
