import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, readFolder, readGiven } from "../own-labs/folder.ts";
import type { StepPaper } from "../paper/paper.ts";
import { renderTemplate } from "../reports/templates.ts";
import type { Lab } from "../scoring/lab.ts";
import { canonicalName } from "../values/shape.ts";
import { checkFunctionsIn, languagesOf } from "./check-functions.ts";
import { seriesOf } from "./course-versions.ts";
import { DIALECTS, type KitLanguage } from "./dialects.ts";
import { renderHandout } from "./handout.ts";
import { describeInterface, wrap } from "./interface.ts";
import { jsonFile, librariesOf, requirementsFor, SANDBOX_PROGRAMS, versionsOf } from "./manifest.ts";
import { type Recording, recordingFile } from "./recording.ts";
import { assetFile, assetFiles, type Files, runtimeFiles } from "./runtime.ts";
import { namesDefinedIn, startersOf } from "./starter/starters.ts";

export const RUNTIME_FOLDER = ".labgrade";

export interface KitFiles {
  /** The code that students fill in. It is part of `starter`. */
  work: Record<string, string>;
  /** What students read and may change. */
  starter: Files;
  /** The contents of `RUNTIME_FOLDER`. */
  runtime: Files;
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

function workFiles({ lab, language, paper }: Recording, { folder }: Lab): KitFiles["work"] {
  const isOwn = ({ name }: StepPaper): boolean =>
    lab.checks.every(({ step, design }) => step !== name || design);
  const functions = paper.steps.filter(({ isWhole }) => !isWhole);
  const own =
    folder && paper.steps.some(isOwn)
      ? startersOf({ ...lab, folder }, readFolder(folder), functions.filter(isOwn), language)
      : {};
  const defined = namesDefinedIn(own).map(canonicalName);
  const builtIn = functions.filter((step) => !isOwn(step) && !defined.includes(canonicalName(step.name)));
  if (builtIn.length === 0 && Object.keys(own).length > 0) return own;
  const path = `lab.${language}`;
  if (functions.length === 0) {
    const texts = paper.steps.flatMap(({ summary, details }) => [summary, ...details]).filter(Boolean);
    const tasks = texts.map((text) => wrap(text.replace(/\*\*|`/g, ""), ""));
    return { [path]: renderTemplate("kit/program.py.hbs", { tasks }) };
  }
  const stubs = renderTemplate(`kit/${path}.hbs`, describeInterface(builtIn, DIALECTS[language]));
  // The instructor's code goes first, since Python insists on that for `from __future__`.
  return { ...own, [path]: own[path] ? `${own[path]}\n\n${stubs.replace(/^""".*\n+/, "")}` : stubs };
}

/** Not an empty `__init__.py`. */
export const toFillIn = (work: KitFiles["work"]): string[] =>
  Object.keys(work).filter((path) => work[path].trim());

const givenFiles = ({ folder }: Lab, prefix = ""): Files =>
  Object.fromEntries(
    (folder ? readGiven(folder.path) : []).map(({ path, bytes }) => [prefix + path, Buffer.from(bytes)]),
  );

function handoutFile({ folder }: Lab): Files {
  const name = folder && namesIn(folder.path).find((each) => each.toLowerCase() === "handout.md");
  return folder && name ? { [name]: readFileSync(join(folder.path, name)) } : {};
}

/** `lab` is the instructor's own, and is read only for the starter, the handout and given/. */
export function kitFiles(recording: Recording, lab: Lab): KitFiles {
  const { language, paper, versions } = recording;
  const { runsPython, runsJavaScript } = languagesOf(recording);
  const [work, given, handout] = [workFiles(recording, lab), givenFiles(lab), handoutFile(lab)];
  const libraries = librariesOf(
    lab,
    checkFunctionsIn(paper).map(({ source }) => source),
  );
  const names = { work: toFillIn(work), given: Object.keys(given), handout: Object.keys(handout)[0] };
  return {
    work,
    starter: {
      ...given,
      ...handout,
      "README.md": renderHandout(recording, names),
      ...work,
      "package.json": packageFile(lab.name, language, runsJavaScript),
      ...(runsPython && { "requirements.txt": requirementsFor(libraries, versions) }),
      ...(language !== "py" && { "tsconfig.json": jsonFile({ compilerOptions: COMPILER_OPTIONS }) }),
      ".gitignore": renderTemplate("kit/gitignore.hbs", { isPython: runsPython }),
      ".github/workflows/self-check.yml": renderTemplate("kit/workflow.yml.hbs", {
        isPython: runsPython,
        python: seriesOf(versions.python) ?? "3.12",
      }),
    },
    runtime: {
      ...runtimeFiles("kit"),
      ...assetFiles("templates/feedback"),
      ...assetFiles("dist/templates"),
      ...assetFile("templates/theme.css"),
      ...assetFile("action.yml"),
      ...recordingFile(recording),
      // Students may change the copies in their working folder.
      ...givenFiles(lab, "given/"),
      "package.json": jsonFile({ private: true, type: "module" }),
      ".gitattributes": "* linguist-generated -diff -text\n",
    },
  };
}
