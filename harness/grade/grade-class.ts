import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, join, resolve, sep } from "node:path";
import { UsageError } from "../errors.ts";
import { openClass } from "../intake/class.ts";
import type { ClassDownload } from "../intake/student.ts";
import { loadLab } from "../lab/load.ts";
import { type BookOptions, openBook } from "../marks/book.ts";
import { type Published, Reporter } from "../publish/reporter.ts";
import { pythonForClass } from "../sandbox/python/find-python.ts";
import { ANY_PYTHON, onPath } from "../sandbox/python/interpreters.ts";
import { graderVersion } from "../store/grader-version.ts";
import { upgrade } from "../store/migrate.ts";
import type { Member, Run } from "../store/schemas.ts";
import { DEFAULT_LAB, labSourceOf, relocated } from "../store/sources.ts";
import { type Setting, Store, StoreReader } from "../store/store.ts";
import { gradeAmended } from "./amend.ts";
import { gradeStudent } from "./grade-student.ts";
import { inParallel } from "./in-parallel.ts";
import { LazyGrader, type RunOptions } from "./lazy-grader.ts";
import { passToGroupMembers, refuseOtherClass, withVanished } from "./members.ts";
import { rehearse } from "./rehearse.ts";
import { describeShard, handInsOfShard, type ShardChoice } from "./shards.ts";

export interface GradeOptions extends BookOptions, RunOptions {
  out: string;
  /** A built-in name or a file. By default the one that `out` was last graded with, else `model-selection`. */
  lab?: string;
  /** By default the one that `out` keeps, which is drawn on the first run. */
  seed?: string;
  /** By default the one that `out` was last graded with, since times and groups come from it. */
  roster?: string;
  shard?: ShardChoice;
  /** By default the one that was last named for `out`, else the first that is found with numpy. */
  python?: string;
  /** Grade in a copy of the output folder, and so only tell what would change. */
  dryRun?: boolean;
  onProgress?(done: number, total: number): void;
}

/** Grades what has changed in a class since the last run, and brings every report up to date. */
export async function gradeClass(path: string, options: GradeOptions): Promise<Published> {
  if (options.shard && options.seed === undefined) {
    throw new UsageError(
      "--shard needs --seed, so that every shard sets the same paper. Pass one secret to them all.",
    );
  }
  if (options.seed === "")
    throw new UsageError("--seed is empty. Give it a value, or leave it out to draw one.");
  refuseOverlap(path, options.out);
  const { notices, ...sources } = sourcesOf(path, options);
  const download = await openClass(path, {
    roster: sources.roster,
    exclude: [options.out],
    documentsAlone: sources.lab.checks.length === 0,
  });
  try {
    const using = options.dryRun ? rehearse : Store.using;
    return await using(options.out, async (store) => {
      refuseOtherClass(store, download);
      await upgrade(store);
      await passToGroupMembers(store, download.handIns);
      const run = await planRun(store, download, sources, options.shard);
      const seed = options.seed ?? store.seed() ?? randomBytes(16).toString("hex");
      const grader = new LazyGrader({ store, run, seed }, options);
      const published = await gradeRun({ store, run, seed }, grader, download, options).finally(() =>
        grader.close(),
      );
      return { ...published, notices };
    });
  } finally {
    await download.close();
  }
}

type Sources = Pick<Run, "lab" | "labSource" | "labChosen" | "roster" | "python" | "pythonChosen">;

