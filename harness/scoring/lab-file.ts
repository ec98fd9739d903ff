import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { assetPath } from "../assets.ts";
import { messageOf, UsageError } from "../errors.ts";
import { decodeText } from "../intake/text.ts";
import { builtInContents } from "../paper/built-in.ts";
import { validatorFor } from "../schema.ts";
import { type Lab, type LabCheck, stepNames } from "./lab.ts";
import { describeSchemaError, forbiddenProblem, scheduleProblem, unknownName } from "./lab-problems.ts";
import { type LabFile, LabFileSchema } from "./lab-schema.ts";

const BUILT_IN_FOLDER = "fixtures/labs";

const EMPTY_LAB: Lab = {
  name: "",
  title: "",
  checks: [],
  manual: [],
  allowedImports: ["numpy", "scipy", "pandas", "sklearn"],
  forbidden: [],
  graceMinutes: 0,
  late: [],
};

export const builtInLabs = (): string[] =>
  readdirSync(assetPath(BUILT_IN_FOLDER)).map((file) => basename(file, ".json"));

/** Reads a built-in lab or a lab file, and folds in everything that it extends. */
export function loadLab(nameOrPath: string): Lab {
  const path = locate(nameOrPath, process.cwd(), "--lab");
  const lab = applyFile(EMPTY_LAB, path, []);
  const worthNothing =
    !lab.checks.some(({ points }) => points > 0) && "steps: the lab has no check that is worth points.";
  const problem = worthNothing || forbiddenProblem(lab) || scheduleProblem(lab);
  if (problem) throw new UsageError(`${path}: ${problem}`);
  const steps = stepNames(lab);
  return { ...lab, checks: lab.checks.toSorted((a, b) => steps.indexOf(a.step) - steps.indexOf(b.step)) };
}

function locate(nameOrPath: string, folder: string, field: string): string {
  const builtIn = builtInLabs();
  if (builtIn.includes(nameOrPath)) return assetPath(`${BUILT_IN_FOLDER}/${nameOrPath}.json`);
  const path = resolve(folder, nameOrPath);
  if (existsSync(path)) return path;
  throw new UsageError(
    `${field}: "${nameOrPath}" is neither a file nor a built-in lab (${builtIn.join(", ")}).`,
  );
}

function readLabFile(path: string): LabFile {
  let content: unknown;
  try {
    content = JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    throw new UsageError(`${path} cannot be read as JSON: ${messageOf(error)}`);
  }
  const validate = validatorFor(LabFileSchema);
  if (validate(content)) return content;
  throw new UsageError(`${path}: ${validate.errors?.map(describeSchemaError).join(" ")}`);
}

function applyFile(base: Lab, path: string, extenders: string[]): Lab {
  if (extenders.includes(path))
    throw new UsageError(`${extenders.at(-1)}: extends: the lab ends up extending itself.`);
  const { $schema, extends: parents = [], steps = {}, manual = {}, ...settings } = readLabFile(path);
  const inherited = [parents]
    .flat()
    .reduce(
      (lab, parent) =>
        applyFile(lab, locate(parent, dirname(path), `${path}: extends`), [...extenders, path]),
      base,
    );
  const name = settings.name ?? basename(path, ".json");
  return {
    ...inherited,
    name,
    title: [parents].flat().length === 1 ? inherited.title : name,
    ...settings,
    checks: applySteps(inherited.checks, steps, path),
    manual: applyManual(inherited.manual, manual),
  };
}

function applySteps(inherited: LabCheck[], steps: NonNullable<LabFile["steps"]>, path: string): LabCheck[] {
  const known = builtInContents().checks;
  const checks = new Map(inherited.map((check) => [`${check.step}.${check.id}`, check]));
  for (const [step, settings] of Object.entries(steps)) {
    const ids = known.filter((check) => check.step === step).map(({ id }) => id);
    if (ids.length === 0) {
      throw new UsageError(
        `${path}: steps.${step}: ${unknownName(
          "step",
          step,
          known.map((check) => check.step),
        )}`,
      );
    }
    for (const [id, setting] of settings
      ? Object.entries(settings)
      : ids.map((each) => [each, null] as const)) {
      const key = `${step}.${id}`;
      if (!ids.includes(id))
        throw new UsageError(`${path}: steps.${key}: ${unknownName(`check of ${step}`, id, ids)}`);
      if (setting === null) {
        checks.delete(key);
        continue;
      }
      const { points, hidden = false } = {
        ...checks.get(key),
        ...(typeof setting === "number" ? { points: setting } : setting),
      };
      if (points === undefined)
        throw new UsageError(`${path}: steps.${key}.points: a new check needs its points.`);
      checks.set(key, { step, id, points, hidden });
    }
  }
  return [...checks.values()];
}

function applyManual(inherited: Lab["manual"], manual: NonNullable<LabFile["manual"]>): Lab["manual"] {
  const marks = new Map(inherited.map((mark) => [mark.id, mark]));
  for (const [id, setting] of Object.entries(manual)) {
    if (setting) marks.set(id, { id, title: id, ...marks.get(id), ...setting });
    else marks.delete(id);
  }
  return [...marks.values()];
}
