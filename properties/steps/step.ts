import type { StepBrief } from "../../harness/paper/paper.ts";
import type { Parameter, Shape } from "../../harness/values/shape.ts";
import type { Check, Setting } from "../checks/check.ts";
import type { FigurePlan } from "../figures/draw.ts";
import type { Random } from "../random.ts";
import type { StepName } from "../solve.ts";

/** The one description of a step, from which come its stubs, handout entry, checks and figures. */
export interface Step extends StepBrief {
  name: StepName;
  checks: Check[];
  figures?(random: Random, setting: Setting): FigurePlan[];
}

/** Far above what a slow but honest solution needs for one round of calls. */
export const CPU_SECONDS = { direct: 2, manyFits: 5, search: 10, iterative: 20 };

export const NUMBER: Shape = { kind: "number" };
export const INTEGER: Shape = { kind: "integer" };
export const VECTOR: Shape = { kind: "vector" };
export const MATRIX: Shape = { kind: "matrix" };
export const ERRORS: Shape = { kind: "vector", orList: true };

export const listOf = (of: Shape): Shape => ({ kind: "list", of });

export const record = (name: string, fields: Record<string, Shape>): Shape => ({
  kind: "record",
  name,
  fields,
});

export const SPLIT = record("Split", { X: MATRIX, y: VECTOR });
export const DATA = record("Data", { train: SPLIT, val: SPLIT, test: SPLIT });
export const NETWORK = record("Network", { W1: MATRIX, b1: VECTOR, W2: VECTOR, b2: NUMBER });
export const ERROR_CURVES = record("ErrorCurves", { trainErrors: VECTOR, valErrors: VECTOR });
export const FOLDS = listOf(listOf(INTEGER));

export const TRAIN_AND_VALIDATION = { XTrain: MATRIX, yTrain: VECTOR, XVal: MATRIX, yVal: VECTOR };

export const parameters = (shapes: Record<string, Shape>): Parameter[] =>
  Object.entries(shapes).map(([name, shape]) => ({ name, shape }));

export const SCALED_MODEL =
  "The scaled model takes the powers 1..degree of every column, standardises them on the training rows, puts a bias column in front, and fits ridge.";

export const SEEDED =
  "The same seed gives the same result, and another seed another. Any generator will do, and 0 is a seed like any other.";

export const TIES = "Ties go to the candidate listed first.";

/** The trait of a case that holds a tie. */
export const TIED = "two candidates tie";
