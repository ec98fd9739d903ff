import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { assetPath } from "../assets.ts";
import { errorCode, messageOf, UsageError } from "../errors.ts";
import { decodeText } from "../intake/text.ts";
import { validated } from "../schema.ts";
import { regularPoints } from "../scoring/score.ts";
import { LabProblem } from "./declarations.ts";
import { digestOf, type LabFolder, readFolder, usualSolution } from "./folder.ts";
import { type Lab, stepNames } from "./lab.ts";
import { forbiddenProblem, mistakesProblem, scheduleProblem } from "./problems.ts";
import { type LabFile, LabFileSchema } from "./schema.ts";
import { applySteps, designsIn } from "./steps.ts";

const BUILT_IN_FOLDER = "fixtures/labs";

export const LAB_FILE = "lab.json";
const PROGRAM_CPU_SECONDS = 30;

export const EMPTY_LAB: Lab = {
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

/** Reads a built-in lab, a lab file or a lab's folder, and folds in everything that it extends. */
export function loadLab(nameOrPath: string): Lab {
  const path = locate(nameOrPath, process.cwd(), "--lab");
  const lab = applyFile(EMPTY_LAB, path, [], new Set());
  const contents = lab.folder && blaming(lab.folder.file, () => readFolder(lab.folder as LabFolder));
  const worthNothing =
    regularPoints([...lab.checks, ...lab.manual]) === 0 &&
    "steps: the lab has no check that is worth points, and no manual mark.";
  const problem =
    worthNothing || forbiddenProblem(lab) || scheduleProblem(lab) || mistakesProblem(lab, contents?.mistakes);
  if (problem) throw new UsageError(`${path}: ${problem}`);
  const steps = stepNames(lab);
  return {
    ...lab,
    ...(lab.folder && contents && { folder: { ...lab.folder, digest: digestOf(lab.folder.path, contents) } }),
    checks: lab.checks.toSorted((a, b) => steps.indexOf(a.step) - steps.indexOf(b.step)),
  };
}

function blaming<Made>(file: string, make: () => Made): Made {
  try {
    return make();
  } catch (error) {
    const isLabs = error instanceof LabProblem || errorCode(error) !== undefined;
    throw isLabs ? new UsageError(`${file}: ${messageOf(error)}`) : error;
  }
}

function locate(nameOrPath: string, folder: string, field: string): string {
  const builtIn = builtInLabs();
  if (builtIn.includes(nameOrPath)) return assetPath(`${BUILT_IN_FOLDER}/${nameOrPath}.json`);
  const path = resolve(folder, nameOrPath);
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (stats?.isDirectory()) {
    if (existsSync(join(path, LAB_FILE))) return join(path, LAB_FILE);
    throw new UsageError(`${field}: ${nameOrPath} has no ${LAB_FILE}. "labgrade new SOLUTION" writes one.`);
  }
  if (stats) return path;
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
  // Compiling the schema takes a tenth of a cold check, so our own files are left to a test.
  if (dirname(path) === assetPath(BUILT_IN_FOLDER)) return content as LabFile;
  return validated(LabFileSchema, content, (problem) => new UsageError(`${path}: ${problem}`));
}

/** Each file is applied once, so that two parents with a common one both keep their changes to it. */
function applyFile(base: Lab, path: string, extenders: string[], applied: Set<string>): Lab {
  if (extenders.includes(path))
    throw new UsageError(`${extenders.at(-1)}: extends: the lab ends up extending itself.`);
  if (applied.has(path)) return base;
  applied.add(path);
  const file = readLabFile(path);
  const { $schema, extends: parents = [], steps = {}, manual = {}, solution, program, ...fields } = file;
  const { sizes, inputs, settings, mistakes, ...replacing } = fields;
  const inherited = [parents]
    .flat()
    .reduce(
      (lab, parent) =>
        applyFile(lab, locate(parent, dirname(path), `${path}: extends`), [...extenders, path], applied),
      base,
    );
  const folder = blaming(path, () => folderFor(inherited.folder, file, path));
  const name =
    file.name ?? (folder && basename(path) === LAB_FILE ? basename(dirname(path)) : basename(path, ".json"));
  const lab: Lab = {
    ...inherited,
    name,
    title: [parents].flat().length === 1 ? inherited.title : name,
    ...replacing,
    ...(folder && { folder }),
    ...(program && { program: { cpuSeconds: PROGRAM_CPU_SECONDS, ...inherited.program, ...program } }),
    ...(sizes && { sizes: { ...inherited.sizes, ...sizes } }),
    ...(inputs && { inputs: { ...inherited.inputs, ...inputs } }),
    ...(settings && { settings: { ...inherited.settings, ...settings } }),
    ...(mistakes && { mistakes: applyMistakes(inherited.mistakes, mistakes) }),
    manual: applyManual(inherited.manual, manual),
  };
  return { ...lab, checks: blaming(path, () => applySteps(lab, steps)) };
}

/** The first file that declares anything of its own says where the lab's code and data are. */
function folderFor(inherited: LabFolder | undefined, file: LabFile, path: string): LabFolder | undefined {
  const here = { path: dirname(path), file: path, digest: "" };
  if (file.solution !== undefined) {
    if (inherited?.solution === undefined || inherited.path === here.path)
      return { ...here, solution: file.solution };
    throw new LabProblem(`solution: ${inherited.file} has one already, and a lab can have only one.`);
  }
  const declares = file.inputs || file.sizes || designsIn(file.steps).length > 0;
  return inherited ?? (declares ? { ...here, solution: usualSolution(here.path) } : undefined);
}

function applyMistakes(
  inherited: Lab["mistakes"],
  changes: NonNullable<LabFile["mistakes"]>,
): Lab["mistakes"] {
  const mistakes = new Map(Object.entries(inherited ?? {}));
  for (const [id, change] of Object.entries(changes)) {
    if (change) mistakes.set(id, { ...mistakes.get(id), ...change });
    else mistakes.delete(id);
  }
  return Object.fromEntries(mistakes);
}

function applyManual(inherited: Lab["manual"], manual: NonNullable<LabFile["manual"]>): Lab["manual"] {
  const marks = new Map(inherited.map((mark) => [mark.id, mark]));
  for (const [id, setting] of Object.entries(manual)) {
    if (setting) marks.set(id, { id, title: id, ...marks.get(id), ...setting });
    else marks.delete(id);
  }
  return [...marks.values()];
}
