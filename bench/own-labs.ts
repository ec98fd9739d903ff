import { join } from "node:path";
import type { Submission } from "../harness/intake/submission.ts";
import { classOf, grade, RIGHT } from "./classes.ts";
import { type Cost, folderWith, labgrade, marginal, median, report, seconds, times } from "./measure.ts";
import { EXERCISES, timeNbgrader } from "./nbgrader.ts";
import { timeCheck, timeKitCheck } from "./self-check.ts";

const FOUR_FUNCTIONS = `import numpy as np\n\n${EXERCISES.map(([solution]) => solution).join("\n\n")}\n`;

const workOf = (text: string): Submission => ({ files: [{ path: "lab.py", text }] });

const valuesOf = (steps: string): object =>
  Object.fromEntries(steps.split(" ").map((step) => [step, { values: 1 }]));

function labOf(solution: string, lab: object, files: Record<string, string> = {}): string {
  return folderWith({
    "solution.py": solution,
    "lab.json": JSON.stringify({ solution: "solution.py", ...lab }),
    ...files,
  });
}

const fourSteps = (rows: [number, number]): string =>
  labOf(FOUR_FUNCTIONS, {
    sizes: { n: rows, d: [1, 4] },
    inputs: { X: "float[n,d]", y: "float[n]", w: "float[d]", degree: { type: "int", range: [1, 5] } },
    steps: valuesOf("polynomial_features add_bias_column closed_form_fit mse_loss"),
  });

/** Ten functions of a solution that was written for the built-in labs, with two mistakes. */
function tenSteps(): string {
  const degree = { type: "int", range: [1, 4] };
  const lab = {
    sizes: { n: [12, 30], m: [2, 9], d: [1, 2] },
    inputs: {
      X: "float[n,d]",
      y: "float[n]",
      w: "float[d]",
      X_train: "float[n,d]",
      y_train: "float[n]",
      X_val: "float[m,d]",
      y_val: "float[m]",
      X_new: "float[m,d]",
      X_other: "float[m,d]",
      v: "float[m]",
      t: { type: "float", range: [0, 2] },
      degree,
      max_degree: degree,
      lam: { oneOf: [0, 0.1, 3] },
      lambdas: { oneOf: [[0.1], [0, 1, 10]] },
    },
    steps: valuesOf(
      "polynomial_features add_bias_column closed_form_fit mse_loss sweep_polynomial_complexity ridge_fit standardize predict_polynomial sweep_lambda soft_threshold",
    ),
  };
  return labOf(RIGHT.Python.files[0].text, lab, {
    "mistakes/half.py": "def mse_loss(X, y, w):\n    return np.mean((X @ w - y) ** 2) / 2\n",
    "mistakes/last.py": "def add_bias_column(X):\n    return np.c_[X, np.ones(len(X))]\n",
  });
}

/** A lab from a solution, beside nbgrader on the same four functions. */
export function benchOwnLabs(nbgraderPath?: string): void {
  process.env.XDG_CACHE_HOME = folderWith();
  const nbgrader = nbgraderPath === undefined ? undefined : timeNbgrader(nbgraderPath);
  const against = (peer: Cost | undefined, own: Cost, target: number): string =>
    seconds(own) + (peer ? `, ${times(peer.wall / own.wall)} faster than nbgrader (target ${target})` : "");
  const each = (lab: string, text: string, many: number): Cost =>
    marginal(
      (size) =>
        grade(
          classOf(size, () => workOf(text)),
          "--lab",
          lab,
        ),
      20,
      many,
    );
  if (nbgrader) {
    report("nbgrader, each further submission", seconds(nbgrader.batch));
    report("nbgrader validate", seconds(nbgrader.validate));
  }

  const lab = fourSteps([6, 20]);
  const work = workOf(FOUR_FUNCTIONS);
  report(
    "Four functions: each further submission",
    against(nbgrader?.batch, each(lab, FOUR_FUNCTIONS, 620), 30),
  );
  report("  with one of them wrong", seconds(each(lab, FOUR_FUNCTIONS.replace("** 2", "** 4"), 320)));
  report("  with up to 500 rows", seconds(each(fourSteps([100, 500]), FOUR_FUNCTIONS, 120)));
  report("  check in a kit", against(nbgrader?.validate, timeKitCheck(work, ["--lab", lab]), 4));
  report("  check, once the paper is set", against(nbgrader?.validate, timeCheck(work, ["--lab", lab]), 4));

  const ten = tenSteps();
  const setting = median(
    () => labgrade(["check", join(ten, "solution.py"), "--lab", ten, "--seed", "bench"]),
    5,
  );
  report("Ten steps: setting the paper, with one check (under 3 s)", seconds(setting));
}
