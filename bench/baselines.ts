import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { assetPath } from "../harness/assets.ts";
import { sandboxFor } from "../harness/graders/grader.ts";
import type { Submission } from "../harness/intake/submission.ts";
import { examine } from "../harness/judging/examine.ts";
import { loadLab } from "../harness/lab/load.ts";
import type { Round, Sandbox } from "../harness/sandbox/contract.ts";
import { pythonName } from "../harness/values/shape.ts";
import { panel } from "../properties/panel.ts";
import { setPaper } from "../properties/set-paper.ts";
import { type Cost, folderWith, median, run } from "./measure.ts";

const lab = loadLab("model-selection");
const paper = setPaper(lab.checks, "bench");

/** Every call that grading makes of this submission, figures included. */
async function callsMadeOf(submission: Submission): Promise<Round[]> {
  const rounds: Round[] = [];
  const sandbox = sandboxFor({ lab, paper, panel, python: "python3", allowUnconfined: false });
  const recording: Sandbox = {
    ...sandbox,
    async open(program) {
      const session = await sandbox.open(program);
      const send = session.run.bind(session);
      session.run = (round) => {
        rounds.push(round);
        return send(round);
      };
      return session;
    },
  };
  await examine(submission, recording, { paper, panel }).finally(recording.close);
  return rounds;
}

function bundle(folder: string, contents: string, name: string): string {
  const outfile = join(folder, name);
  const stdin = { contents, resolveDir: folder };
  buildSync({ stdin, outfile, bundle: true, platform: "node", nodePaths: [assetPath("node_modules")] });
  return outfile;
}

const BARE_PYTHON = `
import json, numpy, lab
def fitted(value, shape):
    if shape["kind"] in ("vector", "matrix"): return numpy.array(value, dtype=float)
    if shape["kind"] == "list": return [fitted(item, shape["of"]) for item in value]
    if shape["kind"] == "record": return {name: fitted(value[name], field) for name, field in shape["fields"].items()}
    return value
for round in json.load(open("calls.json")):
    for args in round["calls"]:
        getattr(lab, round["name"])(*map(fitted, args, round["shapes"]))
`;

/** A process that only starts, and makes the same calls. It has no sandbox, and judges nothing. */
export async function timeBareProcess(submission: Submission): Promise<Cost> {
  const [{ path, text }] = submission.files;
  const rounds = (await callsMadeOf(submission)).map(({ step, calls }) => ({
    step,
    name: pythonName(step),
    shapes: paper.steps.find(({ name }) => name === step)?.parameters.map(({ shape }) => shape),
    calls,
  }));
  const isPython = path.endsWith(".py");
  const cwd = folderWith({
    [isPython ? "lab.py" : path]: text,
    "calls.json": JSON.stringify(rounds),
    "bare.py": BARE_PYTHON,
  });
  if (isPython)
    return median(() =>
      run(["python3", "-B", "bare.py"], { cwd, env: { ...process.env, OPENBLAS_NUM_THREADS: "1" } }),
    );
  const script = `import * as lab from "./${path}";
    for (const { step, calls } of JSON.parse(require("node:fs").readFileSync("calls.json", "utf8"))) for (const args of calls) lab[step](...args);`;
  const bare = bundle(cwd, script, "bare.cjs");
  return median(() => run([process.execPath, bare], { cwd }));
}

/** One `vitest run` on the same checks, with the paper and judges ready made and no sandbox or report. */
export function timeVitest({ files: [{ path, text }] }: Submission): Cost {
  const test = `import { expect, test } from "vitest";
    import * as lab from "./${path}";
    const { judgeVariant, panel } = require("./judges.cjs");
    test.each(require("./paper.json").steps)("$name", async (step) => {
      for (const { status } of await judgeVariant(step, panel, (name, args) => lab[name](...args))) expect(status).toBe("passed");
    });`;
  const cwd = folderWith({ [path]: text, "lab.test.js": test });
  writeFileSync(join(cwd, "paper.json"), JSON.stringify(paper));
  symlinkSync(assetPath("node_modules"), join(cwd, "node_modules"));
  bundle(
    cwd,
    `export { judgeVariant } from ${JSON.stringify(assetPath("harness/audit/catalogue.ts"))};
    export { panel } from ${JSON.stringify(assetPath("properties/panel.ts"))};`,
    "judges.cjs",
  );
  return median(
    () => run([process.execPath, assetPath("node_modules/vitest/vitest.mjs"), "run"], { cwd }),
    5,
  );
}
