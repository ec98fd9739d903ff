import fc from "fast-check";

/** Text made of a format's own pieces in any order, which gets further into its parser than random letters do. */
export function soupOf(pieces: string[], maxLength = 30): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
  );
  return fc.array(piece, { maxLength, size: "max" }).map((parts) => parts.join(""));
}

export const CODE_PIECES = [
  ...["def f(", "class C", "lambda ", "import ", "from ", " as ", "return ", "raise ", "pass", "if x:", "@d"],
  ...["function f(", "export ", "const ", "=>", "require(", "module.exports", "./a", "/*", "*/", "//", "`"],
  ...["%%writefile a.py\n", "%run a", "%%time\n", "!ls", "def f(x):\n    return x\n", "function f(x) {}\n"],
  ...["f", "a", "1", '"""', "\n", "\n", "\r\n", "\n    ", " = ", ...`()[]{}:;,.*#"'\\ \t`],
];

export const SEEDED = { seed: 16, numRuns: 200 };
