import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { EXPLANATIONS } from "../properties/explanations.ts";
import { STEPS } from "../properties/steps/index.ts";
import { assetPath } from "./assets.ts";
import { groupBy } from "./collections.ts";
import { pythonName } from "./values/shape.ts";

function sourcesIn(folder) {
  return readdirSync(assetPath(folder), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`)
    .filter((file) => /(?<!\.test)\.(ts|py)$/.test(file) && !/\/testing\//.test(file));
}

/** Everything that the folder's source imports: packages by name, and our own files from the root. */
function importsOf(folder) {
  return sourcesIn(folder).flatMap((file) =>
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
  /^(properties\/(judges\/|curve-fitting\/|figures\/(?!plans\/)|(explanations|panel)\.ts)|harness\/(paper|values)\/|ml-matrix$)/;

test.each([
  ["the reference stands alone", "reference", /./, /^(reference\/|ml-matrix$|seedrandom$)/],
  [
    "properties do no I/O",
    "properties",
    /./,
    /^(properties\/|reference\/|harness\/(paper|values)\/|ml-matrix$|seedrandom$|fast-check$)/,
  ],
  ["judges and figures never see the reference", "properties", JUDGING_SIDE, JUDGING_SIDE],
  ["the engine knows no course", "harness", /./, /^(?!reference\/|properties\/|bench\/)/],
  [
    "the sandbox knows no check and no score",
    "harness/sandbox",
    /./,
    /^(?!harness\/(judging|graders|lab\/|scoring|marks|store|reports|publish|grade))/,
  ],
  [
    "intake knows no check and no score",
    "harness/intake",
    /./,
    /^(?!harness\/(sandbox|judging|graders|lab\/|scoring|marks|store|reports|publish|grade))/,
  ],
  [
    "reports run no code",
    "harness/reports",
    /./,
    /^(?!harness\/(sandbox\/(?!outcome)|judging|graders|publish|grade))/,
  ],
  [
    "nothing but the commands imports the commands",
    "harness",
    /^harness\/(?!cli\/|kit\/runtime\/check)/,
    /^(?!harness\/cli\/)/,
  ],
])("%s", (_, folder, files, allowed) => {
  const imports = importsOf(folder).filter(({ file }) => files.test(file));
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(({ target }) => !allowed.test(target))).toEqual([]);
});

test("no file imports itself, however indirectly, even for a type", () => {
  const imports = groupBy(["harness", "properties", "reference"].flatMap(importsOf), ({ file }) => file);
  const cleared = new Set();
  function cyclesFrom(file, trail) {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(" > ")];
    if (cleared.has(file)) return [];
    cleared.add(file);
    return (imports.get(file) ?? []).flatMap(({ target }) => cyclesFrom(target, [...trail, file]));
  }
  expect([...imports.keys()].flatMap((file) => cyclesFrom(file, []))).toEqual([]);
});

test("the engine names no step and no mistake of the built-in course", () => {
  const names = [...STEPS.flatMap(({ name }) => [name, pythonName(name)]), ...Object.keys(EXPLANATIONS)];
  const named = new RegExp(`\\b(${names.join("|")})\\b`, "g");
  const found = sourcesIn("harness").flatMap((file) =>
    (readFileSync(assetPath(file), "utf8").match(named) ?? []).map((name) => `${file}: ${name}`),
  );
  expect(found).toEqual([]);
});
