import { Matrix, QrDecomposition } from "ml-matrix";
import { largest, type Points, roundingOf, sorted, type Trace, thinned, upTo, where } from "./traces.ts";

/** A trace that could be a function of the experiment's x. */
export interface Curve extends Trace {
  /** Enough of it to tell which polynomial it is. */
  sample: Points;
  /** The lowest that reproduces it. Absent when its points are too few to tell, or it is no polynomial. */
  degree?: number;
  /** It is noise around something, and no fit. */
  isRough: boolean;
  /** The same for all curves that are drawn and sampled at the same x. */
  grid: number;
}

const SAMPLE_SIZE = 32;
/** Above the rounding in a fit with huge weights. */
const ROUNDING = 1e-7;

/** Chebyshev's polynomials on [0, 1], which stay well conditioned where powers do not. */
function designAt(xs: number[], degree: number): Matrix {
  return new Matrix(
    xs.map((x) => {
      const row = [1, 2 * x - 1];
      while (row.length <= degree) row.push(2 * row[1] * row[row.length - 1] - row[row.length - 2]);
      return row.slice(0, degree + 1);
    }),
  );
}

function degreeOf({ x, y }: Points, limit: number): number | undefined {
  const highest = Math.min(limit, new Set(x).size - 2);
  if (highest < 0) return undefined;
  const basis = new QrDecomposition(designAt(x, highest)).orthogonalMatrix;
  const parts = Matrix.rowVector(y).mmul(basis).to1DArray();
  const rest = [...y];
  return upTo(highest).find((degree) => {
    for (const i of rest.keys()) rest[i] -= parts[degree] * basis.get(i, degree);
    return largest(rest) <= ROUNDING * Math.max(1, largest(y));
  });
}

/** Noise makes the fourth differences change sign at most points, which no smooth curve's do. */
function isRough({ y }: Points): boolean {
  let steps = y;
  for (let round = 0; round < 4; round++) steps = steps.slice(1).map((value, i) => value - steps[i]);
  const least = 1e-4 + 8 * roundingOf(y);
  return steps.filter((value, i) => value * steps[i + 1] < -(least ** 2)).length > steps.length / 3;
}

/** Grids often overshoot [0, 1] a little, and wrong data may fall short of it. */
export function curvesAmong(traces: Trace[], maxOrder: number): Curve[] {
  const grids = new Map<string, number>();
  return traces.flatMap((trace) => {
    // Students blank out or clip what leaves the axes.
    const finite = sorted(where(trace, (x, y) => Number.isFinite(x + y)));
    const [low, high] = [finite.x[0], finite.x[finite.x.length - 1]];
    const isFlat = finite.y.every((y) => y === finite.y[0]);
    if (!(low >= -1.1 && high <= 2.1 && high - low >= 0.4)) return [];
    const inside = isFlat ? finite : where(finite, (x) => x >= -1e-9 && x <= 1 + 1e-9);
    const sample = thinned(unclipped(inside), SAMPLE_SIZE);
    if (sample.x.length < 2) return [];
    const key = `${trace.x};${sample.x}`;
    const grid = grids.get(key) ?? grids.size;
    grids.set(key, grid);
    const degree = degreeOf(sample, maxOrder + 1);
    return [Object.assign(trace, { sample, degree, grid, isRough: degree === undefined && isRough(inside) })];
  });
}

/** Without the points that sit together on a round ceiling or floor. */
function unclipped(points: Points): Points {
  const edges = [Math.max(...points.y), Math.min(...points.y)];
  const clipped = edges.filter((edge) => edge !== 0 && Number.isInteger(10 * edge));
  return edges[0] === edges[1] ? points : where(points, (_, y) => !clipped.includes(y));
}

/** A drawn polynomial's values at other points. */
export function extended({ sample }: Curve, degree: number, xs: number[]): number[] {
  const weights = new QrDecomposition(designAt(sample.x, degree)).solve(Matrix.columnVector(sample.y));
  return designAt(xs, degree).mmul(weights).to1DArray();
}
