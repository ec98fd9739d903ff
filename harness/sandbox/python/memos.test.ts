import { execFileSync } from "node:child_process";
import { expect, it, onTestFinished } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { OPTIONS, probe, returned } from "./testing/small-lab.ts";

/** Each question follows others like it, which a careless memo would take for the same. */
const QUESTIONS = `
import hashlib, itertools
import numpy as np, pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_array

def answer(ask):
    try: return repr(ask())
    except Exception as error: return f"{type(error).__name__}: {error}"

def checked(table, **options):
    out = check_array(table, **options)
    flags = out.flags
    return out.tolist(), out.dtype, out is table, np.shares_memory(out, table), flags.f_contiguous, flags.writeable

def probe():
    X = np.arange(12.0).reshape(4, 3) ** 2
    locked = X.copy()
    locked.flags.writeable = False
    tables = [X[:, :1].copy(), X, X[:1].copy(), X[:0].copy(), X[:, :0].copy(), -X, X.T, X[::2], X[0], X[None],
              np.where(X > 9, np.nan, X), X + np.inf, X.astype(int), X.astype("f4"), X * 1j, locked, np.array(1.0)]
    options = [{}, {"copy": True}, {"order": "F"}, {"order": "C", "copy": True}, {"dtype": np.float32},
               {"dtype": [np.float64, np.float32]}, {"dtype": int}, {"ensure_2d": False}, {"ensure_min_samples": 2},
               {"force_writeable": True}, {"ensure_non_negative": True}]
    arrays = [answer(lambda: checked(t, **o)) for o, t in itertools.product(options, tables * 2)]
    settings = [answer(lambda: Ridge(alpha=a, max_iter=n).fit(X, X[:, 0]).coef_.round(6).tolist())
                for a, n in itertools.product([1.0, -1.0, "1", np.ones(1), -1.0], [1, 1.0, 0])]
    names = [answer(lambda: list(StandardScaler().fit(t).get_feature_names_out()))
             for t in (X, pd.DataFrame(X, columns=list("abc")), X)]
    errors = [answer(lambda: mean_squared_error(X[0], X[1], multioutput=m)) for m in ("raw_values", "raw")]
    return [hashlib.sha256("".join(part).encode()).hexdigest() for part in (arrays, settings, names, errors)]
`;

it.skipIf(lacksPython("sklearn", "pandas"))(
  "scikit-learn answers in the sandbox just as it does outside",
  async () => {
    const script = `${QUESTIONS}\nimport json\nprint(json.dumps(probe()))`;
    const env = { ...process.env, PYTHONHASHSEED: "0" };
    const outside = execFileSync("python3", ["-W", "ignore", "-c", script], { encoding: "utf8", env });
    const sandbox = createSandbox(OPTIONS);
    onTestFinished(() => sandbox.close());
    expect(await probe(sandbox, QUESTIONS)).toEqual(returned(JSON.parse(outside)));
  },
);
