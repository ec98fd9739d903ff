import { afterAll, describe, expect, it } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { OPTIONS, program } from "./testing/small-lab.ts";

const given = [{ path: "t.csv", bytes: Buffer.from("x,y\n1,2\n2,4\n3,9\n") }];
const sandbox = createSandbox({ ...OPTIONS, given });
afterAll(() => sandbox.close());

const PLT = "import numpy as np, matplotlib.pyplot as plt\n";
const notebook = (...cells) => ({
  "lab.ipynb": JSON.stringify({ cells: cells.map((source) => ({ cell_type: "code", source })) }),
});

async function runOf(source, options = {}) {
  const { run, session } = await sandbox.runWhole(program(source), {
    cpuSeconds: 20,
    draws: "numbers",
    ...options,
  });
  await session.close();
  return run;
}

describe.skipIf(lacksPython("pandas", "matplotlib", "seaborn"))("running a whole program", () => {
  it("keeps each kind of mark in data coordinates, and the same picture each time", async () => {
    const source = `${PLT}import matplotlib; matplotlib.use("TkAgg")
plt.style.use("seaborn-whitegrid"); plt.rc("text", usetex=True)
def main():
    plt.plot([1, 2, 3], [1, np.nan, np.inf], "o-", label="fit"); plt.plot([1], [2], "b.")
    plt.scatter(np.random.rand(2), [3, 4]); plt.errorbar([1, 2], [5, 6], 1, label="cv")
    plt.axhline(2); plt.hlines(3, 0, 1); plt.axline((0, 4), slope=0); plt.axvline(1.5); plt.yscale("log"); plt.xlim(4, 0)
    plt.legend(bbox_to_anchor=(1.6, 1)); plt.tight_layout()
    plt.twinx().bar([1, 2], [7, 8])
    plt.savefig("C:/Users/me/a.pdf", dpi=2000); plt.show()
if __name__ == "__main__": raise SystemExit(main())`;
    const run = await runOf(source, { draws: "pictures" });
    expect(run).toMatchObject({ failures: [], plots: [{ location: { line: 5 } }] });
    const [{ axes, picture }] = run.plots;
    expect(axes).toMatchObject([
      {
        x: { limits: [4, 0] },
        y: { scale: "log" },
        lines: [
          { label: "fit", y: [1, Number.NaN, Number.POSITIVE_INFINITY] },
          { label: "cv", y: [5, 6] },
        ],
        points: [{ y: [2] }, { y: [3, 4] }],
        horizontals: [{ at: 2 }, { at: 3 }, { at: 4 }],
        verticals: [{ at: 1.5 }],
      },
      { panel: 0, bars: [{ x: [1, 2], y: [7, 8] }] },
    ]);
    expect(picture.boxes[0].left + picture.boxes[0].width).toBeLessThan(picture.width * 0.8);
    expect(await runOf(source, { draws: "pictures" })).toEqual(run);
  });

  it("keeps a figure once, however it is shown, saved, cleared or left", async () => {
    const { plots } = await runOf(`${PLT}plt.plot([0]); plt.savefig("a"); plt.clf()
plt.plot([1]); plt.cla(); plt.plot([2]); plt.close("all")
figure, both = plt.subplots(2)
for axes in both: axes.plot([3])
figure.savefig("b.png")
for axes in both: axes.clear()
plt.figure(); plt.show()
line, = plt.plot([4]); plt.savefig("c"); line.set_ydata([5])`);
    expect(plots.map(({ axes }) => axes[0].lines[0].y[0])).toEqual([0, 1, 2, 3, 4, 5]);
  });

  it("runs a notebook past its failing cells, and then lets a scenario read it", async () => {
    const cells = notebook(
      "%matplotlib inline\nimport io, pandas as pd, seaborn as sns\nfrom google.colab import files",
      "t = pd.read_csv(io.BytesIO(files.upload()['t.csv']))\nt.plot(x='x', y='y')",
      "name = input()\npd.read_csv('https://example.invalid/other.csv')",
      "def broken(:",
      "sns.scatterplot(pd.read_csv('https://example.invalid/t.csv?raw=1'), x='x', y='y');",
      "total = int(t.y.sum())\ntotal",
    );
    const { run, session } = await sandbox.runWhole(program(cells), { cpuSeconds: 20, draws: "numbers" });
    expect(run.failures.map(({ location }) => location.cell)).toEqual([3, 3, 4]);
    expect(run.plots.map(({ axes }) => axes[0])).toMatchObject([
      { lines: [{ y: [2, 4, 9] }] },
      { points: [{ y: [2, 4, 9] }], x: { label: "x" } },
    ]);
    expect(run.printed.text).toMatch(/15\n$/);
    const scenario = { name: "total", source: "def total(work): return work.total", takesWork: true };
    const ask = () => session.run({ step: "program", scenario, calls: [[]], cpuSeconds: 5 });
    expect(await ask()).toMatchObject([{ value: 15 }]);
    await session.forget();
    expect(await ask()).toMatchObject([{ value: 15 }]);
    await session.close();
  });

  it("goes on without a statement that spins or crashes, and stops at the second that spins", async () => {
    const run = await runOf(
      `${PLT}import os\nwhile True: pass\nos._exit(3)\nplt.plot([1]); plt.show()\nwhile True: pass\nprint("never")`,
      { cpuSeconds: 0.5 },
    );
    expect(run).toMatchObject({
      failures: [{ location: { line: 3 } }, { location: { line: 4 } }],
      stopped: { location: { line: 6 }, message: expect.stringContaining("0.5 s") },
      plots: [{}],
      printed: { text: "" },
    });
  });

  it("thins a long series, and leaves out figures past the limit", async () => {
    const { plots, plotsLeftOut, failures } = await runOf(`${PLT}line, = plt.plot(np.arange(10**6))
for i in range(1000): plt.savefig("a"); line.set_data([i], [i])`);
    expect([plots.length, plotsLeftOut, failures]).toEqual([100, true, []]);
    const [{ x, thinnedFrom }] = plots[0].axes[0].lines;
    expect([x.length, x.at(-1), thinnedFrom]).toEqual([5000, 999_999, 1e6]);
  });
});

it.skipIf(lacksPython())("blames a missing library on the grader", async () => {
  const lacking = createSandbox({ ...OPTIONS, allowedImports: ["not_installed"] });
  const run = lacking.runWhole(program("import not_installed"), { cpuSeconds: 5, draws: "numbers" });
  await expect(run).rejects.toThrow("pip install not_installed");
  await lacking.close();
});
