/** Each entry is a word, followed by what it may be mistaken for. */
export const table = (entries: string[]): Map<string, string[]> =>
  new Map(entries.map((entry) => entry.split(" ")).map(([word, ...others]) => [word, others]));

export const OPERATORS = table(
  [
    "+ -, - +, * / +, / *, // %, % /, ** *, @ *, & |, | &, ++ --, -- ++",
    "+= -= =, -= += =, *= /= =, /= *= =",
    "< <= >, <= < >=, > >= <, >= > <=, == !=, != ==, === !==, !== ===",
    "and or, or and, && ||, || &&",
  ].flatMap((line) => line.split(", ")),
);

export const SIBLINGS = table(
  [
    "sum mean, mean sum median, median mean, average sum, std var, var std, prod sum, cumsum cumprod",
    "min max, max min, argmin argmax, argmax argmin, minimum maximum, maximum minimum, argsort sort",
    "idxmin idxmax, idxmax idxmin, any all, all any, some every, every some, indexOf lastIndexOf",
    "floor ceil, ceil floor, round floor, log log2, log2 log, log10 log, sin cos, cos sin, tanh tan",
    "zeros ones, ones zeros, zeros_like ones_like, ones_like zeros_like, eye ones, identity ones",
    "hstack vstack, vstack hstack, dot multiply, outer dot, linspace logspace, logspace linspace",
    "rand randn, randn rand, normal uniform, uniform normal, transform fit_transform, splice slice",
    "push unshift, pop shift, shift pop",
  ].flatMap((line) => line.split(", ")),
);

/** Functions of one argument that are easily left out. */
export const WRAPPERS = /^(sqrt|square|abs|exp|log|sign|tanh|sorted|sort|reversed|unique|transpose|inv)$/;

export const COMMUTATIVE =
  /^(max|min|maximum|minimum|add|multiply|hypot|allclose|isclose|array_equal|isinstance)$/;

/** The parts that data are split into, within a name. */
export const PARTS = /(?<![a-zA-Z])(train|test|val|valid|tr|te)(?![a-z])|(Train|Test|Val|Valid)(?![a-z])/;
