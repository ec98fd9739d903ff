import { agrees, numbersIn, REPEAT_TOLERANCE } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import type { Flaw, Rule } from "./rule.ts";

type Split = { X: number[][]; y: number[] };
type Data = Record<"train" | "val" | "test", Split>;

/** From this many rows on, a fair shuffle leaves a part in one block less than once in 10⁹ runs. */
export const ROWS_TO_JUDGE_SHUFFLE = 60;

const sorted = (values: number[]): number[] => values.toSorted((a, b) => a - b);

function unshuffled(parts: number[][], n: number): Flaw | undefined {
  const isOneBlock = (rows: number[]): boolean =>
    rows.filter((row) => !rows.includes((row + 1) % n)).length === 1;
  if (n < ROWS_TO_JUDGE_SHUFFLE || !parts.some(isOneBlock)) return undefined;
  return { symptom: "A whole part is one block of neighbouring rows.", mistake: "not-shuffled" };
}

const repeatedIn = (rows: number[]): number | undefined => rows.find((row, i) => rows.indexOf(row) !== i);

/** Every row of a case has its own target and its own features, so each can be traced. */
export const randomSplit: Rule = {
  flawIn(answer, { args }) {
    const [X, y, nVal, nTest] = args as [number[][], number[], number, number];
    const sizes = { train: X.length - nVal - nTest, val: nVal, test: nTest };
    const parts = Object.entries(answer as Data).map(([name, split]) => ({
      name: name as keyof Data,
      split,
      rows: split.X.map((row) => X.findIndex((original) => agrees(row, original, REPEAT_TOLERANCE))),
    }));

    for (const { name, split, rows } of parts) {
      if (rows.includes(-1)) return { symptom: `${name}.X holds a row that is not a row of X.` };
      if (split.y.length !== rows.length) {
        return { symptom: `${name} has ${rows.length} rows but ${split.y.length} targets.` };
      }
      const parted = rows.find((row, i) => !agrees(split.y[i], y[row], REPEAT_TOLERANCE));
      if (parted !== undefined) {
        return {
          symptom: `In ${name}, row ${parted} of X has lost its target.`,
          mistake: "targets-misaligned",
        };
      }
    }
    for (const { name, rows } of parts) {
      const twice = repeatedIn(rows);
      if (twice !== undefined) return { symptom: `Row ${twice} of X is in ${name} twice.` };
    }
    const shared = repeatedIn(parts.flatMap(({ rows }) => rows));
    if (shared !== undefined) {
      const holders = parts.filter(({ rows }) => rows.includes(shared)).map(({ name }) => name);
      return { symptom: `Row ${shared} of X is in ${holders.join(" and ")}.`, mistake: "splits-overlap" };
    }
    const wrong = parts.find(({ name, rows }) => rows.length !== sizes[name]);
    if (wrong)
      return { symptom: `${wrong.name} has ${wrong.rows.length} rows instead of ${sizes[wrong.name]}.` };
    return unshuffled(
      parts.map(({ rows }) => rows),
      X.length,
    );
  },
  randomParts: (answer) =>
    Object.fromEntries(
      Object.entries(answer as Data).map(([name, { y }]) => [`the rows of ${name}`, sorted(y)]),
    ),
};

export const randomFolds: Rule = {
  flawIn(answer, { args }) {
    const [n, k] = args as number[];
    const folds = answer as number[][];
    const rows = numbersIn(folds);
    const smallest = Math.floor(n / k);
    if (folds.length !== k) return { symptom: `There are ${folds.length} folds instead of ${k}.` };
    const stray = rows.find((row) => !Number.isInteger(row) || row < 0 || row >= n);
    if (stray !== undefined) return { symptom: `${stray} is not a row index from 0 to ${n - 1}.` };
    const twice = repeatedIn(rows);
    if (twice !== undefined)
      return {
        symptom: `Row ${twice} is held out more than once.`,
        mistake: folds.filter((fold) => fold.includes(twice)).length > 1 ? "splits-overlap" : undefined,
      };
    if (rows.length < n) {
      const allEqual = folds.every((fold) => fold.length === smallest);
      return {
        symptom: `Only ${rows.length} of the ${n} rows are ever held out.`,
        mistake: allEqual ? "folds-drop-leftovers" : undefined,
      };
    }
    const short = folds.findIndex((fold) => fold.length < smallest);
    if (short >= 0)
      return { symptom: `Fold ${short} has ${folds[short].length} rows, fewer than ${smallest}.` };
    return unshuffled(folds, n);
  },
  randomParts: (answer): Record<string, Value> => ({
    "the rows that share a fold": (answer as number[][]).map(sorted).toSorted((a, b) => a[0] - b[0]),
  }),
};
