import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, readGiven } from "../lab/folder.ts";
import type { Lab } from "../lab/lab.ts";
import { renderTemplate } from "../reports/templates.ts";
import { encode } from "../sandbox/protocol.ts";
import { packagesOf, pipName } from "../sandbox/python/libraries.ts";
import { SELF_CHECK } from "../source/self-check-cells.ts";
import type { Value } from "../values/shape.ts";
import { seriesOf } from "./course-versions.ts";
import type { KitLanguage } from "./dialects.ts";
import { editionFile, editionOf, type Versioning } from "./edition.ts";
import { assetFile, assetFiles, type Files, jsonFile, runtimeFiles, under } from "./files.ts";
import { handoutOf, renderPart } from "./handout/handout.ts";
import { librariesOf, requirementsFor, SANDBOX_PROGRAMS, versionsOf } from "./manifest.ts";
import { labNotebook, NOTEBOOK, notebookStarters } from "./notebook/lab-notebook.ts";
import { type Wheel, wheelName } from "./notebook/wheel.ts";
import { checkFunctionsIn, languagesOf, RECORDING_FILE, type Recording } from "./recording.ts";
import { ownStarter, toFillIn, type Work, workFiles } from "./work-files.ts";

export const RUNTIME_FOLDER = ".labgrade";

export interface KitFiles {
  /** It is part of `starter`. */
  work: Work;
  /** What students read and may change. */
  starter: Files;
  /** The contents of `RUNTIME_FOLDER`. */
  runtime: Files;
  /** A notebook's kit as one file to install. */
  wheel?: Wheel;
}

const COMPILER_OPTIONS = {
  target: "es2023",
  module: "preserve",
  strict: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  noEmit: true,
};

function packageFile(labName: string, language: KitLanguage, runsJavaScript: boolean): string {
  const check = `node ${RUNTIME_FOLDER}/dist/check.js`;
  const common = {
    name:
      labName
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join("-") ?? "lab",
    private: true,
    type: "module",
    engines: { node: ">=20.19" },
    scripts: { test: check, watch: `${check} --watch` },
  };
  // Both run without their install scripts, and npm warns of any that are left undecided.
  const allowScripts = Object.fromEntries(SANDBOX_PROGRAMS.map((name) => [name, false]));
  if (!runsJavaScript) return jsonFile(common);
  if (language === "py")
    return jsonFile({ ...common, dependencies: versionsOf(SANDBOX_PROGRAMS), allowScripts });
  return jsonFile({
    ...common,
    scripts: { ...common.scripts, typecheck: "tsc" },
    dependencies: versionsOf([...SANDBOX_PROGRAMS, "ml-matrix", "seedrandom"]),
    devDependencies: versionsOf(["@types/seedrandom", "typescript"]),
    allowScripts,
  });
}

const givenFiles = ({ folder }: Lab): Files =>
  Object.fromEntries(
    (folder ? readGiven(folder.path) : []).map(({ path, bytes }) => [path, Buffer.from(bytes)]),
  );

function handoutFile({ folder }: Lab): Files {
  const name = folder && namesIn(folder.path).find((each) => each.toLowerCase() === "handout.md");
  return folder && name ? { [name]: readFileSync(join(folder.path, name)) } : {};
}

function runtimeOf(recording: Recording, given: Files): Files {
  return {
    ...runtimeFiles("kit"),
    ...assetFiles("templates/feedback"),
    ...assetFiles("templates/notebook"),
    ...assetFile("dist/templates/feedback.json"),
    ...assetFile("dist/templates/notebook.json"),
    ...assetFile("templates/theme.css"),
    ...assetFile("action.yml"),
    // Unlike JSON, this keeps NaN and the infinities.
    [RECORDING_FILE]: encode(recording as unknown as Value),
    // Students may change the copies in their working folder.
    ...under("given", given),
    "package.json": jsonFile({ private: true, type: "module" }),
    ".gitattributes": "* linguist-generated -diff -text\n",
  };
}

const librariesIn = ({ lab, paper }: Recording): string[] =>
  librariesOf(
    lab,
    checkFunctionsIn(paper).map(({ source }) => ({ path: "checks.py", text: source })),
  );

const selfCheckPackage = (): Files => assetFiles(`harness/kit/${SELF_CHECK}`, ".");

/** What installs and runs the self-check. */
function tooling(recording: Recording): Files {
  const { lab, language, versions } = recording;
  const { runsPython, runsJavaScript } = languagesOf(recording);
  const engine = language === "py" ? "deno\n" : "";
  return {
    "package.json": packageFile(lab.name, language, runsJavaScript),
    ...(runsPython && { "requirements.txt": requirementsFor(librariesIn(recording), versions) + engine }),
    ...(language === "py"
      ? under(SELF_CHECK, selfCheckPackage())
      : { "tsconfig.json": jsonFile({ compilerOptions: COMPILER_OPTIONS }) }),
    ".gitignore": renderTemplate("kit/gitignore.hbs", { isPython: runsPython }),
    ".github/workflows/self-check.yml": renderTemplate("kit/workflow.yml.hbs", {
      isPython: runsPython,
      python: seriesOf(versions.python) ?? "3.12",
    }),
  };
}

/** `lab` is the instructor's own, and is read only for the starter, the handout and given/. */
export function kitFiles(recording: Recording, lab: Lab): KitFiles {
  const [work, given, task] = [workFiles(recording, lab), givenFiles(lab), handoutFile(lab)];
  const names = { work: toFillIn(work), given: Object.keys(given), handout: Object.keys(task)[0] };
  const readme = renderPart("README.md", handoutOf(recording, names));
  const runtime = runtimeOf(recording, given);
  return {
    work,
    starter: { ...given, ...task, "README.md": readme, ...work, ...tooling(recording) },
    runtime: { ...runtime, ...editionFile(editionOf(lab.name, runtime, {}, () => "0")) },
  };
}

/** The same for Python in a notebook, which then holds the handout. */
export function notebookKitFiles(recording: Recording, lab: Lab, versioning: Versioning): KitFiles {
  const [given, task] = [givenFiles(lab), handoutFile(lab)];
  const { main, modules } = notebookStarters(ownStarter(recording, lab).own, lab);
  const files = runtimeOf(recording, given);
  const carried = { ...selfCheckPackage(), ...under("files", { ...given, ...modules }) };
  const edition = editionOf(lab.name, files, carried, versioning);
  const runtime = { ...files, ...editionFile(edition) };
  const handout = handoutOf(recording, { work: [NOTEBOOK], given: Object.keys(given) });
  const parts = { handout, edition, main, modules: Object.keys(modules), task: Object.values(task)[0] };
  const work = { [NOTEBOOK]: labNotebook(parts), ...modules };
  const { version } = edition;
  const readme = renderPart("notebook-README.md", {
    ...handout,
    isNotebook: true,
    wheel: wheelName(version),
  });
  return {
    work,
    starter: { ...given, ...task, "README.md": readme, ...work, ...tooling(recording) },
    runtime,
    // A judge in JavaScript needs packages that pip cannot install.
    wheel: handout.runsJavaScript
      ? undefined
      : {
          version,
          files: { ...carried, ...under(RUNTIME_FOLDER, runtime) },
          requires: ["deno", ...new Set(packagesOf(librariesIn(recording)).map(pipName))],
        },
  };
}
