import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { assetPath } from "../../assets.ts";
import { loadLab } from "../../lab/load.ts";
import { useLabs } from "../../own-labs/testing/lab-folder.ts";
import { lacksPython } from "../../sandbox/python/available.ts";
import { audit } from "../audit.ts";
import { formatAudit, isClean } from "../summary.ts";

const openLab = useLabs();

const audited = (folder, options) =>
  audit({
    lab: loadLab(folder),
    seeds: ["sample"],
    jobs: 2,
    python: "python3",
    allowUnconfined: false,
    ...options,
  });

describe.skipIf(lacksPython())("the example labs", { tags: "slow" }, () => {
  test.each(["ridge-and-folds", "network-layers", "estimator", "k-means"])("%s", async (name) => {
    const { measures, warnings, skipped } = await audited(assetPath(`fixtures/own-labs/${name}`), {
      right: assetPath(`fixtures/own-labs-right/${name}`),
      match: /^(mistakes|wrong|right\/(loops|notebook))/,
      subjects: ["right", "wrong", "catalogue", ...(name === "k-means" ? ["mutants"] : [])],
    });
    expect([Object.values(measures).flatMap(({ misses }) => misses), warnings, skipped]).toEqual([
      [],
      [],
      {},
    ]);
    expect(measures.rightFailed.chances).toBeGreaterThan(0);
    expect(measures.mistakesUnnamed.chances).toBeGreaterThanOrEqual(3);
  });
});

describe.skipIf(lacksPython())("a weak lab", { tags: "slow" }, () => {
  const SOLUTION = `import numpy as np
def positive(x, flip=None):
    if flip:
        return -x
    return x > 0
def halved(top):
    while top:
        top = top // 2
    return top
def shuffled(x, seed):
    return np.random.default_rng(seed).permutation(x)
def opposite(x):
    return -x
def solved(x):
    return np.linalg.solve(MATRIX, x)
MATRIX = np.loadtxt("matrix.txt")
`;
  const LAB = {
    sizes: { n: [2, 6] },
    inputs: { x: "float[n]", top: { type: "int", range: [1, 9] } },
    steps: {
      positive: { values: 1 },
      halved: { values: 1 },
      shuffled: { values: 1 },
      opposite: { values: { points: 1, judge: "long_enough" } },
      solved: { values: { points: 1, sizes: { n: 2 } } },
    },
  };
  const FILES = {
    "solution.py": SOLUTION,
    "checks.py": 'def long_enough(result, n):\n    assert len(result) == n, "Too short."\n',
    "given/matrix.txt": "1 1\n1 1.000000001\n",
    "wrong/unnoticed.py": SOLUTION.replace("x > 0", "x >= 0"),
    "wrong/partial.py": "def positive(x):\n    return x > 0\n",
    "equivalent-mutants.json": JSON.stringify({ "solution.py, gone: pass": "It was." }),
  };
  let folder = "";
  let found = Object();
  const survivor = (line) => found.survivors.find(({ after }) => after === line);

  beforeAll(async () => {
    ({ folder } = await openLab(LAB, FILES));
    found = await audited(folder);
  });

  test("has its wrong work that passes listed", () => {
    expect(found.measures.wrongPassed.misses).toEqual([
      "wrong/unnoticed.py, seed sample: it gets full marks",
    ]);
    expect(isClean(found)).toBe(false);
  });

  test("is told what its cases lack", () => {
    expect(found.survivors.map(({ location, cause }) => `${location.line} ${cause}`)).toEqual(
      expect.arrayContaining(["4 unreached", "5 narrow-inputs", "8 probably-equivalent", "13 lenient-judge"]),
    );
    expect(survivor("return x").advice).toContain("only called with the default for flip");
    expect(formatAudit(found)).toContain("solution.py:5\n    - return x > 0\n    + return x >= 0\n");
    // It loops for ever.
    expect(survivor("top = top // 1")).toBeUndefined();
  });

  test("catches a mutant once it has the declaration that was advised", async () => {
    const fields = JSON.parse(`{${/values (".*)\.$/.exec(survivor("return x >= 0").advice)[1]}}`);
    const mended = await openLab(
      { ...LAB, steps: { positive: { values: { points: 1, ...fields } } } },
      FILES,
    );
    expect((await mended.grade(FILES["wrong/unnoticed.py"])).score).toBe(0);
  });

  test("is warned of chance, ill conditioning, junk and idle checks", () => {
    expect(found.warnings).toEqual([
      expect.stringMatching(/^wrong\/partial.py loses marks only for work that is not there/),
      expect.stringMatching(/^steps.shuffled.values: its result follows a random generator/),
      expect.stringMatching(/^steps.opposite.values: the judge long_enough accepts NaN for every number/),
      expect.stringMatching(/^steps.solved.values: .* ill-conditioned/),
      expect.stringMatching(/no longer has. Remove it: solution.py, gone: pass$/),
    ]);
    expect(found.untripped).toContain("opposite/values");
  });

  test("cannot call a mutant equivalent without a reason", async () => {
    writeFileSync(
      join(folder, "equivalent-mutants.json"),
      JSON.stringify({ [survivor("return x").name]: "" }),
    );
    await expect(audited(folder)).rejects.toThrow(/has no reason/);
  });
});
