import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../harness/assets.ts";
import { rightSolution } from "../harness/audit/fixtures.ts";
import { startDesk } from "../harness/desk/testing/server.ts";
import type { Layout } from "../harness/intake/student.ts";
import { generateClass } from "../harness/intake/testing/generate-class.ts";
import { LAB } from "../harness/intake/testing/people.ts";
import { zipOf } from "../harness/intake/testing/trees.ts";
import { builtInLabs, loadLab } from "../harness/lab/load.ts";
import { classOf, cycling, grade, RIGHT, wrongVersionsOf } from "./classes.ts";
import { folderWith, labgrade, marginal, report, run, seconds } from "./measure.ts";
import { timeCheck } from "./self-check.ts";

const CLASS_SIZE = 100;
const IMAGE_MEGABYTES = 50;

/** Every lab of functions, in a batch and in a cold check. */
export function benchLabs(): void {
  for (const lab of builtInLabs().filter((name) => !loadLab(name).program)) {
    for (const language of ["JavaScript", "Python"] as const) {
      const batch = marginal(
        (size) =>
          grade(
            classOf(size, () => RIGHT[language]),
            "--lab",
            lab,
          ),
        10,
        60,
      );
      const check = timeCheck(RIGHT[language], ["--lab", lab]);
      report(`${lab}, ${language}`, `${seconds(batch)} each; check ${check.wall.toFixed(2)} s`);
    }
  }
}

const time = (name: string, ...args: string[]): void => report(name, seconds(labgrade(args)));

/** Every other command, once. */
export async function benchCommands(): Promise<void> {
  await timeChecks();
  timeLabMaking();
  await timeClass();
  for (const layout of ["canvas", "moodle", "brightspace", "blackboard"] as const) await timeExport(layout);
}

async function timeChecks(): Promise<void> {
  report("check, a wrong submission", seconds(timeCheck(wrongVersionsOf(RIGHT.JavaScript)[0], [], 1)));
  report("check --format html", seconds(timeCheck(RIGHT.JavaScript, ["--format", "html"])));
  report("check --seed", seconds(timeCheck(RIGHT.JavaScript, ["--seed", "bench"])));
  report(`check, a notebook with ${IMAGE_MEGABYTES} MB of images`, seconds(timeCheck(await heavyNotebook())));
  report("labgrade/vitest", seconds(timeVitestEntry()));
}

function timeLabMaking(): void {
  const own = assetPath("fixtures/own-labs/network-layers");
  const solution = folderWith({ "solution.py": readFileSync(join(own, "solution.py"), "utf8") });
  time("new, network-layers", "new", join(solution, "solution.py"), "--out", folderWith());
  time("audit, cross-validation, one seed", "audit", "--lab", "cross-validation", "--seeds", "1");
  time("audit, network-layers, one seed", "audit", "--lab", own, "--seeds", "1");
  for (const [name, lab] of Object.entries({ "model-selection": "model-selection", "network-layers": own })) {
    time(`kit, ${name}`, "kit", folderWith(), "--lab", lab);
    time(`kit as a notebook, ${name}`, "kit", folderWith(), "--lab", lab, "--language", "ipynb");
    time(`export gradescope, ${name}`, "export", "gradescope", "--lab", lab, "--out", folderWith());
  }
}

async function timeClass(): Promise<void> {
  const folder = classOf(CLASS_SIZE, cycling([RIGHT.JavaScript, RIGHT.Python]));
  const graded = grade(folder);
  report(`grade, a folder of ${CLASS_SIZE}`, seconds(graded));
  time(`grade again, ${CLASS_SIZE} unchanged`, "grade", folder, "--out", graded.out);
  const shards = ["1/2", "2/2"].map((shard) => grade(folder, "--shard", shard).out);
  time(`merge, ${CLASS_SIZE} in two shards`, "merge", ...shards, "--out", folderWith());

  const start = performance.now();
  const desk = await startDesk(graded.out);
  report(
    `review, ${CLASS_SIZE}, until its address`,
    `${((performance.now() - start) / 1000).toFixed(3)} s wall`,
  );
  await desk.stop();
}

/** The lab has one step, so this is mostly the time to read the download and its roster. */
async function timeExport(layout: Layout): Promise<void> {
  const { zipName, files, roster } = await generateClass(layout, { size: CLASS_SIZE, withPython: false });
  const folder = folderWith({ "roster.csv": roster, "lab.json": JSON.stringify(LAB) });
  writeFileSync(join(folder, zipName), await zipOf(files));
  const graded = grade(
    join(folder, zipName),
    "--roster",
    join(folder, "roster.csv"),
    "--lab",
    join(folder, "lab.json"),
  );
  report(`grade, a ${layout} zip of ${CLASS_SIZE}, one step`, seconds(graded));
  time(`export ${layout}, ${CLASS_SIZE}`, "export", layout, graded.out);
}

async function heavyNotebook(): ReturnType<typeof rightSolution> {
  const {
    files: [{ path, text }],
  } = await rightSolution("colab_notebook.ipynb");
  const notebook = JSON.parse(text);
  const image = { output_type: "display_data", metadata: {}, data: { "image/png": "iVBO".repeat(2 ** 18) } };
  notebook.cells.push({
    cell_type: "code",
    source: "",
    metadata: {},
    outputs: new Array(IMAGE_MEGABYTES).fill(image),
  });
  return { files: [{ path, text: JSON.stringify(notebook) }] };
}

function timeVitestEntry(): ReturnType<typeof run> {
  const test = `import { describeLab } from ${JSON.stringify(assetPath("dist/vitest.js"))};\nawait describeLab("lab.js");\n`;
  const cwd = folderWith({ "lab.js": RIGHT.JavaScript.files[0].text, "lab.test.mjs": test });
  symlinkSync(assetPath("node_modules"), join(cwd, "node_modules"));
  return run([process.execPath, assetPath("node_modules/vitest/vitest.mjs"), "run"], { cwd });
}
