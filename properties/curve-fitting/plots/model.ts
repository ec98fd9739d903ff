import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { average, total } from "../../../harness/values/numbers.ts";
import type { Curve } from "./curves.ts";
import type { Method, Source } from "./methods.ts";
import { largestGap, type Points, upTo } from "./traces.ts";

export interface Sets {
  train: Points;
  validation: Points;
}

/** A fit's predictions at some points, for any λ. */
export type Path = (lambda: number) => number[];

/** Honest solvers disagree past these, so nothing there is checked. */
export const [MAX_CONDITION, MIN_LAMBDA] = [1e6, 1e-12];

const powersOf = (x: number, order: number): number[] =>
  Array.from({ length: order }, (_, i) => x ** (i + 1));

function rowsFrom({ train, validation }: Sets, source: Source): Points {
  if (source !== "both") return source === "validation" ? validation : train;
  return { x: [...train.x, ...validation.x], y: [...train.y, ...validation.y] };
}

function deviationOf(values: number[], sample?: boolean): number {
  const centre = average(values);
  return (
    Math.sqrt(total(values.map((value) => (value - centre) ** 2)) / (values.length - (sample ? 1 : 0))) || 1
  );
}

function featuresBy(method: Method, order: number, forMean: number[], forDeviation: number[]) {
  const { scaling, sample } = method;
  if (scaling === "x-first") {
    const [centre, deviation] = [average(forMean), deviationOf(forDeviation)];
    return (x: number) => powersOf((x - centre) / deviation, order);
  }
  const columns = upTo(order - 1).map((j) => {
    if (scaling === "none") return { shift: 0, spread: 1 };
    const [centres, spreads] = [forMean, forDeviation].map((xs) => xs.map((x) => x ** (j + 1)));
    const deviation = deviationOf(spreads, sample);
    return {
      shift: average(centres),
      spread: { standard: deviation, variance: deviation ** 2, centred: 1 }[scaling],
    };
  });
  return (x: number) => powersOf(x, order).map((power, j) => (power - columns[j].shift) / columns[j].spread);
}

/** Of the design with its column of ones and raw powers. */
export function conditionOf(xs: number[], order: number): number {
  const design = xs.map((x) => [1, ...powersOf(x, order)]);
  const vectors = { computeLeftSingularVectors: false, computeRightSingularVectors: false };
  return order < xs.length
    ? new SingularValueDecomposition(design, vectors).condition
    : Number.POSITIVE_INFINITY;
}

/** The fits of one order by one method. One decomposition serves every λ, which weighs against the sum of squares. */
export class Model {
  readonly #centres: number[];
  readonly #offset: number;
  readonly #directions: Matrix;
  readonly #strengths: number[];
  readonly #targets: number[];
  readonly #paths = new Map<number, Path>();

  constructor(
    private readonly sets: Sets,
    readonly order: number,
    readonly method: Method,
  ) {
    const { x, y } = rowsFrom(sets, method.rows);
    const design = this.#design(x, sets.train.x);
    // Centring both sides is what an unpenalised bias comes to.
    const isFree = method.bias === "free";
    this.#centres = isFree ? design.mean("column") : Array(design.columns).fill(0);
    this.#offset = isFree ? average(y) : 0;
    const svd = new SingularValueDecomposition(design.subRowVector(this.#centres), { autoTranspose: true });
    this.#directions = svd.rightSingularVectors;
    this.#strengths = svd.diagonal.filter((strength) => strength > 1e-14 * svd.diagonal[0]);
    this.#targets = Matrix.rowVector(y).sub(this.#offset).mmul(svd.leftSingularVectors).to1DArray();
  }

  /** At a drawn curve's sample. Most of a program's curves share one grid. */
  along({ grid, sample, x }: Curve): Path {
    const path = this.#paths.get(grid) ?? this.at(sample.x, x);
    this.#paths.set(grid, path);
    return path;
  }

  /** `grid` is everything that the student predicted at once, of which `xs` may be a sample. */
  at(xs: number[], grid = xs): Path {
    const basis = this.#design(xs, grid).subRowVector(this.#centres).mmul(this.#directions).to2DArray();
    return (lambda) => {
      const weights = this.#weights(lambda);
      return basis.map((row) => {
        let value = this.#offset;
        for (let j = 0; j < weights.length; j++) value += weights[j] * row[j];
        return value;
      });
    };
  }

  /** The sum of the squared weights, without the bias and with it. */
  penalties(lambda: number): number[] {
    const weights = this.#weights(lambda);
    const all = total(weights.map((weight) => weight ** 2));
    const bias = total(weights.map((weight, j) => weight * this.#directions.get(0, j)));
    return [all - bias ** 2, all + this.#offset ** 2];
  }

  /** The relative error that solving the normal equations may bring. */
  rounding(lambda: number): number {
    return (Number.EPSILON * (this.#strengths[0] ?? 0) ** 2) / (this.#weakest + lambda);
  }

  /** Whether this λ is one that is checked, and changes the fit. */
  feels(lambda: number): boolean {
    return lambda >= Math.max(MIN_LAMBDA, 1e-4 * this.#weakest);
  }

  get #weakest(): number {
    return (this.#strengths.at(-1) ?? 1) ** 2;
  }

  #weights(lambda: number): number[] {
    return this.#strengths.map((strength, j) => (strength * this.#targets[j]) / (strength ** 2 + lambda));
  }

  #design(xs: number[], grid: number[]): Matrix {
    const { method, order, sets } = this;
    const later = largestGap(grid, sets.train.x) < 1e-9 ? undefined : method.later;
    const from = (source: Source): number[] => (source === "own" ? grid : rowsFrom(sets, source).x);
    const features =
      later === "none"
        ? (x: number) => powersOf(x, order)
        : featuresBy(
            method,
            order,
            from(later?.mean ?? method.source),
            from(later?.deviation ?? method.source),
          );
    return new Matrix(xs.map((x) => [method.bias === "penalised" ? 1 : 0, ...features(x)]));
  }
}
