import type { Value } from "../../../harness/values/shape.ts";
import {
  answersTo,
  entryOf,
  type FigureContext,
  fieldOf,
  isComplete,
  numberOf,
  vectorOf,
} from "../student.ts";
import type { Points, Scene } from "./fit.ts";

/** The course experiment, on the student's own data. It takes the place of the steps' usual figures. */
export interface ExperimentPlan {
  kind: "experiment";
  /** The true function, and the data to use when the student's generator gives none. */
  example: Scene;
  /** For a student whose number is not known. */
  seed: number;
  noise: number;
  highestOrder: number;
}

export interface OwnData {
  scene: Scene;
  /** XTrain, yTrain, XVal and yVal. */
  splits: [Value, Value, Value, Value];
  noise: number;
  /** The floor could not be measured on these points, so `noise` is the lab's own figure. */
  isNoiseNominal: boolean;
  /** Where the data came from, as a phrase. */
  origin: string;
  /** The reference, if it is present and the points lie where solvers are known to agree. */
  solve(step: string, args: Value[]): Value | undefined;
}

export const asColumn = (x: number[]): number[][] => x.map((value) => [value]);

export async function ownData(plan: ExperimentPlan, context: FigureContext): Promise<OwnData> {
  const { example } = plan;
  const digits = context.studentNumber?.replace(/\D/g, "").slice(-4);
  const seed = digits ? Number(digits) : plan.seed;
  const sizes = [example.train.x.length, example.val.x.length];
  // With one seed, the validation points would begin with the training points' noise.
  const probes = sizes.map((n, i) => ({ args: [n, seed + i] }));
  const [train, val] = (await answersTo(context, "generateData", probes)).map((data, i) =>
    pointsOf(data, sizes[i]),
  );
  const scene = train && val ? { ...example, train, val } : example;
  const splits: OwnData["splits"] = [
    asColumn(scene.train.x),
    scene.train.y,
    asColumn(scene.val.x),
    scene.val.y,
  ];
  const [floor] = await answersTo(context, "noiseFloor", [{ args: splits.slice(2) }]);
  // The floor is captioned as the true one, so a student's own serves only where it is right.
  const isTrusted = !context.astray.includes("noiseFloor");
  const noise =
    numberOf(context.solve?.("noiseFloor", splits.slice(2)) ?? (isTrusted ? floor : undefined)) ?? 0;
  const isNoiseNominal = !(noise > plan.noise / 100 && noise < plan.noise * 100);
  const evenlySpaced = scene.train.x.every((x, i) => Math.abs(x - example.train.x[i]) < 1e-5);
  return {
    scene,
    splits,
    noise: isNoiseNominal ? plan.noise : noise,
    isNoiseNominal,
    origin:
      scene === example
        ? "example data, as your generateData gave none that could be drawn"
        : `your generateData with seeds ${seed} (training) and ${seed + 1} (validation)`,
    solve: (step, args) => (evenlySpaced ? context.solve?.(step, args) : undefined),
  };
}

/** Points well outside the expected range would make every later figure meaningless. */
const LARGEST_COORDINATE = 100;

function pointsOf(data: Value | undefined, n: number): Points | undefined {
  const rows = fieldOf(data, "X");
  const x = vectorOf(Array.isArray(rows) ? rows.map((row) => entryOf(row, 0) ?? null) : undefined, n);
  const y = vectorOf(fieldOf(data, "y"), n);
  if (!isComplete(x) || !isComplete(y) || new Set(x).size < n) return undefined;
  return [...x, ...y].every((value) => Math.abs(value) < LARGEST_COORDINATE) ? { x, y } : undefined;
}
