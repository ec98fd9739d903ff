import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { assetPath } from "./assets.ts";

/** Everything that the folder's source imports: packages by name, and our own files from the root. */
function importsOf(folder) {
  return readdirSync(assetPath(folder), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`)
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !file.includes("/testing/"))
    .flatMap((file) =>
      [
        ...readFileSync(assetPath(file), "utf8").matchAll(
          /(?:^(?:import|export|\})[^"\n]* from |import\()"([^"]+)"/gm,
        ),
      ].map(([, name]) => ({
        file,
        target: name.startsWith(".") ? posix.join(posix.dirname(file), name) : name,
      })),
    );
}

const JUDGING_SIDE =
  /^(properties\/(judges\/|figures\/(?!plans\/)|explanations\.ts)|harness\/(paper|values)\/)/;

test.each([
  ["the reference stands alone", "reference", /./, /^(reference\/|ml-matrix$|seedrandom$)/],
  [
    "properties do no I/O",
    "properties",
    /./,
    /^(properties\/|reference\/|harness\/(paper|values)\/|ml-matrix$|seedrandom$|fast-check$)/,
  ],
  ["judges and figures never see the reference", "properties", JUDGING_SIDE, JUDGING_SIDE],
  ["the harness reaches the reference only through properties", "harness", /./, /^(?!reference\/|bench\/)/],
  [
    "the sandbox knows no check and no score",
    "harness/sandbox",
    /./,
    /^(?!properties\/(?!shape|outcome)|harness\/(judging|scoring|reports|batch))/,
  ],
  [
    "intake knows no check and no score",
    "harness/intake",
    /./,
    /^(?!properties\/(?!shape)|harness\/(sandbox|judging|scoring|reports|batch))/,
  ],
  ["reports run no code", "harness/reports", /./, /^(?!harness\/(sandbox\/(?!outcome)|judging|batch))/],
  [
    "nothing but the commands imports the commands",
    "harness",
    /^harness\/(?!cli\/|kit\/main)/,
    /^(?!harness\/cli\/)/,
  ],
])("%s", (_, folder, files, allowed) => {
  const imports = importsOf(folder).filter(({ file }) => files.test(file));
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(({ target }) => !allowed.test(target))).toEqual([]);
});
