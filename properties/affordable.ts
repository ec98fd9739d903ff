import { entriesIn, numbersIn, valueAt } from "../harness/values/numbers.ts";
import type { Parameter, Shape, Value } from "../harness/values/shape.ts";

/** About a second of arithmetic. */
const AFFORDABLE_WORK = 1e9;

const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, value), 0);

/** Other integers are labels or row numbers, whose size costs nothing. */
const isCount = ({ name, shape }: Parameter): boolean =>
  name === "degrees" || (shape.kind === "integer" && name !== "seed");

function widestMatrixIn(value: Value, shape: Shape): number {
  switch (shape.kind) {
    case "matrix":
      return (value as number[][])[0]?.length ?? 0;
    case "list":
      return largest((value as Value[]).map((item) => widestMatrixIn(item, shape.of)));
    case "record":
      return largest(
        Object.entries(shape.fields).map(([name, field]) => widestMatrixIn(valueAt(value, [name]), field)),
      );
    default:
      return 0;
  }
}

/**
 * Whether the reference may be run on well-shaped arguments that a student's code chose, such as a seed in place of a
 * degree. It runs outside the sandbox, where nothing could stop it.
 */
export function isAffordable(args: Value[], parameters: Parameter[]): boolean {
  let [columns, count, repeats] = [1, 1, 1];
  for (const [i, { name, shape }] of parameters.entries()) {
    const value = args[i];
    if (isCount({ name, shape })) count = Math.max(count, largest(numbersIn(value).map(Math.abs)));
    columns = Math.max(columns, widestMatrixIn(value, shape));
    if (shape.kind === "list") repeats = Math.max(repeats, (value as Value[]).length);
  }
  // The dearest thing that a step does is to fit this many weights, once for each count and each list item.
  const weights = columns * count;
  return (entriesIn(args) + weights ** 2) * weights * count * repeats <= AFFORDABLE_WORK;
}
