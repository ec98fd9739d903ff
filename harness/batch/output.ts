import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { UsageError } from "../errors.ts";
import type { Layout } from "../intake/student.ts";
import type { ClassEntry } from "../reports/class/entry.ts";
import type { Lab } from "../scoring/lab.ts";
import { loadLab } from "../scoring/lab-file.ts";
import { digest } from "./digest.ts";
import { createMarks, readMarks } from "./marks-sheet.ts";
import { Reporter } from "./reporter.ts";
import { Store, StoreReader } from "./store.ts";
import type { Run } from "./stored.ts";

export interface Output {
  lab: Lab;
  layout: Layout;
  entries: ClassEntry[];
}

/** A graded class under the present marks.csv. The folder's reports are first brought up to date with it. */
export async function readOutput(outDir: string): Promise<Output> {
  // Asked before the folder is claimed, since claiming would make one of a mistyped name.
  new StoreReader(outDir).finishedRun();
  return Store.using(outDir, async (store) => {
    const { run, seed } = store.finishedRun();
    if (run.shard && run.shard.count > 1) {
      const { index, count } = run.shard;
      throw new UsageError(`${outDir} holds only shard ${index}/${count}. Run \`labgrade merge\` first.`);
    }
    refuseChangedLab(run, outDir);
    const marks = readMarks(outDir, run) ?? (await createMarks(store, run));
    const { entries } = await new Reporter(store, { run, seed }, marks).publish({ explained: true });
    return { lab: run.lab, layout: run.layout, entries };
  });
}

function refuseChangedLab({ lab, labSource }: Run, outDir: string): void {
  const isAtHand = isAbsolute(labSource) && existsSync(labSource);
  if (isAtHand && digest(loadLab(labSource)) !== digest(lab)) {
    throw new UsageError(
      `${labSource} has changed since ${outDir} was graded. Run \`labgrade grade\` again first.`,
    );
  }
}
