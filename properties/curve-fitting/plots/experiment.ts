import type { Settings } from "../settings.ts";
import type { Curve } from "./curves.ts";
import { type Score, scoreOf } from "./measures.ts";
import { LEAST_SQUARES, type Method } from "./methods.ts";
import { conditionOf, MAX_CONDITION, Model, type Sets } from "./model.ts";
import { largest, largestGap, type Trace, upTo } from "./traces.ts";

export const ROLES = ["train", "validation"] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_NAMES: Record<Role, string> = { train: "training", validation: "validation" };

/** Everything that a program plotted, and what it was asked for. */
export interface Drawing {
  settings: Settings;
  traces: Trace[];
  curves: Curve[];
}

/** Room for single precision, rounded weights and iterative solvers, and far less than any mistake makes. */
export const CLOSE = 2e-3;
/** Wrong statistics move a fit very little, so telling them apart takes nearly every digit. */
export const EXACT = 1e-6;

/** How far predictions lie from a drawn curve, relative to its size. */
export const missOf = (predictions: number[], { sample }: Curve): number =>
  largestGap(predictions, sample.y) / Math.max(1, largest(sample.y));

/** A student's own points, and what each method makes of them. */
export class Experiment {
  /** The orders, from 0, on which honest solvers agree. */
  readonly orders: number[];
  readonly #models = new Map<string, Model>();

  constructor(
    readonly drawing: Drawing,
    readonly train: Curve,
    readonly validation?: Curve,
  ) {
    const orders = upTo(drawing.settings.maxOrder);
    const unstable = orders.findIndex((order) => !(conditionOf(train.x, order) <= MAX_CONDITION));
    this.orders = unstable < 0 ? orders : orders.slice(0, unstable);
  }

  get sets(): Sets {
    return { train: this.train, validation: this.validation ?? this.train };
  }

  model(order: number, method: Method): Model {
    const key = JSON.stringify([order, method]);
    const model = this.#models.get(key) ?? new Model(this.sets, order, method);
    this.#models.set(key, model);
    return model;
  }

  /** One set's error, for any λ. */
  scores(role: Role, order: number, method: Method): (lambda: number) => Score {
    const { x, y } = this.sets[role];
    const path = this.model(order, method.rows === "own" ? { ...method, rows: role } : method).at(x);
    return (lambda) => scoreOf(path(lambda), y);
  }

  /** The drawn curves that are this order's fit with no penalty. */
  fitsOf(order: number, method = LEAST_SQUARES): Curve[] {
    const model = this.model(order, method);
    return this.drawing.curves.filter((curve) => {
      const { sample, degree = order } = curve;
      const isNoise = curve.isRough && curve.x.length > 4 * order + 12;
      const couldBe = curve !== this.validation && !isNoise && sample.x.length > order && degree >= order - 1;
      return couldBe && missOf(model.along(curve)(0), curve) <= CLOSE;
    });
  }
}
