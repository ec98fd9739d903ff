import { readdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { assetPath } from "../assets.ts";
import { UsageError } from "../errors.ts";
import { type Lab, stepNames } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { builtInContents } from "../paper/built-in.ts";
import { PROGRAM_STEP } from "../paper/paper.ts";
import { EQUIVALENTS_FILE, readEquivalents } from "./equivalents.ts";
import { rightFixtures, rightSolution, wrongFixtures } from "./fixtures.ts";
import type { Material } from "./material.ts";
import { mutationsOf } from "./mutation/solution-mutants.ts";

const PROGRAMS = "fixtures/programs";
const MUTATED_SOLUTIONS = ["plain-loops.js", "normal-equations.ts"];
/** Any generator will do, and most changes to its arithmetic only make another. */
const GENERATOR = "makeRandom";

/** Where a lab's fixtures are if it grades whole programs, and the checks that they can be at fault in. */
function programFixtures(lab: Lab): { folder: string; checks: string[] } | undefined {
  const checks = lab.checks.filter(({ step }) => step === PROGRAM_STEP).map(({ id }) => id);
  if (checks.length === 0) return undefined;
  const names = readdirSync(assetPath(PROGRAMS));
  const name = names.find((each) => isDeepStrictEqual(loadLab(each).settings, lab.settings));
  if (name && checks.length === lab.checks.length) return { folder: `${PROGRAMS}/${name}`, checks };
  throw new UsageError(
    `The programs that audit grades were written for ${names.join(", ")} with its own settings and no other steps. Audit that, and try ${lab.name} on a script of yours with labgrade check.`,
  );
}

/** A built-in lab is audited with the work in fixtures/. */
export function builtInMaterial(lab: Lab): Material {
  const [steps, programs] = [stepNames(lab), programFixtures(lab)];
  const ofOtherLabs = builtInContents().checks.flatMap(({ step }) => (steps.includes(step) ? [] : step));
  return {
    right: () => rightFixtures(programs?.folder),
    wrong: () => wrongFixtures(programs?.checks ?? steps, programs?.folder),
    async mutations() {
      const solutions = await Promise.all(MUTATED_SOLUTIONS.map((name) => rightSolution(name)));
      return solutions
        .flatMap(({ files }) => mutationsOf(files, steps))
        .filter(({ holder }) => holder !== GENERATOR && !ofOtherLabs.includes(holder));
    },
    equivalents: readEquivalents(assetPath(`fixtures/${EQUIVALENTS_FILE}`), steps),
    handedIn: (files) => ({ files, entry: files[0].path }),
  };
}
