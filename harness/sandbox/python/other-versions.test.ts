import { afterAll, describe, expect, it } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, notebook, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";
import { pythonVersions } from "./versions.ts";

const sandbox = createSandbox({ ...OPTIONS, forbidden: ["numpy.cumprod"] });
afterAll(() => sandbox.close());

const versions = pythonVersions("python3", OPTIONS.allowedImports);
const isBefore = (name, version) => versions[name].localeCompare(version, "en", { numeric: true }) < 0;
const BLAME = "The version may be the cause";

/** The message of each cell that fails, or "" where it runs. */
const messagesOf = (cells) =>
  withSession(sandbox, { "lab.ipynb": notebook(...cells, "def probe(): pass") }, ({ loaded }) =>
    cells.map((_, i) => loaded.notes.find(({ location }) => location.cell === i + 1)?.message ?? ""),
  );

describe.skipIf(lacksPython())("code written for another numpy", () => {
  it("has the names that were only respelt", async () => {
    const source = `import numpy as np
from numpy import trapz, trapezoid
from numpy import *
def probe():
    return [np.float_(np.isnan(np.NaN)), trapz([2, 2]), trapezoid([3, 3]), np.int(4), product([5]), min(Inf, 6)]`;
    expect(await probe(sandbox, source)).toEqual(returned([1, 2, 3, 4, 5, 6]));
  });

  it("takes an array of one entry for a number, and only where numpy did", async () => {
    const source = `import math, numpy as np
def probe():
    one, w, kept = np.ones((1, 1)), np.zeros(2), {}
    w[0] = 3 * one
    w[1] += 4 * one[0]
    kept["a"] = one
    return [float(one), math.sqrt(4 * one), *w, kept["a"].ndim, np.sqrt(one).ndim]`;
    expect(await probe(sandbox, source)).toEqual(returned([1, 2, 3, 4, 2, 2]));
  });

  it("does not get a forbidden function under its old name", async () => {
    const source = "import numpy as np\ndef probe(): return np.cumproduct([1])";
    if (!isBefore("numpy", "2")) expect((await probe(sandbox, source)).kind).toBe("threw");
  });

  it("is told of the version in a step's error", () =>
    withSession(sandbox, "import numpy as np\ndef probe(): return np.ones(2).ptp()", async (session) => {
      expect(await call(session, "probe")).toMatchObject(
        isBefore("numpy", "2")
          ? returned(0)
          : { message: expect.stringContaining(`this is numpy ${versions.numpy}`) },
      );
    }));
});

describe.skipIf(lacksPython("scipy", "pandas", "sklearn"))("an error is laid to a version", () => {
  it("when newer syntax causes it", async () => {
    const samples = [
      ["3.10", "match 1:\n    case 1: pass"],
      ["3.11", "try: pass\nexcept* ValueError: pass"],
      ["3.12", `d = {"a": 1}\nprint(f"{d["a"]:>{3}} {'\\n'.join([])}")`],
      ["3.12", "type Row = list[float]"],
      ["3.12", "def first[T](xs: list[T]) -> T: pass"],
      ["3.13", "def first[T = int](xs): pass"],
      ["3.14", "try: pass\nexcept KeyError, ValueError: pass"],
      ["3.14", 'x = t"{1}"'],
    ];
    expect(await messagesOf(samples.map(([, cell]) => cell))).toEqual(
      samples.map(([needed]) =>
        isBefore("python", needed) ? expect.stringContaining(`for Python ${needed} or later`) : "",
      ),
    );
  });

  it("when a name, an argument or a behaviour came or went", async () => {
    const messages = await messagesOf([
      "import numpy as np, pandas as pd, itertools, math, random\nfrom sklearn import linear_model, metrics",
      "from itertools import batched",
      "math.fma(1, 1, 1)",
      "import imp; imp.reload",
      "import tomllib; tomllib.loads('')",
      "random.sample({1}, 1)",
      "np.unstack(np.eye(2))",
      "np.array([1], copy=False)",
      "'%f' % np.ones(1)",
      "from scipy.integrate import simps",
      "pd.DataFrame().append(pd.DataFrame())",
      "pd.Series([1.0]).fillna(method='ffill')",
      "pd.Series({'a': 1})[0]",
      "pd.Series([1.0]).values[0] = 2",
      "metrics.mean_squared_error([1], [1], squared=False)",
      "metrics.root_mean_squared_error",
      "linear_model.Ridge(normalize=False)",
      "linear_model.LogisticRegression(penalty='none').fit([[0], [1]], [0, 1])",
    ]);
    const failures = messages.filter(Boolean);
    expect(failures.length).toBeGreaterThan(2);
    expect(failures.filter((message) => !message.includes(BLAME))).toEqual([]);
  });

  it("never for an ordinary slip", async () => {
    const [, ...messages] = await messagesOf([
      "import math, numpy as np, pandas as pd\nfrom sklearn.linear_model import Ridge",
      ...[
        'print(f"{1 2}")',
        'print(f"{x")',
        'print(f"a "b" c")',
        "def f[(x): pass",
        "match x\n  y = 1",
        "print 'a'",
      ],
      ...["np.meen", "np.length", "np.mean([1], axes=0)", "np.ones(2).append(1)", "math.mean", "trapz"],
      ...[
        "float(np.ones(2))",
        "w = np.ones(2); w[0] = w",
        "Ridge(lam=1)",
        "pd.Series([1])[4]",
        "import torch; torch.ones(1)",
      ],
    ]);
    expect(messages.filter((message) => !message || message.includes(BLAME))).toEqual([]);
  });
});
