import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { beforeAll, describe, test } from "vitest";
import { GraderError } from "../errors.ts";
import { findStep } from "../graders/self-check.ts";
import { stepNames } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { checksOf, explainCheck, explainFailure, explainGraderError } from "../platforms/describe.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { earnsPoints } from "../scoring/score.ts";
import { type CheckOptions, check } from "./index.ts";

/** The stack names the student's line, so that editors show the failure there. */
function failureOf(verdict: CheckResult, result: Result, path: string): Error {
  const error = new Error(explainFailure(result) ?? explainCheck(verdict, result));
  const { location } = verdict;
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  const hasLine = location && location.cell === undefined;
  const frame = hasLine ? `\n    at ${resolve(folder, location.file)}:${location.line}:1` : "";
  error.stack = `Error: ${error.message}${frame}`;
  return error;
}

/** Declares a vitest suite with one test for each check. The submission is graded once, in the sandbox. */
export function describeLab(path: string, options: CheckOptions = {}): void {
  const lab = loadLab(options.lab ?? "model-selection");
  const steps = options.step === undefined ? stepNames(lab) : [findStep(lab, options.step)];

  describe(lab.title, () => {
    let result: Result;
    // The sandbox limits the student's time, so vitest's own limit is switched off.
    beforeAll(async () => {
      result = await check(path, options);
      if (result.status === "error") throw new GraderError(explainGraderError(result.error));
    }, 0);

    for (const step of steps) {
      describe(step, () => {
        for (const [index, { id, hidden, step: owner }] of lab.checks.entries()) {
          if (owner !== step) continue;
          test.skipIf(hidden && !options.hidden)(id, () => {
            const verdict = checksOf(result)[index];
            if (!earnsPoints(verdict)) throw failureOf(verdict, result, path);
          });
        }
      });
    }
  });
}
