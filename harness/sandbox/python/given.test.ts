import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { createSandbox } from "../sandbox.ts";
import { lacksPython } from "./available.ts";
import { OPTIONS, probe, returned } from "./testing/small-lab.ts";

const file = (path, content) => ({ path, bytes: Buffer.from(content) });
const given = [
  file("data/x.csv", "a,b\r\n1,2\r\n3,4\r\n"),
  file("data/x.csv.gz", gzipSync("a,b\n5,6\n")),
  file("data/train/y.txt", "1"),
  file("data/test/y.txt", "2"),
  file("data/iris.csv", "not the library's"),
  file("data/raw.bin", [1, 2, 3]),
  file("data/large.bin", Buffer.alloc(20 * 2 ** 20)),
];
const sandbox = createSandbox({ ...OPTIONS, given });
afterAll(() => sandbox.close());

/** Each expression's value, or the name of its error. */
async function expectValues(setUp, cases) {
  const source = `${setUp}
def attempt(expression):
    try: return eval(expression)
    except Exception as error: return type(error).__name__
def probe(): return [[each, attempt(each)] for each in ${JSON.stringify(cases.map(([expression]) => expression))}]`;
  expect(await probe(sandbox, source)).toEqual(returned(cases));
}

describe.skipIf(lacksPython("pandas", "scipy", "sklearn"))("given files", () => {
  it("are found under the paths of the student's machine", () =>
    expectValues("import glob, gzip, os, numpy as np\nfrom pathlib import Path", [
      ["open('x.csv').read()", "a,b\n1,2\n3,4\n"],
      ["open(r'C:\\Users\\me\\X.CSV').readline()", "a,b\n"],
      ["open('/content/drive/My Drive/x (1).csv', newline='').readline()", "a,b\r\n"],
      ["(Path(__file__).resolve().parent.parent / 'test' / 'y.txt').read_text()", "2"],
      ["(Path.home() / 'train/y.txt').read_text()", "1"],
      ["open('y.txt')", "FileNotFoundError"],
      ["np.loadtxt('../data/x.csv', delimiter=',', skiprows=1).sum()", 10],
      ["np.genfromtxt('/Users/me/x.csv.gz', delimiter=',', skip_header=1).sum()", 11],
      ["np.fromfile('raw.bin', np.uint8, offset=1).tolist()", [2, 3]],
      ["gzip.open('x.csv.gz', 'rt').read()", "a,b\n5,6\n"],
      ["len(Path('large.bin').read_bytes()) == os.path.getsize('large.bin')", true],
      [
        "[os.path.exists(p) for p in ('../data', 'D:/lab/x.csv', 'z.csv', 'run1')]",
        [true, true, false, false],
      ],
      ["glob.glob('../datasets/x*.csv')", ["../datasets/x.csv"]],
      ["sorted(p.parent.name for p in Path('data').rglob('y.txt'))", ["test", "train"]],
      ["sum(len(files) for _, _, files in os.walk('/kaggle/input'))", given.length],
      ["os.listdir('..')", ["data", "submission"]],
      ["os.listdir()", ["data", "lab.py"]],
      ["os.chdir('C:/lab/train') or open('y.txt').read()", "1"],
    ]));

  it("are read by libraries, which also read back what they wrote", () =>
    expectValues(
      `import os, pickle, shutil, numpy as np, pandas as pd, scipy.io, sklearn.datasets
os.makedirs("out")
scipy.io.savemat("out/m.mat", {"m": [[7]]})
np.savez_compressed("out/z", z=[8]); np.save("out/n", [9]); np.savetxt("out/t.txt", [10])
pd.read_csv("x.csv").to_csv("out/copy.zip")
with open("x.csv", "a") as file: file.write("5,6")
with open("huge", "wb") as file:
    for _ in range(65): file.write(bytes(2**20))`,
      [
        ["open('huge').read()", "OSError"],
        ["os.remove('huge') or os.path.exists('huge')", false],
        ["pd.read_csv('../x.csv.gz').b.sum()", 6],
        ["pd.read_csv('x.csv').b.sum()", 12],
        ["pd.read_csv('out/copy.zip').b.sum()", 6],
        ["scipy.io.loadmat('out/m.mat')['m'].item()", 7],
        ["np.load('out/z.npz')['z'] + np.load('out/n.npy') + np.loadtxt('out/t.txt')", [27]],
        ["open(shutil.copy('train/y.txt', 'out')).read()", "1"],
        ["os.listdir('out')", ["copy.zip", "m.mat", "n.npy", "t.txt", "y.txt", "z.npz"]],
        ["len(sklearn.datasets.load_iris().target)", 150],
      ],
    ));

  it("are refused past their limit", () => {
    const large = { path: "big.csv", bytes: new Uint8Array(64 * 2 ** 20 + 1) };
    expect(() => createSandbox({ ...OPTIONS, given: [large] })).toThrow(
      /big\.csv is over the limit of 64 MB/,
    );
  });
});
