import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MARKING, MARKS_FILE, refuseToClobber, STORE, Store } from "../store/store.ts";

/** Runs `job` with a copy of all that marks are made from, and throws the copy away. */
export async function rehearse<Outcome>(
  outDir: string,
  job: (store: Store) => Promise<Outcome>,
): Promise<Outcome> {
  if (!existsSync(join(outDir, STORE))) refuseToClobber(outDir);
  const copy = mkdtempSync(join(tmpdir(), "labgrade-dry-run-"));
  const discard = (): void => rmSync(copy, { recursive: true, force: true });
  process.once("exit", discard);
  try {
    for (const name of [STORE, MARKS_FILE, MARKING, "work"].filter((one) => existsSync(join(outDir, one)))) {
      const filter = (path: string): boolean => name !== STORE || !path.endsWith(".lock");
      cpSync(join(outDir, name), join(copy, name), { recursive: true, filter });
    }
    return await Store.using(copy, job);
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replaceAll(copy, outDir);
    throw error;
  } finally {
    process.off("exit", discard);
    discard();
  }
}
