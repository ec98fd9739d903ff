import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { createGrader } from "../graders/grader.ts";
import { openPanel } from "../graders/open-panel.ts";
import { paperForSeed } from "../graders/seeded-grader.ts";
import { readFolder } from "../lab/folder.ts";
import type { Lab } from "../lab/lab.ts";
import type { Machine } from "../own-labs/workshop.ts";
import { type Paper, PUBLIC_SEED } from "../paper/paper.ts";
import { listOf } from "../reports/view/wording.ts";
import { pythonVersions } from "../sandbox/python/versions.ts";
import { definitionsIn } from "../source/code.ts";
import { isNotebook } from "../source/language.ts";
import { describeVersions } from "./course-versions.ts";
import type { KitForm, KitLanguage } from "./dialects.ts";
import { versioningIn } from "./edition.ts";
import { type KitFiles, kitFiles, notebookKitFiles, RUNTIME_FOLDER } from "./kit-files.ts";
import { wheelFile } from "./notebook/wheel.ts";
import { record } from "./record.ts";
import { checkFunctionsIn, languagesOf } from "./recording.ts";
import { kitLanguageOf } from "./starter/starters.ts";
import { toFillIn } from "./work-files.ts";
import { writeKit } from "./write-kit.ts";

const CHECKED_WITH = { ts: "npm test", js: "npm test", py: "python -m selfcheck", ipynb: "its own cells" };

const languageOf = (form: KitForm): KitLanguage => (form === "ipynb" ? "py" : form);

function formFor(lab: Lab, { own }: Paper, asked: KitForm | undefined): KitForm {
  const { solution = [], checks } = lab.folder ? readFolder(lab.folder) : {};
  const model = solution[0] ?? checks;
  const usual = model ? kitLanguageOf(model) : lab.program ? "py" : "ts";
  const tie = lab.program ? "Whole programs" : own?.language && "Its scenarios";
  if (asked && tie && (languageOf(asked) === "py") !== (usual === "py")) {
    throw new UsageError(
      `${tie} tie ${lab.name} to ${usual === "py" ? "Python" : "TypeScript or JavaScript"}, so it has no kit for --language ${asked}.`,
    );
  }
  return asked ?? (usual === "py" && solution.some(({ path }) => isNotebook(path)) ? "ipynb" : usual);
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
  { language: asked, python }: { language?: KitForm; python: string },
): Promise<string[]> {
  // Only the instructor's own code runs.
  const machine = { python, allowUnconfined: true };
  const whole = await paperForSeed({ lab, seed: PUBLIC_SEED, ...machine });
  const form = formFor(lab, whole, asked);
  const language = languageOf(form);
  const { runsPython } = languagesOf(record(lab, whole, language, {}));
  const versions = runsPython ? pythonVersions(python, lab.allowedImports) : {};
  const recording = record(lab, whole, language, versions);
  const files =
    form === "ipynb"
      ? notebookKitFiles(recording, lab, versioningIn(join(folder, RUNTIME_FOLDER), new Date()))
      : kitFiles(recording, lab);
  const wheel = files.wheel && (await wheelFile(files.wheel));
  const mayHoldAnswers = whole.own && (!lab.program || lab.folder?.solution !== undefined);
  const remarks = mayHoldAnswers ? await tryStarter(lab, whole, files, machine) : [];
  const edited = writeKit(folder, lab, form, { ...files, starter: { ...files.starter, ...wheel } });
  const named = versions.python
    ? `It says that the course grades with ${describeVersions(versions)}.`
    : `It names no versions, since Python could not be run.`;
  return [
    `Wrote the kit for ${lab.name} to ${folder}.`,
    ...(runsPython ? [`${named} To name those of another Python, give --python.`] : []),
    ...checksIncluded(lab, recording.paper),
    ...edited.map((path) => `Kept ${path}, which has been edited. Remove it to have it written again.`),
    `Students follow README.md, fill in ${listOf(toFillIn(files.work))} and check it with ${CHECKED_WITH[form]}.`,
    ...Object.keys(wheel ?? {}).map((name) => `For Colab they need only lab.ipynb and ${name}.`),
    ...remarks,
  ];
}
