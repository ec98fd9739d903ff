import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Cost, folderWith, marginal, median, run } from "./measure.ts";

/** A small lab: four functions, with two assertions on each. */
export const EXERCISES = [
  [
    "def polynomial_features(X, degree):\n    return np.hstack([X**p for p in range(1, degree + 1)])",
    "assert polynomial_features(np.ones((3, 2)), 2).shape == (3, 4)\nassert polynomial_features(np.array([[2.]]), 3)[0, 2] == 8",
  ],
  [
    "def add_bias_column(X):\n    return np.hstack([np.ones((len(X), 1)), X])",
    "assert add_bias_column(np.zeros((3, 2))).shape == (3, 3)\nassert add_bias_column(np.zeros((1, 1)))[0, 0] == 1",
  ],
  [
    "def closed_form_fit(X, y):\n    return np.linalg.inv(X.T @ X) @ X.T @ y",
    "assert np.allclose(closed_form_fit(np.eye(2), np.array([1., 2])), [1, 2])\nassert len(closed_form_fit(np.eye(3), np.ones(3))) == 3",
  ],
  [
    "def mse_loss(X, y, w):\n    return np.mean((X @ w - y) ** 2)",
    "assert mse_loss(np.eye(2), np.ones(2), np.ones(2)) == 0\nassert mse_loss(np.eye(2), np.zeros(2), np.ones(2)) == 1",
  ],
];

function notebook(exercises: string[][]): string {
  const cell = (id: string, source: string, role: object): object => ({
    cell_type: "code",
    id,
    source,
    execution_count: null,
    outputs: [],
    metadata: {
      nbgrader: {
        schema_version: 3,
        grade_id: id,
        grade: false,
        solution: false,
        locked: false,
        task: false,
        ...role,
      },
    },
  });
  const cells = exercises.flatMap(([solution, tests], i) => [
    cell(`answer-${i}`, `import numpy as np\n${solution}`, { solution: true }),
    cell(`test-${i}`, tests, { grade: true, locked: true, points: 1 }),
  ]);
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells });
}

/** `executable` is the path of nbgrader, whose folder also holds its Python. */
const environmentOf = (executable: string) => ({
  ...process.env,
  PATH: `${dirname(executable)}:${process.env.PATH}`,
});

const ANSWERED = "release/lab/lab.ipynb";

/** A course whose released notebook has its answers filled in again, since releasing puts stubs there. */
function answered(executable: string, exercises: string[][]): string {
  const cwd = folderWith({
    "source/lab/lab.ipynb": notebook(exercises),
    "nbgrader_config.py": 'c.CourseDirectory.course_id = "bench"\n',
  });
  run([executable, "generate_assignment", "lab"], { cwd, env: environmentOf(executable) });
  const [source, release] = ["source/lab/lab.ipynb", ANSWERED].map((path) =>
    JSON.parse(readFileSync(join(cwd, path), "utf8")),
  );
  for (const [i, cell] of source.cells.entries())
    if (cell.metadata.nbgrader.solution) release.cells[i].source = cell.source;
  writeFileSync(join(cwd, ANSWERED), JSON.stringify(release));
  return cwd;
}

export function timeValidate(executable: string, exercises = EXERCISES): Cost {
  const place = { cwd: answered(executable, exercises), env: environmentOf(executable) };
  return median(() => {
    const validated = run([executable, "validate", ANSWERED], place);
    if (!validated.stdout.includes("Success!")) throw new Error(validated.stdout);
    return validated;
  }, 3);
}

export function timeNbgrader(
  executable: string,
  exercises = EXERCISES,
  students = 14,
): { batch: Cost; validate: Cost } {
  const env = environmentOf(executable);
  const gradeClass = (size: number): Cost => {
    const cwd = answered(executable, exercises);
    for (let student = 0; student < size; student++) {
      const folder = join(cwd, `submitted/student-${student}/lab`);
      mkdirSync(folder, { recursive: true });
      copyFileSync(join(cwd, ANSWERED), join(folder, "lab.ipynb"));
    }
    const [grading, feedback] = ["autograde", "generate_feedback"].map((command) =>
      run([executable, command, "lab"], { cwd, env }),
    );
    return { wall: grading.wall + feedback.wall, cpu: grading.cpu + feedback.cpu };
  };
  // This comes first, to fill the caches that would slow the small class alone.
  const validate = timeValidate(executable, exercises);
  return { batch: marginal(gradeClass, 2, students), validate };
}
