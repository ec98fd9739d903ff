import { afterAll, describe, expect, it } from "vitest";
import { GraderError } from "../../errors.ts";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";

const sandbox = createSandbox({
  ...OPTIONS,
  allowedImports: [...OPTIONS.allowedImports, "absent_library"],
  forbidden: [
    "numpy.polyfit",
    "numpy.linalg.lstsq",
    "numpy.linalg.svd",
    "numpy.polynomial.Polynomial.fit",
    "numpy.fft",
    "sklearn.linear_model.Ridge",
    "scipy.optimize",
    "ml-matrix.solve",
  ],
});
afterAll(() => sandbox.close());

const threw = (text) => ({ kind: "threw", message: expect.stringContaining(text) });

describe.skipIf(lacksPython())("Python imports", () => {
  it("lets plotting code run and do nothing", () => {
    const source = `
import numpy as np, seaborn as sns, plotly.graph_objects as go, matplotlib
from matplotlib import pyplot as plt
from mpl_toolkits.mplot3d import Axes3D
from google.colab import drive
from IPython.display import *
from pylab import *
drive.mount("/content/drive"); matplotlib.use("Agg"); get_ipython().run_line_magic("time", "")
plt.rcParams["font.size"] = 9
def probe():
    fig, ax = plt.subplots()
    fig, (a, b) = plt.subplots(1, 2)
    fig, axes = plt.subplots(nrows=2, ncols=3, figsize=(1, 1))
    line, = axes[0, 1].plot([1, 2, 3])
    plt.figure().subplots(2, 2)[0, 1].grid(); np.ravel(ax)[0].grid(); np.linspace(*plt.xlim(), 5)
    counts, bins, patches = plt.hist(zeros(9))
    with plt.style.context("ggplot"), sns.axes_style("white"):
        for bar in ax.bar([1, 2], [3, 4]): ax.text(bar.get_x() + 1 / 2, f"{bar.get_height():.2f}")
    plot(arange(3) * ax.get_position().x0); display(HTML("x")); go.Figure().show()
    return [len(list(axes.flat)), [d for d, _ in zip(range(3), sns.color_palette())]]`;
    return withSession(sandbox, source, async (session) => {
      expect(session.loaded.notes).toEqual([]);
      expect(await call(session, "probe")).toEqual(returned([6, [0, 1, 2]]));
    });
  });

  it("imports the standard library, compiled parts included", async () => {
    const source = `
import decimal, fractions, zlib, csv, statistics, logging, unittest
from concurrent.futures import ThreadPoolExecutor
def probe():
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(float, [decimal.Decimal("0.5"), fractions.Fraction(1, 4), zlib.crc32(b"")]))`;
    expect(await probe(sandbox, source)).toEqual(returned([0.5, 0.25, 0]));
  });

  it("runs loops that have a progress bar", async () => {
    const source = `
import tqdm
from tqdm.auto import tqdm as bar, trange
def probe():
    with tqdm.tqdm(total=2) as progress: progress.update(1); progress.set_postfix(loss=1)
    bar.write("done")
    return [*bar([5, 6], desc="fits"), *trange(1, 3, leave=False), *tqdm.notebook.tqdm(iter([7]))]`;
    expect(await probe(sandbox, source)).toEqual(returned([5, 6, 1, 2, 7]));
  });

  it("charges for a library outside the lab only when it is used", () => {
    const source = `
import torch.nn as nn
from autograd import grad
try:
    from numba import njit
except ImportError:
    njit = lambda f: f
@njit
def probe(): return 1
def mean_value(xs): return grad(xs)`;
    return withSession(sandbox, source, async (session) => {
      expect(await call(session, "probe")).toEqual(returned(1));
      expect(await call(session, "meanValue", [1])).toMatchObject({
        ...threw("autograd"),
        location: { line: 10 },
      });
    });
  });

  it.each([
    "import absent_library\ndef probe(): return 1",
    "def probe():\n  from absent_library.part import thing",
    "try: import absent_library\nexcept ImportError: raise SystemExit('install it')",
    "try: import absent_library as a\nexcept ImportError: pass\ndef probe(): return a.b",
  ])("blames the machine for an allowed library that it lacks: %j", async (source) => {
    const error = await probe(sandbox, source).catch((error) => error);
    expect(error).toBeInstanceOf(GraderError);
    expect(error.message).toContain("python3 -m pip install absent_library");
  });

  it("does not blame the machine for a fallback, or on the student's word", async () => {
    const fallback =
      "try: from absent_library import one\nexcept ImportError: one = 1\ndef probe(): return one";
    expect(await probe(sandbox, fallback)).toEqual(returned(1));
    for (const status of [100, 104]) {
      const exits = `import os, numpy\ndef probe(): os._exit(${status})`;
      expect(await probe(sandbox, exits)).toMatchObject({ kind: "crashed" });
    }
    const raises = "def probe(): raise ModuleNotFoundError('x', name='absent_library')";
    expect(await probe(sandbox, raises)).toMatchObject({ kind: "threw" });
  });

  it("says how to get a missing interpreter", async () => {
    const without = createSandbox({ ...OPTIONS, python: "no-such-python" });
    await expect(probe(without, "")).rejects.toThrow(/no-such-python.*Install Python/s);
    await without.close();
  });

  it.each([
    ["import numpy as np", "np.polyfit(x, x, 1)", "numpy.polyfit"],
    ["from numpy import polyfit as fit", "fit(x, x, 1)", "numpy.polyfit"],
    ["from numpy import *", "polyfit(x, x, 1)", "numpy.polyfit"],
    ["import sys", "getattr(sys.modules['numpy'], 'poly' + 'fit')(x, x, 1)", "numpy.polyfit"],
    ["from numpy.polynomial import Polynomial", "Polynomial.fit(x, x, 1)", "Polynomial.fit"],
    ["from numpy.fft import rfft", "rfft(x)", "numpy.fft"],
    ["import numpy as np", "np.fft.rfft(x)", "numpy.fft"],
  ])("forbids %s; %s", async (line, use, name) => {
    const outcome = await probe(sandbox, `${line}\nx = [0, 1, 2]\ndef probe(): return ${use}`);
    expect(outcome).toMatchObject({ ...threw(`${name} is not allowed`), location: { line: 3 } });
  });

  it("lets libraries use what is forbidden", async () => {
    const source = `
import numpy as np
from numpy import polyfit
def probe():
    np.random.multivariate_normal([0], [[1]])
    return [np.linalg.pinv([[2.0]]), np.polynomial.polynomial.polyfit([0, 1], [0, 2], 1).round(6)[1]]`;
    expect(await probe(sandbox, source)).toEqual(returned([[[0.5]], 2]));
  });
});

