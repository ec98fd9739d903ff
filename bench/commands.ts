import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../harness/assets.ts";
import { rightSolution } from "../harness/audit/fixtures.ts";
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

/** Every other command, once. */
export async function benchCommands(): Promise<void> {
  const time = (name: string, ...args: string[]): void => report(name, seconds(labgrade(args)));
  report("check, a wrong submission", seconds(timeCheck(wrongVersionsOf(RIGHT.JavaScript)[0], [], 1)));
  report("check --format html", seconds(timeCheck(RIGHT.JavaScript, ["--format", "html"])));
  report("check --seed", seconds(timeCheck(RIGHT.JavaScript, ["--seed", "bench"])));
  report(`check, a notebook with ${IMAGE_MEGABYTES} MB of images`, seconds(timeCheck(await heavyNotebook())));
  report("labgrade/vitest", seconds(timeVitestEntry()));
  time("kit", "kit", folderWith(), "--language", "ts");
  time("export gradescope", "export", "gradescope", "--out", join(folderWith(), "autograder.zip"));
  time("audit, cross-validation, one seed", "audit", "--lab", "cross-validation", "--seeds", "1");

  const folder = classOf(CLASS_SIZE, cycling([RIGHT.JavaScript, RIGHT.Python]));
  const inCanvas = readdirSync(folder).map((file, i) => [
    `student_${1000 + i}_${5000 + i}_${file}`,
    readFileSync(join(folder, file)),
  ]);
  const zip = join(folderWith(), "submissions.zip");
  writeFileSync(zip, await zipOf(Object.fromEntries(inCanvas)));
  const graded = grade(zip);
  report(`grade, a folder of ${CLASS_SIZE}`, seconds(grade(folder)));
  report(`grade, a Canvas zip of ${CLASS_SIZE}`, seconds(graded));
  time(`export canvas, ${CLASS_SIZE}`, "export", "canvas", graded.out);
  const shards = ["1/2", "2/2"].map((shard) => grade(zip, "--shard", shard).out);
  time(`merge, ${CLASS_SIZE} in two shards`, "merge", ...shards, "--out", folderWith());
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
