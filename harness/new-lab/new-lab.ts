import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { UsageError } from "../errors.ts";
import { openCourse } from "../graders/open-course.ts";
import { decodeText } from "../intake/text.ts";
import { isCode } from "../lab/folder.ts";
import type { Lab } from "../lab/lab.ts";
import { EMPTY_LAB, loadLab } from "../lab/load.ts";
import type { Machine } from "../own-labs/workshop.ts";
import { PUBLIC_SEED } from "../paper/paper.ts";
import { placeOf } from "../reports/view/wording.ts";
import { type Design, Designer } from "./designs.ts";
import { watchExamples } from "./examples.ts";
import { checksFor, labText, sharedBy } from "./lab-text.ts";
import { gatherMaterials, type Materials } from "./materials.ts";
import { choreOf, type Routine, routinesIn } from "./routines.ts";
import { Tryouts } from "./tryouts.ts";
import { codeRunBy, FREE_SIGNS, useOf } from "./uses.ts";

/** What became of one function or class. */
export interface Fate {
  name: string;
  /** Why it is not a step at all. */
  chore?: string;
  /** The likeliest one, if it is left out. */
  design?: Design;
  /** Why it is left out. */
  fault?: string;
  isRandom?: boolean;

  /** How right answers may differ from the solution's. */
  cautions?: string[];
}

export interface NewLab {
  folder: string;
  materials: Materials;
  routines: Routine[];
  fates: Fate[];
  /** What failed while the examples ran. */
  troubles: string[];
}

/** A seed does not help: right work may draw its numbers in another order. */
const RANDOM =
  /\brandom\.(?!seed\b)\w|\bMath\.random\b|\b(default_rng|RandomState|seedrandom|shuffle|permutation|rand[nu]?|randint|randperm|train_test_split|rvs)\(|\b(rng|random)\(|\brng\.\w|\.sample\(/;
const CAUTIONS: Array<[RegExp, string]> = [
  [
    FREE_SIGNS,
    "uses a decomposition whose signs are free, so signs are not compared. If they cannot reach its result, take unsigned out of its scenario.",
  ],
  [
    /most_common\(|bincount\(.*argmax|argmax\(.*(bincount|counts|votes)/,
    "takes a vote. Say in its docstring how ties are broken.",
  ],
  [
    /\b(minimize|fmin\w*|curve_fit)\(/,
    'runs an optimiser. Put another right solution in right/, or set a "tolerance".',
  ],
];

export const isKept = (fate: Fate): fate is Fate & { design: Design } => !fate.chore && !fate.fault;

const isFree = (path: string): boolean =>
  !existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0);

function folderFor(stem: string, out: string | undefined): string {
  if (out !== undefined) {
    if (isFree(out)) return out;
    throw new UsageError(`--out: ${out} is there already, and nothing is overwritten. Name a new folder.`);
  }
  for (let count = 1; ; count++) {
    const folder = `${stem}-lab${count > 1 ? `-${count}` : ""}`;
    if (isFree(folder)) return folder;
  }
}

async function tryRoutines(
  lab: Lab,
  materials: Materials,
  every: Routine[],
  machine: Machine,
): Promise<Pick<NewLab, "fates" | "troubles">> {
  const routines = [...new Map(every.map((routine) => [routine.name, routine])).values()];
  const supplied = routinesIn(
    materials.given
      .filter(({ path }) => isCode(path))
      .map(({ path, bytes }) => ({ path, text: decodeText(bytes) })),
  );
  const tryouts = new Tryouts(
    lab,
    materials,
    routines.map(({ name }) => name),
    machine,
  );
  try {
    const { failure } = (await tryouts.author.solution?.loaded()) ?? {};
    if (failure)
      throw new UsageError(
        `${failure.location ? `${placeOf(failure.location)}: ` : ""}${failure.message} Mend the solution first.`,
      );
    const { calls, troubles } = await watchExamples(tryouts.author.workshop.sandbox, materials, [
      ...every,
      ...routinesIn(materials.tests),
    ]);
    const survey = { language: materials.language, routines, calls };
    const fates: Fate[] = [];
    for (const routine of routines) {
      const { name } = routine;
      const chore = choreOf(routine, routines);
      if (chore) {
        fates.push({ name, chore });
        continue;
      }
      const use = useOf(routine, survey);
      const code = codeRunBy(routine, use, [...supplied, ...routines]);
      const designs = new Designer(routine, use, survey).designs();
      const isRandom = RANDOM.test(code);
      const found = await tryouts.best(designs, isRandom);
      if (isRandom) found.fault = "it draws random numbers, so right answers differ.";
      const cautions = CAUTIONS.flatMap(([sign, caution]) => (sign.test(code) ? [caution] : []));
      fates.push({ name, ...found, isRandom, cautions });
    }
    return { fates, troubles };
  } finally {
    await tryouts.author.workshop.close();
  }
}

/** Why the folder's paper cannot be set. */
async function refusalOf(folder: string, machine: Machine): Promise<string | undefined> {
  const course = await openCourse(loadLab(resolve(folder)), machine);
  try {
    await course.setPaper(PUBLIC_SEED);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  } finally {
    await course.close?.();
  }
}

function write(folder: string, path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** Writes a lab's folder from a solution. Only steps whose paper can be set go in it. */
export async function newLab(path: string, out: string | undefined, machine: Machine): Promise<NewLab> {
  const materials = gatherMaterials(path, machine.python);
  const stem = parse(resolve(path)).name;
  const title = /^solutions?$/i.test(stem) ? basename(dirname(resolve(path))) || stem : stem;
  const folder = folderFor(title, out);
  const routines = routinesIn(materials.solution);
  const allowedImports = [...new Set([...EMPTY_LAB.allowedImports, ...materials.libraries])];
  const lab = {
    ...EMPTY_LAB,
    allowedImports,
    folder: { path: folder, file: "lab.json", solution: materials.name, digest: "" },
  };
  const { fates, troubles } = await tryRoutines(lab, materials, routines, machine);
  if (fates.every(({ chore }) => chore)) {
    throw new UsageError(
      `${path} has no function or class that could be a step. To grade a script as a whole, write a lab with "program".`,
    );
  }

  for (const { path, bytes } of materials.copies) write(folder, path, bytes);
  for (const { path, bytes } of materials.given) write(folder, `given/${path}`, bytes);
  const head = {
    title,
    solution: materials.name,
    ...(allowedImports.length > EMPTY_LAB.allowedImports.length && { allowedImports }),
  };
  // A step that is left out finds its scenario and makers ready.
  const checks = checksFor(
    materials.language,
    fates.flatMap(({ design }) => design ?? []),
  );
  if (checks) write(folder, checks.path, checks.text);
  for (;;) {
    const kept = fates.filter(isKept);
    const designs = kept.map(({ design }) => design);
    write(folder, "lab.json", labText(head, designs, sharedBy(designs, routines)));
    const refusal = kept.length > 0 && (await refusalOf(folder, machine));
    if (!refusal) return { folder, materials, routines, fates, troubles };
    const blamed = kept.find(
      ({ name }) => refusal.includes(`steps.${name}.`) || refusal.includes(`define ${name} `),
    );
    if (!blamed) throw new UsageError(refusal);
    Object.assign(blamed, { fault: refusal.replace(/^.*?lab\.json: \S+ /, "") });
  }
}
