import { afterAll, describe, expect, it } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, notebook, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";

const sandbox = createSandbox(OPTIONS);
afterAll(() => sandbox.close());

const around = (statement) =>
  `def mean_value(xs): return xs.mean()\n${statement}\nimport math\nONE = math.cos(0)\ndef probe(): return ONE\n`;

describe.skipIf(lacksPython())("loading Python", () => {
  it.each([
    ["name = input()", "input()"],
    ["import sys; sys.exit(1)", "exit"],
    ["1 / 0", "ZeroDivisionError"],
    ["open('results.txt', 'w').write('x')", "results.txt"],
    ["open('data.csv')", "data.csv"],
    ["import time; time.sleep(1000)", "Sleeping"],
    ["import os; os._exit(3)", "exit code 3"],
    ["import ctypes; ctypes.string_at(0)", "SIGSEGV"],
    ["big = bytearray(8 << 30)", "MemoryError"],
    ["!pip install numpy", "pip install"],
    ["%matplotlib inline", "%matplotlib"],
  ])("notes and passes over %s", (statement, message) =>
    withSession(sandbox, around(statement), async (session) => {
      expect(session.loaded.notes).toEqual([
        { message: expect.stringContaining(message), location: { file: "lab.py", line: 2 } },
      ]);
      expect(await call(session, "meanValue", [1, 2, 3])).toEqual(returned(2));
      expect(await call(session, "probe")).toEqual(returned(1));
    }),
  );

  it("gives unseeded generators numbers that differ, yet repeat in the next process", async () => {
    const source = `import os, random, secrets, numpy as np
def draws():
    random.seed(); np.random.seed()
    makers = [np.random.default_rng(), np.random.RandomState(), random.Random(), random, np.random]
    return [maker.random() for maker in makers] + [secrets.randbits(40), int(os.urandom(5).hex(), 16)]
def probe(): return draws() + draws()`;
    const first = await probe(sandbox, source);
    expect(new Set(first.value).size).toBe(14);
    expect(await probe(sandbox, source)).toEqual(first);
  });

  it("gives a helper its name back from a result, unless the result is what is used", async () => {
    const source = `def half(x): return x / 2
def table(): return [1]
def probe(): return half(table[0])
half, table = half(4), table()`;
    expect(await probe(sandbox, source)).toEqual(returned(0.5));
  });

  it("passes over an endless loop in a sibling, also after a restart", { tags: "slow" }, () =>
    withSession(
      sandbox,
      { "lab.py": "from slow import *", "slow.py": around("while True: pass") },
      async (session) => {
        expect(session.loaded.notes).toMatchObject([{ location: { file: "slow.py", line: 2 } }]);
        await session.forget();
        expect(await call(session, "probe")).toEqual(returned(1));
      },
    ),
  );

  it("keeps definitions and constants when it gives up on the other top-level code", async () => {
    const crashes = `import os\n${"os._exit(1)\n".repeat(12)}`;
    const rest =
      "try:\n  import numpy as np\nexcept ImportError: pass\nGRID = np.arange(3)\ndef probe(): return GRID";
    expect(await probe(sandbox, crashes + rest)).toEqual(returned([0, 1, 2]));
  });

  it("does not run the main block, or evaluate annotations and unused defaults", async () => {
    const source = `
x = 1
if __name__ == "__main__":
    x = 2
def probe(lam=never_defined) -> Unknown: return x`;
    expect(await probe(sandbox, source)).toEqual(returned(1));
  });

  it("runs as much of the main block as sets globals that the functions need", async () => {
    const source = `
x = 1
def probe(): return [x, SETTINGS["floor"]]
if __name__ == "__main__":
    floor = 3
    SETTINGS = {"floor": floor}
    x = 2`;
    expect(await probe(sandbox, source)).toEqual(returned([1, 3]));
  });

  it("takes cells that were run out of order, and still prefers the later definition", () => {
    const cells = notebook(
      "TWICE = 2 * ONE\nLATE = np.cos(0)",
      "@functools.cache\ndef probe(start=np.zeros(())): return [start + TWICE, LATE]",
      "ONE = np.cos(0)\nLATE = 5",
      "import functools, numpy as np",
    );
    return withSession(sandbox, { "lab.ipynb": cells }, async (session) => {
      expect(await call(session, "probe")).toEqual(returned([2, 5]));
      expect(session.loaded.notes).toMatchObject([{ location: { cell: 1, line: 2 } }]);
    });
  });

  it("gives the file and line of a syntax error", () =>
    withSession(sandbox, "def probe(): return 1\n\ndef mean_value(xs:\n", ({ loaded }) => {
      expect(loaded.failure).toEqual({
        message: expect.stringContaining("SyntaxError"),
        location: { file: "lab.py", line: 3 },
      });
    }));

  it("matches steps in any spelling, but never a class or a private twin", () => {
    const source = `
def meanValue(xs): return 1
def _mean_value(xs): return 2
class RidgeFit: pass
def Probe(): return 3
Probe = Probe()
def ridge_fitt(): pass`;
    return withSession(sandbox, source, async (session) => {
      expect(session.loaded.steps).toEqual(["probe", "meanValue"]);
      expect(session.loaded.functionNames).toEqual(["meanValue", "_mean_value", "Probe", "ridge_fitt"]);
      expect(await call(session, "meanValue", [0])).toEqual(returned(1));
    });
  });

  it("imports siblings, packages and data from memory", () => {
    const files = {
      "my lab/v1.2.py": `
import json, pathlib, tools.maths, statistics
from far import FAR
SETTINGS = json.loads((pathlib.Path(__file__).parent / "settings.json").read_text())
def probe():
    import late
    return [tools.maths.TWO, statistics.OWN, FAR, SETTINGS["five"], late.SIX]`,
      "my lab/tools/__init__.py": "ONE = 1",
      "my lab/tools/maths.py": "from . import ONE\nTWO = 2 * ONE\ndef mean_value(xs): return 1 / 0",
      "my lab/statistics.py": "import statistics\nOWN = statistics.mean([3])",
      "my lab/late.py": "input()\nSIX = 6",
      "my lab/settings.json": '{"five": 5}',
      "elsewhere/far.py": "FAR = 4",
      "unused.py": "def sweep(degrees): pass",
    };
    return withSession(sandbox, files, async (session) => {
      expect(await call(session, "probe")).toEqual(returned([2, 3, 4, 5, 6]));
      expect(session.loaded.steps).toEqual(["probe", "meanValue"]);
      expect(await call(session, "meanValue", [1])).toMatchObject({
        location: { file: "my lab/tools/maths.py", line: 3 },
      });
    });
  });

  it("runs a notebook as Jupyter does, and names cells", () => {
    const text = notebook(
      "# Title",
      "%pip install it's\nfiles = !ls\nimport numpy as np\nnp.mean?\nfor i in range(1):\n    !echo {i}",
      "def probe(): return 'old'",
      "x = 1\ndef broken(:",
      "%%bash\ndef sweep(degrees): pass",
      "%%time\ndef probe():\n    return [(7\n        % 4), '''\n!kept''', timed]",
      "  %time timed = 5\n  def mean_value(xs):\n      return xs[9]",
    );
    return withSession(sandbox, { "lab.ipynb": text }, async (session) => {
      expect(session.loaded.steps).toEqual(["probe", "meanValue"]);
      expect(session.loaded.notes[0].location).toEqual({ file: "lab.ipynb", cell: 4, line: 2 });
      expect(await call(session, "probe")).toEqual(returned([3, "\n!kept", 5]));
      expect(await call(session, "meanValue", [1])).toMatchObject({
        location: { file: "lab.ipynb", cell: 7, line: 3 },
      });
    });
  });

  it("says why a notebook cannot be read", () =>
    withSession(sandbox, { "lab.ipynb": "<html>" }, ({ loaded }) => {
      expect(loaded.failure.message).toContain("web page");
    }));

  it.each([
    "# Commented out IPython magic to ensure Python compatibility.\r\n# %%time\r\n# def probe():\r\n#     return 1\r\n",
    "get_ipython().run_cell_magic('time', '', 'def probe():\\n    return 1\\n')",
  ])("keeps a timed cell in an exported script: %j", async (source) => {
    expect(await probe(sandbox, source)).toEqual(returned(1));
  });
});
