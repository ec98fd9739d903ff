import { afterAll, describe, expect, it } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { call, notebook, OPTIONS, probe, returned, withSession } from "./testing/small-lab.ts";

const sandbox = createSandbox(OPTIONS);
afterAll(() => sandbox.close());

describe.skipIf(lacksPython())("IPython's dialect", () => {
  it("keeps what each magic would have left behind", async () => {
    const cells = notebook(
      "%load_ext autoreload\n%autoreload 2\n%pylab inline\nfigsize(4, 3)",
      "matplotlib inline",
      "A = np.ones(1)[0] * max(0, 1) * max(eye(2), axis=0)[0] * power(1, 2); plot(A)",
      "%%capture out\n%%time\n%pip install x\nB = 2\nones(1).sum?\n%time?",
      "%%capture\n%%bash\nB=9",
      "%%timeit -n 1\nB = 9",
      "%timeit B = 9\n%prun -s time C = 3",
      "%env FOUR=4\nimport os\nD = int(os.environ['FOUR'])",
      "box = {}\nbox['e'] = %time 5\n(first, second) = !ls\ncd = 13\ncd -= 1\ncd /= 2",
      ">>> def seven():\n...     return 7\n>>> seven()\n7",
      "In [3]: H = 8",
      "%run -i ./tools/shared.py --fast",
      '%run "my notes.ipynb"',
      "run own",
      "%%an_extension\nL = 12",
      "%%another\nselect * from b",
      "def probe():\n    listing = !ls\n    print(listing)\n    return [A, B, C, D, box['e'], cd, seven(), H, I, J, _k(), L]",
    );
    const files = {
      "lab.ipynb": cells,
      "tools/shared.py": "I = H + 1",
      "my notes.ipynb": notebook("J = I + 1"),
      "own.py": "ELEVEN = 11\ndef _k(): return ELEVEN",
    };
    expect(await probe(sandbox, files)).toEqual(returned([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]));
  });

  it("reads the magics of exported scripts", async () => {
    const source = String.raw`get_ipython().run_line_magic('pylab', 'inline')
for i in range(1):
    get_ipython().run_line_magic('time', 'A = sqrt(1)')
B = get_ipython().magic(u'time 2')
get_ipython().run_cell_magic('capture', '', '%%time\nC = 3\n')
get_ipython().run_cell_magic('bash', '', 'C=9')
# Commented out IPython magic to ensure Python compatibility.
import os
# %time D = 4
def probe(): return [A, B, C, D]`;
    expect(await probe(sandbox, source)).toEqual(returned([1, 2, 3, 4]));
  });
});

describe.skipIf(lacksPython())("a step is found wherever running the file would define it", () => {
  const stub = "def probe(): raise NotImplementedError\n";
  const main = 'if __name__ == "__main__":\n';
  const define = "def probe(): return ONE\n";

  it.each([
    `${stub}${main}  input()\n  ${define}  ONE = 1\n  while True: pass`,
    `${main}  def probe(): return 2\nONE = 1\n${define}`,
    `if "__main__" != __name__: pass\nelse:\n  def f(): return 1\n  probe = f`,
    `${main}  from other import *`,
    `def main():\n  global ONE\n  ONE = 1\n${define}${main}  main()`,
    `${main}  exec("def probe(): return 1")`,
    "globals()['probe'] = lambda: 1",
    "with open('other.py') as file: exec(file.read())",
    `${stub}with open("data.csv") as file:\n  ONE = 1\n  ${define}`,
    `${stub}if True:\n  for i in [0]:\n    1 / 0\n    ONE = 1\n  ${define}`,
    `try:\n  open("data.csv")\n  ONE = 1\n  ${define}except OSError as error: print(error)`,
    `import os\nif os.path.exists("data.csv"):\n  ONE = 1\n  ${define}`,
    `import os\nif True:\n  os._exit(1)\n  ONE = 1\n  ${define}`,
    `ONE = 1\ntry:\n  import numba\n  def probe(): return 2\nexcept ImportError:\n  ${define}`,
    `ONE = 1\ntry: import google.colab\nexcept ImportError:\n  ${define}`,
  ])("%j", async (source) => {
    const files = { "lab.py": source, "other.py": "def probe(): return 1" };
    expect(await probe(sandbox, files)).toEqual(returned(1));
  });

  it("and nowhere else", () => {
    const source = `OLD = False
if OLD:
    def sweep(degrees): pass
def outer():
    def shrink(v): pass
from other import probe
${main}    probe = probe() + 1`;
    const files = { "lab.py": source, "other.py": `def probe(): return 1\n${main}  def probe(): return 2` };
    return withSession(sandbox, files, async (session) => {
      expect(session.loaded.steps).toEqual(["probe"]);
      expect(await call(session, "probe")).toEqual(returned(1));
    });
  });
});
