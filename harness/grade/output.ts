import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { UsageError } from "../errors.ts";
import { withRoster } from "../intake/class.ts";
import { type Roster, readRoster } from "../intake/roster/roster.ts";
import type { Layout } from "../intake/student.ts";
import type { Lab } from "../lab/lab.ts";
import { loadLab } from "../lab/load.ts";
import { type BookOptions, openBook, unusedIn } from "../marks/book.ts";
import { Reporter } from "../publish/reporter.ts";
import { formatChanges } from "../publish/summary.ts";
import type { ClassEntry } from "../reports/class/entry.ts";
import { hasLateRule } from "../scoring/late.ts";
import { contentDigest } from "../store/digest.ts";
import { graderVersion } from "../store/grader-version.ts";
import { upgrade } from "../store/migrate.ts";
import type { Member, Run } from "../store/schemas.ts";
import { holdsLab, labSourceOf, relocated } from "../store/sources.ts";
import { Store, StoreReader } from "../store/store.ts";
import { gradeAmended } from "./amend.ts";
import { LazyGrader } from "./lazy-grader.ts";
import { withVanished } from "./members.ts";

export interface Output {
  lab: Lab;
  layout: Layout;
  entries: ClassEntry[];
}

export interface OutputOptions extends BookOptions {
  /** Where the lab is now. */
  lab?: string;
  /** If it has times for the late rule, it becomes the folder's roster. */
  roster?: string;
  /** The desk also grades the copies that markers have mended, and other runs wait for it. */
  forDesk?: { unconfined?: boolean };
  /** Is told which files were read and which marks moved, as soon as the reports say so. */
  onUpdate?(text: string): void;
}

/** A graded class under the lab, the roster and marks.csv as they are now. Its reports are first brought up to date. */
export async function readOutput(outDir: string, options: OutputOptions = {}): Promise<Output> {
  // Asked before the folder is claimed, since claiming would make one of a mistyped name.
  new StoreReader(outDir).finishedRun();
  return Store.using(
    outDir,
    async (store) => {
      const { run: last, seed } = store.finishedRun();
      if (last.shard && last.shard.count > 1) {
        const { index, count } = last.shard;
        throw new UsageError(`${outDir} holds only shard ${index}/${count}. Run \`labgrade merge\` first.`);
      }
      await upgrade(store);
      const { run: found, notices } = relocated(last, outDir, { lab: options.lab });
      const run = await underRoster(store, underLab(outDir, found, options, notices), options, notices);
      if (run.grader !== graderVersion())
        notices.push(
          "Another version of labgrade ran this work. Run `labgrade grade` again to have this one judge it.",
        );
      const book = await openBook(store, run, options);
      await store.saveRun(run);
      const reporter = new Reporter({ store, run, seed }, book);
      if (options.forDesk) {
        const grader = new LazyGrader({ store, run, seed }, options.forDesk);
        await gradeAmended({ store, run, seed }, reporter.scorer, grader).finally(() => grader.close());
      }
      const published = await reporter.publish({ explained: !options.forDesk });
      options.onUpdate?.(formatChanges(published, [...notices, ...unusedIn(book)]));
      return { lab: run.lab, layout: run.layout, entries: published.entries };
    },
    { isBrief: options.forDesk !== undefined },
  );
}

function underLab(outDir: string, run: Run, options: OutputOptions, notices: string[]): Run {
  if (options.lab === undefined && isAbsolute(run.labSource) && !holdsLab(run.labSource)) {
    notices.push(goneNotice("lab", run.labSource));
    return run;
  }
  const labSource = options.lab === undefined ? run.labSource : labSourceOf(options.lab);
  const lab = loadLab(labSource);
  if (contentDigest(lab) !== contentDigest(run.lab)) {
    throw new UsageError(
      `The checks of ${labSource} have changed since ${outDir} was graded, so its marks no longer apply. Run \`labgrade grade\` again first.`,
    );
  }
  return { ...run, lab, labSource, labChosen: run.labChosen || options.lab !== undefined };
}

async function underRoster(store: Store, run: Run, options: OutputOptions, notices: string[]): Promise<Run> {
  if (options.roster !== undefined && hasLateRule(run.lab)) {
    const given = await readRoster(options.roster);
    const hasTimes = given.rows.some(({ student }) => student.submittedAt ?? student.possibleTimes);
    if (hasTimes) return enrolled(store, { ...run, roster: resolve(options.roster) }, given);
  }
  if (run.roster === undefined) return run;
  if (existsSync(run.roster)) return enrolled(store, run, await readRoster(run.roster));
  notices.push(goneNotice("roster", run.roster));
  return run;
}

function goneNotice(what: string, path: string): string {
  return `The ${what} ${path} is gone, so it counts as it was last read. If it is elsewhere now, give --${what}.`;
}

/** The class that `grade` would make of the same download with this roster. */
function enrolled(store: Store, run: Run, roster: Roster): Run {
  const { found = [], unattributed: strays = [] } = run.download ?? {};
  const sources = found.map(({ student, hasWork }, source) => ({
    student,
    work: hasWork ? { source } : undefined,
  }));
  const { handIns, unattributed } = withRoster(sources, roster, run.layout);
  const graded = new Map(
    run.members.flatMap((one) => (one.work === "present" ? [[one.student.id, one]] : [])),
  );
  const members = handIns.map(({ student, work }): Member => {
    const earlier = graded.get(student.id);
    if (earlier?.source !== work?.source) {
      throw new UsageError(
        `${run.roster} changes which work is ${student.id}'s. Run \`labgrade grade\` again first, with it as --roster.`,
      );
    }
    return { work: "missing", ...earlier, student };
  });
  const ids = handIns.map(({ student }) => student.id);
  return {
    ...run,
    members: withVanished(store, members, ids),
    unattributed: [...new Set([...strays, ...unattributed])],
  };
}
