import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assetPath } from "../../assets.ts";
import { lacksPython } from "./available.ts";
import { withCheapLists } from "./pasted-lists.ts";

/** The inputs for which `holds`, a Python function, is false or raises. One process tries them all. */
function breaking(holds, inputs) {
  const script = `import json, sys\n${holds}
def fault(each):
    try: return None if holds(each) else "false"
    except Exception as error: return repr(error)
print(json.dumps([[why, ascii(each)[:300]] for each in json.load(sys.stdin) if (why := fault(each))]))`;
  const options = {
    cwd: assetPath("harness/sandbox/python"),
    input: JSON.stringify(inputs),
    timeout: 120_000,
  };
  return JSON.parse(execFileSync("python3", ["-X", "utf8", "-W", "ignore", "-c", script], options));
}

const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

describe.skipIf(lacksPython())("on any input", () => {
  it("a cell gives statements or a syntax error", () => {
    const pieces = [
      ...[
        "%%time",
        "%%bash",
        "%time ",
        "%run ",
        "%env ",
        "%pylab",
        "!ls",
        "pip install x",
        "?",
        ">>> ",
        "In [1]: ",
      ],
      ...[
        "get_ipython().run_line_magic(",
        "get_ipython().run_cell_magic(",
        "'time', '', ",
        "'time', ",
        "'x = ('",
      ],
      ...[
        "x",
        "x = ",
        "w[0] = ",
        "float(",
        "from numpy import *",
        "if x:",
        "def f[T]():",
        "type X = ",
        "1",
        "*",
      ],
      ...[
        "# Commented out IPython magic to ensure Python compatibility.\n",
        "# ",
        "f'{",
        "}",
        "'",
        '"""',
        "\\",
      ],
      ...["(", ")", ")", "[", "]", ",", " ", "\t", "\n", "\n", "\n", "\r", "\f", "\0", "é", "\ud800"],
    ];
    const holds = `from host.loading.parsing import parse
def holds(source):
    try: return all(isinstance(parse(source, "f", is_cell=each).statements, list) for each in (True, False))
    except SyntaxError: return True`;
    expect(breaking(holds, fc.sample(textOf(pieces, 8), { seed: 1, numRuns: 4000 }))).toEqual([]);
  });

  it("a long list reads back as Python itself reads it", () => {
    const pieces = [
      ...[
        "0,",
        "1",
        "00",
        "-0.0,",
        "1.,",
        "+.5,",
        "01e3,",
        "1e999,",
        "1_0,",
        "1j,",
        "'é\"',",
        '"#",',
        "''",
        "None,",
      ],
      ...["True,", "(", ")", "(1),", "(1,),", "(),", "[", "]", "[],", ",", " ", "\n", "# ]\n", "\r\n", "x,"],
    ];
    const padding = " ".repeat(100_000);
    const pairs = fc.sample(textOf(pieces, 5), { seed: 1, numRuns: 1000 }).map((items) => {
      const source = `[${padding}${items}]`;
      return [source, withCheapLists(source)].map((text) => text.replace(padding, ""));
    });
    expect(pairs.filter(([plain, cheap]) => plain !== cheap).length).toBeGreaterThan(100);
    const holds = `def read(source):
    try: return repr(eval(source))
    except Exception as error: return type(error)
def holds(pair): return read(pair[0]) == read(pair[1]) and len({text.count("\\n") for text in pair}) == 1`;
    expect(breaking(holds, pairs)).toEqual([]);
  });
});
