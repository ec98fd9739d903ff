import { expect, onTestFinished, test } from "vitest";
import { createSandbox } from "../sandbox.ts";

const FILES = { "data.csv": "é,1", "a/rows.txt": "a", "b/rows.txt": "b" };

test("fs reads the given files, under whatever path the student used", async () => {
  const sandbox = createSandbox({
    signatures: [{ name: "probe", parameters: [], returns: { kind: "any" } }],
    given: Object.entries(FILES).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    python: "",
    allowedImports: [],
    forbidden: [],
    allowUnconfined: false,
  });
  onTestFinished(() => sandbox.close());
  const text = String.raw`import fs, { existsSync, readFileSync } from "node:fs";
    import { access, readFile } from "fs/promises";
    import { promisify } from "node:util";
    const atLoad = await readFile(new URL("./data.csv", import.meta.url), { encoding: "utf8" });
    export async function probe() {
      readFileSync("data.csv").fill(0);
      return [
        atLoad,
        readFileSync("C:\\Users\\me\\Data (1).CSV", "utf-8"),
        (await fs.promises.readFile("../lab/b/rows.txt")).toString(),
        await promisify(fs.readFile)("/home/me/a/rows.txt", "utf8"),
        fs.readdirSync("."),
        ["./data.csv", "a", "rows.txt", "other.csv"].map((path) => existsSync(path)),
        await access("other.csv").catch((error) => error.code),
      ];
    }`;
  const files = [{ path: "lab.ts", text }];
  const session = await sandbox.open({ language: "javascript", entries: ["lab.ts"], files });
  const [outcome] = await session.run({ step: "probe", calls: [[]], cpuSeconds: 2 });
  await session.close();
  expect(outcome).toMatchObject({
    value: ["é,1", "é,1", "b", "a", ["data.csv", "a", "b"], [true, true, false, false], "ENOENT"],
  });
});
