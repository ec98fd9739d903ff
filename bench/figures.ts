import { classOf, grade } from "./classes.ts";
import { type Cost, folderWith, labgrade, marginal, median, report, seconds, times } from "./measure.ts";
import { timeNbgrader } from "./nbgrader.ts";

/** Right work for the curve-fitting lab: twelve fits, two error curves and the ridge fits. */
const FIFTEEN_FIGURES = `import numpy as np, matplotlib.pyplot as plt
rng = np.random.default_rng(1)
x, xv, grid = np.linspace(0, 1, 12), np.linspace(0, 1, 120), np.linspace(0, 1, 200)
truth = lambda a: np.cos(4 * np.pi * a)
t, tv = truth(x) + rng.normal(0, 0.25, 12), truth(xv) + rng.normal(0, 0.25, 120)
errors = lambda f: [np.mean((f(a) - b) ** 2) for a, b in ((x, t), (xv, tv))]

def ridge(lam):
    powers = lambda a: np.vander(a, 12, increasing=True)[:, 1:]
    z = lambda a: (powers(a) - powers(x).mean(0)) / powers(x).std(0)
    w = np.linalg.solve(z(x).T @ z(x) + lam * np.eye(11), z(x).T @ t)
    return lambda a: z(a) @ w + t.mean()

def show(title, xlabel, ylabel):
    plt.gca().set(title=title, xlabel=xlabel, ylabel=ylabel)
    plt.legend()
    plt.show()

def draw(title, *models):
    plt.scatter(xv, tv, s=8, label="validation")
    plt.scatter(x, t, label="training")
    for f in models:
        plt.plot(grid, f(grid), label="fit")
    show(title, "x", "t")

fits = [np.polynomial.Polynomial.fit(x, t, m) for m in range(12)]
for m, f in enumerate(fits):
    draw(f"M = {m}", f)
plt.plot([errors(f) for f in fits], label=["training", "validation"])
plt.axhline(errors(truth)[1])
show("Error", "M", "MSE")
lambdas = np.logspace(-10, 2, 25)
plt.semilogx(lambdas, [errors(ridge(lam)) for lam in lambdas], label=["training", "validation"])
show("Error", "lambda", "MSE")
draw("Ridge", ridge(min(lambdas, key=lambda lam: errors(ridge(lam))[1])), ridge(10))
`;

/** A script of 15 figures with its feedback page, beside nbgrader on the same code in a notebook. */
export function benchFigures(nbgraderPath?: string): void {
  const nbgrader =
    nbgraderPath === undefined
      ? undefined
      : timeNbgrader(nbgraderPath, [[FIFTEEN_FIGURES, "assert len(fits) == 12"]], 6);
  const against = (peer: Cost | undefined, own: Cost): string =>
    seconds(own) +
    (peer ? `, ${times(peer.wall / own.wall)} faster, ${times(peer.cpu / own.cpu)} in CPU (target 2)` : "");
  if (nbgrader) {
    report("nbgrader, each further submission", seconds(nbgrader.batch));
    report("nbgrader validate", seconds(nbgrader.validate));
  }
  const work = { files: [{ path: "lab.py", text: FIFTEEN_FIGURES }] };
  const each = marginal(
    (size) =>
      grade(
        classOf(size, () => work),
        "--lab",
        "curve-fitting",
      ),
    2,
    14,
  );
  report("15 figures: each further submission", against(nbgrader?.batch, each));
  const cwd = folderWith({ "lab.py": FIFTEEN_FIGURES });
  const check = ["check", "lab.py", "--lab", "curve-fitting", "--format", "html"];
  report(
    "  check from cold, with its page",
    against(
      nbgrader?.validate,
      median(() => labgrade(check, { cwd }), 3),
    ),
  );
}
