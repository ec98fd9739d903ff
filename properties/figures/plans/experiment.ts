import { generateData, HIGHEST_ORDER, NOISE_VARIANCE, trueFunction } from "../../../reference/overfitting.ts";
import type { Random } from "../../random.ts";
import type { FigurePlan } from "../draw.ts";
import { pointsOf, traced } from "./data.ts";

const [TRAINING_POINTS, VALIDATION_POINTS] = [12, 120];

export function experimentFigures(random: Random): FigurePlan[] {
  const seed = random.integer(0, 9999);
  const example = {
    truth: traced(trueFunction, 0, 1, 100),
    train: pointsOf(generateData(TRAINING_POINTS, seed)),
    val: pointsOf(generateData(VALIDATION_POINTS, seed + 1)),
  };
  return [{ kind: "experiment", example, seed, noise: NOISE_VARIANCE, highestOrder: HIGHEST_ORDER }];
}
