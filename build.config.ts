import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { buildTypes } from "./harness/api/build-types.ts";
import { buildDeskPage } from "./harness/desk/build-page.ts";
import { buildStandalones } from "./harness/kit/build-standalones.ts";
import { LabFileSchema } from "./harness/lab/schema.ts";
import { recordPublicPaper } from "./harness/paper/built-in.ts";
import { PUBLIC_SEED } from "./harness/paper/paper.ts";
import { precompileTemplates } from "./harness/reports/templates.ts";
import { buildHost } from "./harness/sandbox/javascript/build-host.ts";
import { ResultSchema } from "./harness/scoring/result.ts";
import { recordGraderVersion } from "./harness/store/grader-version.ts";
import { PROGRAM_CHECKS } from "./properties/curve-fitting/paper.ts";
import { EXPLANATIONS } from "./properties/explanations.ts";
import { setPaper } from "./properties/set-paper.ts";
import { ALL_CHECKS } from "./properties/steps/index.ts";

rmSync("dist", { recursive: true, force: true });
recordPublicPaper(setPaper([...ALL_CHECKS, ...PROGRAM_CHECKS], PUBLIC_SEED), EXPLANATIONS);
for (const folder of ["feedback", "notebook", "class"]) precompileTemplates(folder);

mkdirSync("docs/schemas", { recursive: true });
for (const [name, schema] of Object.entries({ lab: LabFileSchema, result: ResultSchema })) {
  const published = { $schema: "http://json-schema.org/draft-07/schema#", ...schema };
  writeFileSync(`docs/schemas/${name}.schema.json`, `${JSON.stringify(published, null, 2)}\n`);
}

const bundling: BuildOptions = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["esbuild", "vitest"],
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  logLevel: "warning",
};

/** The engine loads the built-in course from these. */
const COURSE = { course: "properties/course.ts", panel: "properties/panel.ts" };

await build({
  ...bundling,
  entryPoints: {
    labgrade: "harness/cli/main.ts",
    "desk-job": "harness/desk/job.ts",
    api: "harness/api/index.ts",
    vitest: "harness/api/vitest.ts",
    ...COURSE,
  },
  outdir: "dist",
});
await buildStandalones(bundling, {
  kit: { check: "harness/kit/runtime/check.ts", serve: "harness/kit/runtime/serve.ts", panel: COURSE.panel },
  autograder: { gradescope: "harness/platforms/autograder/main.ts", course: COURSE.course },
});
buildTypes();

await buildHost();

// It covers everything built so far. The Python host runs from its source.
recordGraderVersion(["dist", "templates", "harness/sandbox"]);

// No verdict depends on it.
await buildDeskPage();
