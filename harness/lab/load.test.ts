import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { PROGRAM_CHECKS } from "../../properties/curve-fitting/paper.ts";
import { ALL_CHECKS } from "../../properties/steps/index.ts";
import { assetPath } from "../assets.ts";
import { UsageError } from "../errors.ts";
import { validatorFor } from "../schema.ts";
import { builtInLabs, loadLab } from "./load.ts";
import { LabFileSchema } from "./schema.ts";

const folder = mkdtempSync(join(tmpdir(), "labgrade-labs-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(content, name = "lab.json") {
  writeFileSync(
    join(folder, name),
    content instanceof Buffer || typeof content === "string" ? content : JSON.stringify(content),
  );
  return join(folder, name);
}

const pointsOf = (lab, step) =>
  lab.checks.filter((check) => check.step === step).map(({ id, points, hidden }) => [id, points, hidden]);

test("the built-in labs are each out of 100, and use every check between them", () => {
  const labs = builtInLabs().map(loadLab);
  for (const { checks, manual } of labs)
    expect([...checks, ...manual].reduce((total, { points }) => total + points, 0)).toBe(100);
  const keys = (checks) => new Set(checks.map(({ step, id }) => `${step}/${id}`));
  expect(keys(labs.flatMap(({ checks }) => checks))).toEqual(keys([...ALL_CHECKS, ...PROGRAM_CHECKS]));
});

test("a file reweighs, hides, drops and combines, through other files", () => {
  saved(
    {
      extends: ["cross-validation", "overfitting"],
      steps: { kFoldIndices: null },
      manual: { discussion: null },
    },
    "base.json",
  );
  const steps = {
    standardize: { values: 1.5, "scaler-fit-on-train-only": { hidden: true } },
    crossValidate: { values: null },
  };
  const lab = loadLab(saved({ extends: "base.json", steps }, "week-3.json"));
  expect(lab.name).toBe("week-3");
  expect(pointsOf(lab, "standardize")).toEqual([
    ["values", 1.5, false],
    ["scaler-fit-on-train-only", 3, true],
  ]);
  expect(pointsOf(lab, "crossValidate")).toEqual([["scaler-fit-on-train-only", 10, false]]);
  expect(pointsOf(lab, "kFoldIndices")).toEqual([]);
  expect(lab.manual.map(({ id }) => id)).toEqual(["code-quality"]);
});

test.each(["utf8", "utf16le"])("reads a file saved as %s with a byte-order mark", (encoding) => {
  expect(
    loadLab(saved(Buffer.from('\uFEFF{"extends": "overfitting", "title": "Côté"}\r\n', encoding))).title,
  ).toBe("Côté");
});

const dated = { extends: "overfitting", timeZone: "America/Toronto", due: "2027-01-29T23:30" };

test.each([
  ['{"extends": ', "cannot be read as JSON"],
  [{ extends: "overfiting" }, 'extends: "overfiting" is neither a file nor a built-in lab'],
  [{ extends: "lab.json" }, "extending itself"],
  [{ extend: "overfitting" }, 'extend: there is no field "extend". Did you mean "extends"?'],
  [
    { steps: { ridge_fit: { values: 1 } } },
    'steps.ridge_fit: there is no step "ridge_fit". Did you mean "ridgeFit"?',
  ],
  [{ steps: { ridgeFit: { value: 1 } } }, "steps.ridgeFit.value: there is no check"],
  [
    { steps: { ridgeFit: { values: "4" } } },
    'steps.ridgeFit.values: must be number or object or null, but is "4"',
  ],
  [{ steps: { ridgeFit: { values: -1 } } }, "steps.ridgeFit.values: must be >= 0"],
  [{ steps: { ridgeFit: { values: { hidden: true } } } }, "steps.ridgeFit.values.points"],
  [{}, "steps: the lab has no check"],
  [
    { ...dated, forbidden: ["math.fsum", "np.polyfit"] },
    'forbidden.1: there is no library "np". Did you mean "numpy"?',
  ],
  [{ ...dated, forbidden: ["mlmatrix.solve"] }, 'Did you mean "ml-matrix"?'],
  [{ ...dated, timeZone: undefined }, "timeZone: a due date needs one"],
  [{ ...dated, timeZone: "Toronto" }, "timeZone:"],
  [
    { ...dated, due: "2027-01-29 23:30", late: [{ until: "2027-01-29 23:00", percent: 10 }] },
    "must end after",
  ],
  [{ ...dated, due: "01/02/2027" }, 'due: "01/02/2027" is not a date'],
  [{ ...dated, late: [{ until: "2027-01-20", percent: 10 }] }, "late.0: it must end after the due date"],
  [{ ...dated, late: [{ percent: 10 }, { days: 9, percent: 50 }] }, "late.0: only the last tier"],
  [{ ...dated, late: [{ days: 1, percent: 110 }] }, "late.0.percent: must be <= 100"],
])("refuses %j, naming the field", (content, message) => {
  const load = () => loadLab(saved(content));
  expect(load).toThrow(UsageError);
  expect(load).toThrow(message);
});

test("the built-in labs' files fit the schema", () => {
  const files = builtInLabs().map((name) =>
    JSON.parse(readFileSync(assetPath(`fixtures/labs/${name}.json`), "utf8")),
  );
  expect(files.filter((file) => !validatorFor(LabFileSchema)(file))).toEqual([]);
});
