import { UsageError } from "../errors.ts";
import { createGrader } from "../judging/grader.ts";
import { openPanel } from "../judging/open-panel.ts";
import { paperForSeed } from "../judging/seeded-grader.ts";
import { readFolder } from "../own-labs/folder.ts";
import { definitionsIn } from "../own-labs/source/code.ts";
import type { Machine } from "../own-labs/workshop.ts";
import { type Paper, PUBLIC_SEED } from "../paper/paper.ts";
import { listOf } from "../reports/view/wording.ts";
import { pythonVersions } from "../sandbox/python/versions.ts";
import type { Lab } from "../scoring/lab.ts";
import { checkFunctionsIn, languagesOf } from "./check-functions.ts";
import { describeVersions } from "./course-versions.ts";
import type { KitLanguage } from "./dialects.ts";
import { type KitFiles, kitFiles, toFillIn } from "./kit-files.ts";
import { record } from "./record.ts";
import { kitLanguageOf } from "./starter/starters.ts";
import { writeKit } from "./write-kit.ts";

function languageFor(lab: Lab, { own }: Paper, asked: KitLanguage | undefined): KitLanguage {
  const { solution = [], checks } = lab.folder ? readFolder(lab.folder) : {};
  const model = solution[0] ?? checks;
  const usual = model ? kitLanguageOf(model) : lab.program ? "py" : "ts";
  const tie = lab.program ? "Whole programs" : own?.language && "Its scenarios";
  if (asked && tie && (asked === "py") !== (usual === "py")) {
    throw new UsageError(
      `${tie} tie ${lab.name} to ${usual === "py" ? "Python" : "TypeScript or JavaScript"}, so it has no kit for --language ${asked}.`,
    );
  }
  return asked ?? usual;
}

/** The names of the instructor's functions that students can read in this paper. */
function checksIncluded(lab: Lab, paper: Paper): string[] {
  const checks = lab.folder && readFolder(lab.folder).checks;
  const functions = (checks ? definitionsIn([checks]) : [])
    .filter(({ callable }) => callable)
    .map(({ name }) => name);
  const words = new Set(
    checkFunctionsIn(paper).flatMap(({ source }) => source.match(/[\p{ID_Continue}$]+/gu) ?? []),
  );
  const included = [...new Set(functions)].filter((name) => words.has(name));
  return included.length > 0 ? [`From ${checks?.path}, students can read ${listOf(included)}.`] : [];
}

/** Markers leave it to the instructor what is cut out, so the starter sits the paper before it goes out. */
async function tryStarter(lab: Lab, paper: Paper, { work }: KitFiles, machine: Machine): Promise<string[]> {
  const grader = createGrader({ lab, paper, panel: await openPanel(lab, machine), ...machine });
  const files = Object.entries(work).map(([path, text]) => ({ path, text }));
  const { findings } = await grader.examine({ files }, { figures: false }).finally(() => grader.close());
  if (findings.failure) return [`The starter cannot be loaded as it is: ${findings.failure.message}`];
  const passed = findings.verdicts
    .filter(({ status }) => status === "passed")
    .map(({ step, id }) => `${step}.${id}`);
  return passed.length > 0
    ? [
        `The untouched starter passes ${listOf(passed)}. Put BEGIN SOLUTION and END SOLUTION around what students should write.`,
      ]
    : [];
}

/** Writes a kit for any lab, and returns what to tell the instructor. */
export async function makeKit(
  folder: string,
  lab: Lab,
  { language: asked, python }: { language?: KitLanguage; python: string },
): Promise<string[]> {
  // Only the instructor's own code runs.
  const machine = { python, allowUnconfined: true };
  const whole = await paperForSeed({ lab, seed: PUBLIC_SEED, ...machine });
  const language = languageFor(lab, whole, asked);
  const { runsPython } = languagesOf(record(lab, whole, language, {}));
  const versions = runsPython ? pythonVersions(python, lab.allowedImports) : {};
  const recording = record(lab, whole, language, versions);
  const files = kitFiles(recording, lab);
  const remarks = whole.own && !lab.program ? await tryStarter(lab, whole, files, machine) : [];
  const edited = writeKit(folder, lab, language, files);
  const named = versions.python
    ? `It says that the course grades with ${describeVersions(versions)}.`
    : `It names no versions, since ${python} could not be run.`;
  return [
    `Wrote the kit for ${lab.name} to ${folder}.`,
    ...(runsPython ? [`${named} To name those of another Python, give --python.`] : []),
    ...checksIncluded(lab, recording.paper),
    ...edited.map((path) => `Kept ${path}, which has been edited. Remove it to have it written again.`),
    `Students follow README.md, fill in ${listOf(toFillIn(files.work))} and check it with npm test.`,
    ...remarks,
  ];
}