describe.skipIf(lacksPython("scipy", "pandas", "sklearn"))("scipy, pandas and scikit-learn", () => {
  const heavy = `
import pandas as pd, numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler; from sklearn.cluster import KMeans
X = np.arange(12.0).reshape(-1, 1)
def probe():
    T = pd.DataFrame(X); T.plot(); T.style.bar(); T.to_markdown(); T.to_csv("out/T.csv"); RidgeCV().fit(X, X[:, 0]); KMeans(2).fit(X)
    return pd.Series(cross_val_score(LinearRegression(), X, X[:, 0], cv=2, n_jobs=-1)).round(6)
def sweep(degrees): return pd.DataFrame({"val_errors": [1, 2], "train_errors": [3, 4]})
def ridge_fit(X, y, lam): return Ridge(lam)
def mean_value(xs): return minimize(abs, 1)
def select_model(data): return StandardScaler().fit(data["test"]["X"]).mean_`;

  it("work when confined, under the lab's rules", () =>
    withSession(sandbox, heavy, async (session) => {
      expect(session.loaded.notes).toEqual([]);
      expect(await call(session, "probe")).toEqual(returned([1, 1]));
      expect(await call(session, "sweep", [])).toEqual(
        returned({ val_errors: [1, 2], train_errors: [3, 4] }),
      );
      expect(await call(session, "ridgeFit", [[1]], [1], 0)).toMatchObject(threw("Ridge is not allowed"));
      expect(await call(session, "meanValue", [1])).toMatchObject(threw("scipy.optimize is not allowed"));
      const split = { X: [[1], [3]], y: [0, 0] };
      expect(await call(session, "selectModel", { train: split, val: split, test: split })).toEqual({
        ...returned([2]),
        decoyRead: { location: { file: "lab.py", line: 14 } },
      });
    }));

  it("are not loaded for a program that needs only numpy", async () => {
    const source = "import sys\n# import pandas\ndef probe(): return 'pandas' in sys.modules";
    expect(await probe(sandbox, source)).toEqual(returned(false));
  });
});
