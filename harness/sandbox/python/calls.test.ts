import { afterAll, describe, expect, it } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";

const sandbox = createSandbox(OPTIONS);
afterAll(() => sandbox.close());

const skip = lacksPython();
const PRELUDE = `
import numpy as np, asyncio, collections, copy, dataclasses, os, sys, types, warnings
from numpy import asarray
@dataclasses.dataclass(frozen=True)
class Errors:
    train_errors: object
    val_errors: object
Pair = collections.namedtuple("Pair", "a b")
Named = collections.namedtuple("Named", "val_errors train_errors")
`;
const FIRST_LINE = PRELUDE.split("\n").length;

describe.skipIf(skip)("calling Python", () => {
  it("passes the types of the signature", () => {
    const source = `
def ridge_fit(X, y, lam): return [repr(v) for v in (X.dtype.name, X.shape, y.tolist(), lam)]
def sweep(degrees): return repr(degrees)
def pick(errors): return errors.index(min(errors))`;
    return withSession(sandbox, source, async (session) => {
      expect(await call(session, "ridgeFit", [[1], [2]], [Number.NaN, -0], 1)).toEqual(
        returned(["'float64'", "(2, 1)", "[nan, -0.0]", "1.0"]),
      );
      expect(await call(session, "sweep", [1, 2])).toEqual(returned("[1, 2]"));
      expect(await call(session, "pick", [3, 1, 2])).toEqual(returned(1));
    });
  });

  it.each([
    ["np.array([np.nan, -np.inf, -0.0])", [Number.NaN, Number.NEGATIVE_INFINITY, -0]],
    ["np.matrix([[1, 2]])", [[1, 2]]],
    ["np.float32(0.5), np.int8(1), np.True_, np.array(2.0), 10**400, 3 + 0j", [0.5, 1, true, 2, Infinity, 3]],
    ["range(2), (x for x in [1]), {2}, None, len", [[0, 1], [1], [2], null, "<builtin_function_or_method>"]],
    ["Errors([1], np.ones(1))", { train_errors: [1], val_errors: [1] }],
    ["types.SimpleNamespace(trainErrors=1)", { trainErrors: 1 }],
    ["Named(1, 2)", { val_errors: 1, train_errors: 2 }],
    ["Pair(1, 2)", [1, 2]],
    [
      "dict(train_errors=1, val_errors=2, log=np.ones(10**6))",
      { train_errors: 1, val_errors: 2, log: "<ndarray>" },
    ],
    ["asyncio.sleep(0.001, 4)", 4],
    ["(loop := []).append(loop) or loop", ["<list>"]],
  ])("makes %s plain", (expression, value) =>
    withSession(sandbox, `${PRELUDE}def sweep(degrees): return ${expression}`, async (session) => {
      expect(await call(session, "sweep", [])).toEqual(returned(value));
    }),
  );

  it.each([
    ["while True: pass", "timeout"],
    ["hoard = []\n  while True: hoard.append(bytearray(b'x') * 50_000_000)", "memory"],
    ["return np.ones((10**5, 10**5))", "memory"],
    ["os._exit(0)", "crashed"],
    ["sys.exit()", "threw"],
    ["print('x' * 10_000); return probe()", "threw"],
    ["return iter(int, 1)", "threw"],
  ])("loses only the step that does %j", (body, kind) =>
    withSession(
      sandbox,
      `${PRELUDE}def probe():\n  ${body}\ndef mean_value(xs): return 2`,
      async (session) => {
        const cpuSeconds = kind === "timeout" ? 0.2 : 20;
        expect(await session.run({ step: "probe", calls: [[]], cpuSeconds })).toMatchObject([{ kind }]);
        expect(await call(session, "meanValue", [2])).toEqual(returned(2));
      },
    ),
  );

  it("locates an error at the student's innermost line", async () => {
    const source = `${PRELUDE}def invert(): return np.linalg.inv([[0]])\ndef probe(): return invert()`;
    expect(await probe(sandbox, source)).toEqual({
      kind: "threw",
      message: "LinAlgError: Singular matrix",
      location: { file: "lab.py", line: FIRST_LINE, callers: [{ file: "lab.py", line: FIRST_LINE + 1 }] },
    });
  });

  it("takes any amount of printing, by any route", () => {
    const source = `${PRELUDE}
def probe():
    print("début", end=""); warnings.warn("careful"); np.log(np.zeros(1))
    for descriptor in range(256):
        try: os.write(descriptor, b'{"type":"outcome"}\\n')
        except OSError: pass
    weights = np.random.rand(100)
    for step in range(20_000): print(f"{step} {weights}", weights, file=sys.stderr)
    return str(weights) != str(weights + 1)`;
    return withSession(sandbox, source, async (session) => {
      expect(await call(session, "probe")).toEqual(returned(true));
      expect(session.printed()).toEqual({ text: expect.stringMatching(/^début0 \[0\.5/), truncated: true });
    });
  });

  it("keeps in memory what a step saves beside its script", async () => {
    const source = `${PRELUDE}
def probe():
    os.makedirs(os.path.join(os.path.dirname(__file__), "out/figures"))
    np.savetxt("out/w.txt", [1]); np.save("w.npy", [1]); np.savez("w", w=[1])
    os.makedirs("/content/drive/MyDrive", exist_ok=True); np.save("/content/drive/MyDrive/w.npy", [1])
    import logging; logging.basicConfig(filename="run.log"); logging.error("!")
    with open("log.txt", "a") as log: print(1, file=log)
    np.ones(2).tofile(open("w.bin", "wb"))
    return open("log.txt").read()`;
    expect(await probe(sandbox, source)).toEqual(returned("1\n"));
  });

  it("starts every submission from the same state", async () => {
    const source = `import numpy as np, random
def probe():
    seen, np.mark = hasattr(np, "mark"), 1
    return [seen, np.random.rand(), random.random(), hash("a") % 1000]`;
    const [first, second] = [await probe(sandbox, source), await probe(sandbox, source)];
    expect(first).toEqual(second);
    expect(second.value[0]).toBe(false);
  });
});

describe.skipIf(skip)("the decoy", () => {
  const split = { X: [[1], [2]], y: [3, 4] };
  const select = (statement) => {
    const source = `${PRELUDE}def select_model(data):\n  X, y = data["test"].values()\n  ${statement}`;
    return withSession(sandbox, source, (session) =>
      call(session, "selectModel", { train: split, val: split, test: split }),
    );
  };

  it.each([
    "y[0]",
    "[v for v in y]",
    "X ** 2",
    "X[:, 0]",
    "y[:][:, None].sum()",
    "import matplotlib.pyplot as plt; plt.scatter(X, y)",
    "import pickle; pickle.loads(pickle.dumps(y)).sum()",
    "np.ones(2) - y",
    "y += 1",
    "y.mean()",
    "np.ones(2).dot(y)",
    "np.mean(a=y)",
    "np.vstack([data['train']['X'], X])",
    "np.array([y, y])",
    "np.asarray(X, dtype=float).reshape(-1).T.sum()",
    "copy.deepcopy(data)['test']['y'].tolist()",
  ])("reports %s", async (statement) => {
    expect(await select(statement)).toEqual({
      ...returned(null),
      decoyRead: { location: { file: "lab.py", line: FIRST_LINE + 2 } },
    });
  });

  it.each([
    "assert (len(y), X.shape, X.ndim, np.shape(y), y.dtype) == (2, (2, 1), 2, (2,), float)",
    "print(data, f'{X}')",
    "y[:], y[:, None], X[...], X[:, :]",
    "import pickle; assert pickle.loads(pickle.dumps(data))['test']['y'].shape == (2,)",
    "copy.copy(X), copy.deepcopy(data), y.copy(), np.copy(y), np.zeros_like(y)",
    "{k: (np.asarray(v['X']), asarray(v['y'], float).ravel(), np.atleast_2d(v['X'])) for k, v in data.items()}",
    "assert isinstance(X, np.ndarray) and hasattr(X, 'mean') and not hasattr(X, 'values')",
  ])("allows %s", async (statement) => {
    expect(await select(statement)).toEqual(returned(null));
  });

  it("locates a read inside another step where the rows were handed to it", async () => {
    expect(await select("mean_value(y)\ndef mean_value(xs): return xs.mean()")).toMatchObject({
      decoyRead: { location: { line: FIRST_LINE + 2 } },
    });
  });
});

describe.skipIf(skip)("stand-ins", () => {
  const RIGHT = { sweep: { trainErrors: [1, 2], valErrors: [3, 4] }, ridgeFit: [5, 6], shrink: [7] };
  async function carried(session, asked = []) {
    const answer = (step, args) => asked.push(args) && RIGHT[step];
    const standIns = { steps: Object.keys(RIGHT), answer };
    return (await session.run({ step: "probe", calls: [[]], cpuSeconds: 2, standIns }))[0];
  }

  it.each([
    [
      "Errors(np.zeros(1), [0])",
      "[r.train_errors.sum(), r.val_errors + [0], type(r) is Errors]",
      [3, [3, 4, 0], true],
    ],
    [
      "np.zeros((3, 1)), (0,)",
      "[r[0].shape, r[1] + (0,)]",
      [
        [2, 1],
        [3, 4, 0],
      ],
    ],
    ["{'TrainErrors': [0], 'val_errors': [0]}", "r", { TrainErrors: [1, 2], val_errors: [3, 4] }],
    ["Named([0], [0])", "r[0] + r.train_errors", [3, 4, 1, 2]],
    ["Pair([0], [0])", "r.b", [3, 4]],
  ])("answer in the containers of %s, even after a restart", (result, use, value) => {
    const source = `${PRELUDE}def sweep(degrees): return ${result}\ndef probe():\n  r = sweep([1])\n  return ${use}`;
    return withSession(sandbox, source, async (session) => {
      await call(session, "sweep", [1]);
      await session.forget();
      expect(await carried(session)).toEqual({ ...returned(value), called: ["sweep"] });
    });
  });

  it("replace a helper that never returns, through any binding and with keywords", () => {
    const files = {
      "lab.py": `import helpers
from helpers import ridge_fit as fit
def probe(sweep=helpers.sweep):
    train, val = sweep([1])
    return [fit([[1]], lam=3, y=[2]) * 2, train + val, sweep([1])["val_errors"]]`,
      "helpers.py":
        "def ridge_fit(X, y, lam, verbose=False):\n  while True: pass\ndef sweep(d):\n  while True: pass",
    };
    return withSession(sandbox, files, async (session) => {
      const asked = [];
      expect(await carried(session, asked)).toMatchObject(
        returned([
          [10, 12],
          [4, 6],
          [3, 4],
        ]),
      );
      expect(asked).toContainEqual([[[1]], [2], 3]);
    });
  });

  it("give one number for one number, and see through a decorator that hides the parameters", () => {
    const source = `
def shrink(v): return v
@(lambda function: lambda *args, **kwargs: function(*args, **kwargs))
def ridge_fit(X, y, lam): return y
def probe(): return [shrink(1.0), shrink([1.0]), ridge_fit([[1]], lam=0, y=[1])]`;
    return withSession(sandbox, source, async (session) => {
      expect(await carried(session)).toMatchObject(returned([7, [7], [5, 6]]));
    });
  });

  it("imitate what the helper returned to this caller", () => {
    const source = `${PRELUDE}
def ridge_fit(X, y, lam): return y
def probe(): return ridge_fit([[1]], np.ones((2, 1)), 0)`;
    return withSession(sandbox, source, async (session) => {
      await call(session, "ridgeFit", [[1]], [1], 0);
      expect((await call(session, "probe")).called).toEqual(["ridgeFit"]);
      expect(await carried(session)).toMatchObject(returned([[5], [6]]));
    });
  });

  it.each([
    ["dict(train_errors=[0], val_errors=[0], size=size)", "sweep([1, 2])['size'] * 2", 4, ["sweep"]],
    ["[0], [0], np.ones(size)", "np.ones(2) + sweep([1, 2])[2]", [2, 2], ["sweep"]],
    ["[0], [0], lambda: size", "sweep([1, 2])[2]()", 2, ["sweep"]],
    ["[0], [0], size", "[val for _, val, _ in [sweep([1, 2])]]", [[3, 4]], undefined],
    ["[0], [0]", "sweep([1], tolerance=1)[1]", [3, 4], ["sweep"]],
    ["[0], [0]", "sweep([1], tolerance=float('0.5'))[1]", [3, 4], undefined],
  ])("say when a caller wants more than they know: %s in %s", (result, use, value, beyondStandIn) => {
    const source = `${PRELUDE}
def sweep(degrees, tolerance=0.5):
  size = len(degrees)
  return ${result}
def probe(): return ${use}`;
    return withSession(sandbox, source, async (session) => {
      await call(session, "sweep", [1]);
      expect(await carried(session)).toEqual({ ...returned(value), called: ["sweep"], beyondStandIn });
    });
  });
});
