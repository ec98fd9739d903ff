import { assetPath } from "../harness/assets.ts";
import { rightSolution } from "../harness/audit/fixtures.ts";
import { hostEnvironment } from "../harness/sandbox/python/environment.ts";
import { classOf, grade } from "./classes.ts";
import { marginal, median, report, run, seconds } from "./measure.ts";
import { timeCheck } from "./self-check.ts";

const FIXTURE = "scikit_learn.py";

/** A solution that leans on scikit-learn, beside what Python takes just to import it. */
export async function benchScikitLearn(): Promise<void> {
  const work = await rightSolution(FIXTURE);
  const batch = marginal((size) => grade(classOf(size, () => work)), 4, 44);
  report("scikit-learn: each further submission (target 0.3 s CPU)", seconds(batch));

  // The file only imports its libraries and defines its functions.
  const bare = median(() =>
    run(["python3", assetPath(`fixtures/right/${FIXTURE}`)], { env: hostEnvironment() }),
  );
  const check = timeCheck(work);
  report("  python3 on the file alone", seconds(bare));
  report("  check from cold", seconds(check));
  report("  check beyond the import (target 0.4 s)", `${(check.wall - bare.wall).toFixed(3)} s`);
}
