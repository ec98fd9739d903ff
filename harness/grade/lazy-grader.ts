import type { Grader } from "../graders/grader.ts";
import { pythonVersions } from "../sandbox/python/versions.ts";
import { digest } from "../store/digest.ts";
import type { Run } from "../store/schemas.ts";
import type { Store } from "../store/store.ts";

/** For a lab that is marked by hand alone, where there may be no code at all. */
const NO_CHECKS: Grader = {
  examine: async ({ refusal }) => ({
    findings: { notes: [], verdicts: [], ...(refusal && { flags: [refusal] }) },
    figures: [],
  }),
  close: async () => {},
};

/** Started only once some code has to run. */
export function lazyGrader(
  store: Store,
  { lab, python }: Run,
  seed: string,
  { unconfined = false }: { unconfined?: boolean },
): { open(): Promise<Grader>; close(): Promise<void> } {
  let grader: Promise<Grader> | undefined;
  return {
    open() {
      if (lab.checks.length === 0) return Promise.resolve(NO_CHECKS);
      grader ??= import("../graders/seeded-grader.ts").then(({ graderForSeed }) => {
        const shelf = lab.folder && {
          path: store.paperPath(),
          conditions: digest(pythonVersions(python, lab.allowedImports)),
        };
        return graderForSeed({ lab, seed, python, allowUnconfined: unconfined, shelf });
      });
      return grader;
    },
    // One that never started has already been reported.
    close: async () => (await grader?.catch(() => undefined))?.close(),
  };
}
