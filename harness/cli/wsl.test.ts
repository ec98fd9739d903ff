import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assetPath } from "../assets.ts";
import { Classroom, RIGHT } from "../grade/testing/classroom.ts";
import { lacksPython } from "../sandbox/python/available.ts";
import { notOn } from "../testing/systems.ts";

const PYTHON = "def add_bias_column(X):\n    return [[1, *row] for row in X]\n";
const AS_WINDOWS = 'data:text/javascript,Object.defineProperty(process, "platform", { value: "win32" })';
const LABGRADE = assetPath("dist/labgrade.js");

/** A Windows whose wsl.exe runs the programs in `linux/`. `changes` replaces some of them. */
function windows(changes = {}) {
  const room = new Classroom({ "ada lovelace/lab.py": PYTHON, "bob/lab.py": PYTHON.replace("1,", "2,") });
  const python = String(execFileSync("python3", ["-c", "import sys; print(sys.executable)"])).trim();
  const scripts = {
    "windows/wsl.exe": `: > "$0.ran"; [ "$1" = --exec ] && shift && PATH="${room.path("linux")}:/usr/bin:/bin" exec "$@"`,
    "linux/bash": 'printf "Welcome"; exec /bin/bash -c "$2"',
    "linux/wslpath": `case "$2" in C:*) printf '%s\\n' "${room.root}\${2#C:}" | tr '\\\\' / ;; esac`,
    "linux/node": `exec "${process.execPath}" "$@"`,
    "linux/labgrade": `exec node "${LABGRADE}" "$@"`,
    "linux/python3": `exec "${python}" "$@"`,
    ...changes,
  };
  for (const [path, script] of Object.entries(scripts)) {
    room.write(path, `#!/bin/sh\n${script.replace("PYTHON", python)}\n`);
    chmodSync(room.path(path), 0o755);
  }
  const run = (...args) =>
    spawnSync(process.execPath, ["--import", AS_WINDOWS, LABGRADE, ...args, "--lab", "lab.json"], {
      cwd: room.root,
      env: { PATH: room.path("windows") },
      encoding: "utf8",
    });
  return { room, run };
}

describe.skipIf(notOn(["darwin", "win32"], "Linux plays WSL") || lacksPython())("on Windows", () => {
  it("hands Python work over to WSL, with its paths and exit codes", { tags: "slow" }, () => {
    const { room, run } = windows();
    const graded = run("grade", "class", "--out=C:\\My $marks\\one", "--seed", "C:\\seed");
    expect(graded).toMatchObject({ status: 0, stderr: expect.stringContaining("runs in WSL") });
    expect(room.results("My $marks/one").map(({ score, unconfined }) => [score, unconfined])).toEqual([
      [10, undefined],
      [0, undefined],
    ]);
    expect(run("check", "class/bob").status).toBe(1);
    expect(run("grade", "class", "--out", "Z:\\marks")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("WSL cannot reach Z:\\marks"),
    });
  });

  it("stays where it is for JavaScript, with --unconfined, and with a Python of Windows's", () => {
    const { room, run } = windows();
    room.write("lab.js", RIGHT);
    run("check", "lab.js");
    run("check", "class/bob", "--unconfined");
    expect(run("check", "class/bob", "--python", "C:\\python.exe").stdout).toContain("cannot be confined");
    expect(existsSync(room.path("windows/wsl.exe.ran"))).toBe(false);
  });

  it.each([
    ["a Linux", { "windows/wsl.exe": "exit 255" }, /^(?!labgrade: WSL).*cannot be confined/s],
    ["Node", { "linux/node": "exit 127" }, /has no Node.js.*cannot be confined/s],
    ["labgrade", { "linux/labgrade": "exit 127" }, /has no labgrade.*cannot be confined/s],
    ["this version", { "linux/labgrade": "echo 0.0.1" }, /its labgrade is 0.0.1.*cannot be confined/s],
    [
      "numpy",
      {
        "linux/python3": 'exec "PYTHON" -S "$@"',
        "linux/labgrade": `PATH="\${0%/*}" exec node "${LABGRADE}" "$@"`,
      },
      /in WSL.*pip install numpy/s,
    ],
  ])("refuses, and says so, when WSL lacks %s", (_, changes, message) => {
    const { status, stdout, stderr } = windows(changes).run("check", "class/bob");
    expect(stderr + stdout).toMatch(message);
    expect(status).toBe(2);
  });
});
