import { readdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { assetPath } from "../assets.ts";
import { UsageError } from "../errors.ts";
import type { Lab } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { PROGRAM_STEP } from "../paper/paper.ts";

const PROGRAMS = "fixtures/programs";

/** Where a lab's fixtures are if it grades whole programs, and the checks that they can be at fault in. */
export function programFixtures(lab: Lab): { folder: string; checks: string[] } | undefined {
  const checks = lab.checks
    .filter(({ step, design }) => step === PROGRAM_STEP && !design)
    .map(({ id }) => id);
  if (checks.length === 0) return undefined;
  const names = readdirSync(assetPath(PROGRAMS));
  const name = names.find((each) => isDeepStrictEqual(loadLab(each).settings, lab.settings));
  if (name && checks.length === lab.checks.length) return { folder: `${PROGRAMS}/${name}`, checks };
  throw new UsageError(
    `The programs that audit grades were written for ${names.join(", ")} with its own settings and no other steps. Audit that, and try ${lab.name} on a script of yours with labgrade check.`,
  );
}
