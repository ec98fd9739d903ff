import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { DIALECTS } from "../kit/dialects.ts";
import { describeInterface } from "../kit/handout/interface.ts";
import { stepNames } from "../lab/lab.ts";
import { builtInLabs, loadLab } from "../lab/load.ts";
import { builtInContents, publicPaper } from "../paper/built-in.ts";
import { renderTemplate } from "../reports/templates.ts";

/** The package's declarations: the API's from its source, and the students' interface from the steps. */
export function buildTypes(): void {
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  execFileSync(
    process.execPath,
    [join(typescript, "bin/tsc"), "--project", "harness/api/tsconfig.types.json"],
    {
      stdio: "inherit",
    },
  );
  const labs = builtInLabs()
    .map(loadLab)
    .filter(({ program }) => !program)
    .map((lab) => ({ name: lab.name, steps: stepNames(lab) }));
  const functions = publicPaper(builtInContents().checks).steps.filter(({ isWhole }) => !isWhole);
  const steps = describeInterface(functions, DIALECTS.ts);
  writeFileSync("dist/types/labgrade.d.ts", renderTemplate("api/labgrade.d.ts.hbs", { ...steps, labs }));
}
