import { UsageError } from "../errors.ts";
import { visiblePart } from "../judging/self-check.ts";
import { publicPaper } from "../paper/built-in.ts";
import { renderTemplate } from "../reports/templates.ts";
import type { Versions } from "../sandbox/python/versions.ts";
import type { Lab } from "../scoring/lab.ts";
import { seriesOf } from "./course-versions.ts";
import { DIALECTS, type KitLanguage } from "./dialects.ts";
import { renderHandout } from "./handout.ts";
import { describeInterface } from "./interface.ts";
import { jsonFile, requirementsFor, SANDBOX_PROGRAMS, versionsOf } from "./manifest.ts";
import { RECORDING_FILE, type Recording } from "./recording.ts";
import { assetFile, assetFiles, type Files, runtimeFiles } from "./runtime.ts";

export const RUNTIME_FOLDER = ".labgrade";

export interface KitFiles {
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

function packageFile(labName: string, language: KitLanguage): string {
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
  if (language === "py") return jsonFile(common);
  return jsonFile({
    ...common,
    scripts: { ...common.scripts, typecheck: "tsc" },
    dependencies: versionsOf([...SANDBOX_PROGRAMS, "ml-matrix", "seedrandom"]),
    devDependencies: versionsOf(["@types/seedrandom", "typescript"]),
    // Both run without their install scripts, and npm warns of any that are left undecided.
    allowScripts: Object.fromEntries(SANDBOX_PROGRAMS.map((name) => [name, false])),
  });
}

/** Of a hidden check, only its points and the step that earns them are kept. */
function record(lab: Lab, language: KitLanguage, versions: Versions): Recording {
  if (lab.checks.every(({ hidden }) => hidden)) {
    throw new UsageError(`Every check of ${lab.name} is hidden, so a kit would have nothing to run.`);
  }
  let count = 0;
  const checks = lab.checks.map((check) => (check.hidden ? { ...check, id: `hidden-${++count}` } : check));
  return { lab: { ...lab, checks }, language, paper: visiblePart(publicPaper(lab.checks), lab), versions };
}

function starterFiles({ lab, language, paper: { steps }, versions }: Recording): Files {
  const isPython = language === "py";
  const stubs = `lab.${language}`;
  return {
    "README.md": renderHandout(lab, steps, language, versions),
    [stubs]: renderTemplate(`kit/${stubs}.hbs`, describeInterface(steps, DIALECTS[language])),
    "package.json": packageFile(lab.name, language),
    ...(isPython
      ? { "requirements.txt": requirementsFor(lab.allowedImports, versions) }
      : { "tsconfig.json": jsonFile({ compilerOptions: COMPILER_OPTIONS }) }),
    ".gitignore": renderTemplate("kit/gitignore.hbs", { isPython }),
    ".github/workflows/self-check.yml": renderTemplate("kit/workflow.yml.hbs", {
      isPython,
      python: seriesOf(versions.python) ?? "3.12",
    }),
  };
}

export function kitFiles(lab: Lab, language: KitLanguage, versions: Versions): KitFiles {
  const recording = record(lab, language, versions);
  return {
    starter: starterFiles(recording),
    runtime: {
      ...runtimeFiles("kit"),
      ...assetFiles("templates/feedback"),
      ...assetFiles("dist/templates"),
      ...assetFile("templates/theme.css"),
      ...assetFile("action.yml"),
      [RECORDING_FILE]: JSON.stringify(recording),
      "package.json": jsonFile({ private: true, type: "module" }),
      ".gitattributes": "* linguist-generated -diff -text\n",
    },
  };
}
