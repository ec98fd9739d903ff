import { takeForConversion, unwatched } from "./decoy.ts";
import { matrixClass } from "./matrices.ts";

type Maker = (...args: unknown[]) => unknown;

/** A plain array will do, because the results of this run are thrown away. */
function watchedCopy([list, ...options]: unknown[]): unknown[] | undefined {
  const decoy = options.length === 0 ? takeForConversion(list) : undefined;
  return decoy?.watch(unwatched(() => Array.from(list as unknown[])));
}

function typedArrayThatWatches(original: object): object {
  const from: Maker = (...args) => watchedCopy(args) ?? Object(original).from(...args);
  return new Proxy(original, {
    construct: (target, args) => watchedCopy(args) ?? Reflect.construct(Object(target), args),
    get: (target, key) => (key === "from" ? from : Reflect.get(target, key)),
  });
}

function vectorMakerThatWatches(original: Maker): Maker {
  return (list) => {
    const decoy = takeForConversion(list);
    if (!decoy) return original(list);
    const matrix = unwatched(() => original(list)) as { data: Float64Array[] };
    return Object.assign(matrix, { data: matrix.data.map((row) => decoy.watch([...row])) });
  };
}

/**
 * Runs an action in which turning a decoy's numbers into a typed array or a Matrix is no read, and gives a
 * decoy again. A Matrix makes its rows with `Float64Array.from`.
 */
export function withConversionsWatched<Result>(action: () => Result): Result {
  const Matrix = matrixClass();
  const typedArrays = { Float32Array, Float64Array };
  const { columnVector, rowVector } = Object(Matrix);
  Object.assign(globalThis, {
    Float32Array: typedArrayThatWatches(Float32Array),
    Float64Array: typedArrayThatWatches(Float64Array),
  });
  Object.assign(Matrix ?? {}, {
    columnVector: vectorMakerThatWatches(columnVector),
    rowVector: vectorMakerThatWatches(rowVector),
  });
  try {
    return action();
  } finally {
    Object.assign(globalThis, typedArrays);
    Object.assign(Matrix ?? {}, { columnVector, rowVector });
  }
}
