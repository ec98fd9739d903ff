/** The ways to undo a slip, as tables. In a pattern, `§` stands for the expression that is there. */

import { table } from "../../source/siblings.ts";

const rows = (...lines: string[]): string[] => lines.flatMap((line) => line.split(", "));

/** Operators, words and numbers that were meant, beyond those that mutants try. */
export const MEANT = table(
  rows(
    "+ * /, - / *, * ** - @, / // - +, // /, ** /, ^ **, @ *, % //, = += -=, += *=, in of, of in, ?? ||, || ??",
    "< >= ==, <= >, > <=, >= <, == <= >=, === <= >=, break continue, continue break",
    "sort toSorted, reverse toReversed, slice splice, concat push, append extend, extend append, map flatMap",
    "forEach map, find findIndex, findIndex find, indexOf includes, floor round, ceil round, round ceil",
    "min argmin minimum, max argmax maximum, argmin min, argmax max, minimum min, maximum max, sort argsort",
    "tan tanh, log log10, exp log, sqrt square, square sqrt abs, abs square, sum max, median sum, empty zeros",
    "split array_split, shuffle permutation, permutation shuffle, concatenate hstack, stack column_stack",
    "multiply dot, dot outer, inv pinv, solve lstsq, random standard_normal, standard_normal random",
    "ones eye, zeros eye, diag eye, array copy, asarray array, cos tan, cumsum sum, int round, round int",
    "0 -1 2 0.5 Infinity np.inf, 1 -1 0.5, 2 0.5 4, 4 2, 0.5 0.25",
  ),
);

const ARITHMETIC = "§ + 1, § - 1, § ** 0.5, § ** 2, -§, 2 * §, § / 2, 1 - §, 1 / §";

export const AROUND = {
  python: rows(
    ARITHMETIC,
    "abs(§), np.mean(§), np.sum(§), §.T, §.copy(), np.ravel(§), §[0], §[1:], §[:-1], §[::-1], len(§)",
    "np.array(§), §[:,0], §[:,None], int(§), not §, [§], sorted(§), np.log(§)",
  ),
  javascript: rows(
    ARITHMETIC,
    "Math.abs(§), structuredClone(§), §[0], §.length, §.slice(1), §.slice(0,-1), §.toReversed(), ...§",
    "Math.floor(§), Number(§), !§, [§], §.flat(), § || 1",
  ),
};

export const FURTHER_ARGUMENTS = {
  python: rows(
    "axis=0, axis=1, ddof=1, keepdims=True, replace=False, dtype=float, reverse=True, endpoint=False",
  ),
  javascript: rows("(a,b)=>a-b, 0"),
};