function sourcesOf(
  path: string,
  { out, lab, roster, python }: GradeOptions,
): Sources & { notices: string[] } {
  const stored = new StoreReader(out).run();
  const { run: last, notices = [] } = stored ? relocated(stored, out, { lab, roster }) : {};
  if (roster === undefined && last?.roster !== undefined && !existsSync(last.roster)) {
    throw new UsageError(`${out} was graded with the roster ${last.roster}, which is gone. Give --roster.`);
  }
  const source = lab ?? last?.labSource ?? DEFAULT_LAB;
  const named = python ?? (last?.pythonChosen ? keptPython(last.python, notices) : undefined);
  const interpreter = pythonForClass(path, named);
  return {
    lab: loadLab(source),
    labSource: labSourceOf(source),
    labChosen: lab !== undefined || last?.labChosen === true,
    roster: roster === undefined ? last?.roster : resolve(roster),
    python: basename(interpreter) === interpreter ? interpreter : resolve(interpreter),
    pythonChosen: named !== undefined && named !== ANY_PYTHON,
    notices,
  };
}

/** A folder that has come from another machine is still graded here. */
function keptPython(python: string, notices: string[]): string | undefined {
  if (isAbsolute(python) ? existsSync(python) : onPath(python).length > 0) return python;
  notices.push(`The Python ${python} is gone, so another was looked for. To choose one, give --python.`);
  return undefined;
}

async function planRun(
  store: Store,
  { handIns, layout, unattributed, beforeRoster }: ClassDownload,
  sources: Sources,
  shard?: ShardChoice,
): Promise<Run> {
  const positions = new Map(beforeRoster.found.map(({ work }, position) => [work, position]));
  const members = (shard ? handInsOfShard(handIns, shard) : handIns).map(
    ({ student, work }): Member =>
      work
        ? { student, work: "present", path: work.path, source: positions.get(work) }
        : { student, work: "missing" },
  );
  const found = beforeRoster.found.map(({ student, work }) => ({ student, hasWork: work !== undefined }));
  return {
    finished: false,
    ...sources,
    home: resolve(store.outDir),
    grader: graderVersion(),
    layout,
    unattributed,
    download: { ...beforeRoster, found },
    shard: shard && (await describeShard(handIns, shard)),
    members: withVanished(
      store,
      members,
      handIns.map(({ student }) => student.id),
    ),
  };
}

/** Notes each grader error on its member. */
async function gradeRun(
  setting: Setting,
  grader: LazyGrader,
  { handIns }: ClassDownload,
  options: GradeOptions,
): Promise<Published> {
  const { store, run, seed } = setting;
  // A mistake in an instructor's lab is refused before anything is changed.
  if (run.lab.folder) await grader.open();
  const book = await openBook(store, run, options);
  await store.saveRun(run);
  await store.saveSeed(seed);
  const reporter = new Reporter(setting, book);

  const works = new Map(handIns.map(({ student, work }) => [student.id, work]));
  const tasks = run.members.flatMap((member) => {
    const work = works.get(member.student.id);
    return work ? [{ member, work }] : [];
  });
  let [done, reused] = [0, 0];
  options.onProgress?.(done, tasks.length);
  // Further students are read and saved meanwhile, so that no sandbox waits for the disk.
  await inParallel(tasks, 2 * grader.jobs - 1, async ({ member, work }) => {
    const update = await gradeStudent(setting, grader, member.student, work);
    if (update.kind === "reused") reused++;
    else if (update.kind === "failed")
      Object.assign(member, { error: update.error, fingerprint: update.fingerprint });
    // Drawn now, while other students' code keeps the other cores busy.
    else await reporter.report(member, update.grading);
    options.onProgress?.(++done, tasks.length);
  });
  await gradeAmended(setting, reporter.scorer, grader);
  await store.saveRun({ ...run, finished: true });
  return { ...(await reporter.publish()), reused };
}

/** Reports would be graded as students, or the copies under work/ would replace the originals. */
function refuseOverlap(path: string, out: string): void {
  if (!existsSync(path) || !existsSync(out)) return;
  const [input, output] = [realpathSync(path), realpathSync(out)];
  if (input === output || join(input, sep).startsWith(join(output, "work", sep))) {
    throw new UsageError(
      `The reports in ${out} would be mixed with the submissions in ${path}. Choose another --out.`,
    );
  }
}
