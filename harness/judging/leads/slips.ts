/** The ways to undo a slip, as tables. In a pattern, `§` stands for the expression that is there. */

import { table } from "../../source/siblings.ts";

const rows = (...lines: string[]): string[] => lines.flatMap((line) => line.split(", "));

/** Operators, words and numbers that were meant, beyond those that mutants try. */
export const MEANT = table(
  rows(
    "+ * /, - / *, * ** - @, / // - +, // /, ** /, ^ **, @ *, % //, = += -=, += *=, in of, of in, ?? ||, || ??",
    "< >= ==, <= >, > <=, >= <, == <= >=, === <= >=, break continue, continue break",
    "sort toSorted, reverse toReversed, slice splice, concat push, append extend, extend append, map flatMap",
    "forEach map, find findIndex, findIndex find, indexOf includes, floor round, ceil round, round ceil floor",
    "min argmin minimum, max argmax maximum, argmin min, argmax max, minimum min, maximum max, sort argsort",
    "tan tanh, log log10, exp log, sqrt square, square sqrt abs, abs square, sum max, median sum, empty zeros",
    "split array_split, shuffle permutation, permutation shuffle, concatenate hstack, stack column_stack",
    "multiply dot, dot outer, inv pinv, solve lstsq, random standard_normal, standard_normal random",
    "ones eye, zeros eye, diag eye, array copy, asarray array, cos tan, cumsum sum, int round bool float, round int",
    "parseInt Number, float bool int, sum mean, mean sum, Number parseFloat",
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

/** Two operations were done in the wrong order. */
const OUT_OF_ORDER: Array<[RegExp, string]> = [
  [/^([\w.]+)\(([\w.]+)\((.+)\)\)$/, "$2($1($3))"],
  [/^([\w.]+)\((.+)\) ?\*\* ?(\w+)$/, "$1(($2) ** $3)"],
  [/^([\w.]+) ([*/]) ([\w.]+)\((.+)\)$/, "$3($1 $2 ($4))"],
];

/** Code that does not do what it seems to, and what does. */
export const TRAPS: Record<"python" | "javascript", Array<[trap: RegExp, cure: string]>> = {
  python: [
    ...OUT_OF_ORDER,
    // One list under two names, or in every row.
    [/^(\w+) = (\w+) = (.+)$/, "$1, $2 = $3, $3"],
    [/^\[(.+)\] \* (.+)$/, "[$1 for _ in range($2)]"],
    // A change in place reaches the caller's array, and keeps its type.
    [/^(\w+) ([-+*/])= (.+)$/, "$1 = $1 $2 ($3)"],
    [/^([\w.]+)\.(sort|reverse)\(\)$/, "sorted($1)"],
    [/^np\.(ones|zeros)\(\((.+), \2\)\)$/, "np.eye($2)"],
    [/^np\.(ones|zeros)_like\((\w+)\)$/, "np.$1((len($2), 1))"],
    [/^(np\.\w+)\(([^(),]+, [^(),=]+)\)$/, "$1(($2))"],
    [/^np\.var\((\w+)\)$/, "np.mean(np.square($1))"],
    [/^np\.std\((\w+)\)$/, "np.mean(np.square($1)) ** 0.5"],
    // The inner function was meant to come last.
    [/^([\w.]+)\((.+)\.(\w+)\(\)\)$/, "$1($2).$3()"],
    [/^(.+)\.(mean|sum)\(\) ?\*\* ?2$/, "(($1) ** 2).$2()"],
    [/^(.+) for (\w+) in (\w+) for (\w+) in (\w+)\]$/, "$1 for $2, $4 in zip($3, $5)]"],
    [/^1 \/ (.+)$/, "np.linalg.inv($1)"],
    [/^(.+) == (.+)$/, "$1 = $2"],
    [/^(.+)\[1\s*:\s*(.+) \+ 1\]$/, "$1[:$2]"],
  ],
  javascript: [
    ...OUT_OF_ORDER,
    // `fill` puts one value in every place, and `map` passes over empty ones.
    [/^(.+?)\.fill\((.+)\)$/s, "$1.fill(0).map(() => $2)"],
    [/^((?:new )?Array\([^()]+\))\.map\b/, "$1.fill(0).map"],
    // These give a length, a position or nothing.
    [/^(\w+)\.unshift\((.+)\)$/, "[$2, ...$1]"],
    [/^(\w+)\.push\((.+)\)$/, "[...$1, $2]"],
    [/^!?(\w+)\.indexOf\((\w+)\)$/, "!$1.includes($2)"],
    [/^(\w+) in (\w+)$/, "$2.includes($1)"],
    [/^(\w+)\[(-\d+)\]$/, "$1.at($2)"],
    [/^(\w+)\.slice\((\w+), .+\)$/, "$1.splice($2, 1)"],
    [/^(\w+)\[\w+\] = (.+)$/, "$1.push($2)"],
    [/^\[\.\.\.(.+)\]$/, "structuredClone($1)"],
    [/^(Math\.(?:min|max))\((\w+)\)$/, "$1(...$2)"],
    // A comparator must be able to give a negative number.
    [/^(\(\w+ *, \w+ *\) *=> )(?:Number\(|\()?(.+?) > ([^?]+?)(?:\)| \? 1 : 0\)?)?$/, "$1$2 - $3"],
    [/^(\(\w+ *, \w+ *\) *=> )(?:Number\(|\()?(.+?) < ([^?]+?)(?:\)| \? 1 : 0\)?)?$/, "$1$3 - $2"],
    // A sum starts from its terms' source, and not from nothing.
    [/^(?:\[\.\.\.(.+)\]|(.+)\.slice\(\))$/, "$1$2.map(() => 0)"],
  ],
};
