import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../../errors.ts";
import { unitsOf } from "../../source/code.ts";
import { CODE_PIECES, SEEDED, soupOf } from "../../testing/soup.ts";
import { codeOutsideMarkers, regionsIn } from "./markers.ts";
import { Stubs } from "./stubs.ts";

test("a SOLUTION heading opens an answer only when END SOLUTION closes it", () => {
  const answer = "### SOLUTION\nx = 1\n### END SOLUTION\n";
  expect(regionsIn(`a = 0\n${answer}# SOLUTION\nb = 2\n`, "lab.py")).toEqual([
    { from: 6, to: 6 + answer.length, isAnswer: true },
  ]);
});

test("whatever lies around a marked answer, it is cut out or the markers are refused", () => {
  const marks = [
    "# BEGIN SOLUTION\n",
    "# END SOLUTION\n",
    "  # SOLUTION\n",
    "# BEGIN HIDDEN TESTS\n",
    "# END HIDDEN TESTS\n",
  ];
  // A step's heading is shown even where it is marked, so none is left open for the answer to run into.
  const headings = [
    "def f(x):\n",
    "class C:\n",
    "    def m(self):\n",
    "function f(x) {\n",
    "class C {\n",
    "}\n",
    "y = [\n",
  ];
  const [before, after] = [headings, CODE_PIECES].map((pieces) => soupOf([...pieces, ...marks], 8));
  const answer = fc.constantFrom(
    "# BEGIN SOLUTION\nx = secret\n# END SOLUTION",
    "    return secret  # SOLUTION",
  );
  const property = fc.property(
    fc.constantFrom("lab.py", "lab.ts"),
    before,
    answer,
    after,
    (path, ...parts) => {
      const text = parts.join("\n");
      const file = { path, text: path === "lab.py" ? text : text.replaceAll("# ", "// ") };
      const stubs = new Stubs(file, {
        solution: [file],
        steps: ["f", "C"],
        isAllowed: () => true,
        isUsual: () => false,
      });
      let starter = "";
      try {
        starter = codeOutsideMarkers(unitsOf(file)[0], stubs);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
      }
      expect(starter).not.toContain("secret");
    },
  );
  fc.assert(property, SEEDED);
});
