import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join, resolve, sep } from "node:path";
import pLimit from "p-limit";
import { UsageError } from "../errors.ts";
import type { Grader } from "../graders/grader.ts";
import { openClass } from "../intake/class.ts";
import type { ClassDownload } from "../intake/student.ts";
import { loadLab } from "../lab/load.ts";
import { type BookOptions, openBook, upgrade } from "../marks/book.ts";
import { type Published, Reporter } from "../publish/reporter.ts";
import { pythonForClass } from "../sandbox/python/find-python.ts";
import { DRAWING } from "../sandbox/python/libraries.ts";
import { pythonVersions } from "../sandbox/python/versions.ts";
import { digest } from "../store/digest.ts";
import { graderVersion } from "../store/grader-version.ts";
import type { Member, Run } from "../store/schemas.ts";
import { DEFAULT_LAB, homeOf, labSourceOf, relocated } from "../store/sources.ts";
import { Store, StoreReader } from "../store/store.ts";
import { gradeAmended } from "./amend.ts";
import { type Bench, conditionsOf, gradeStudent } from "./grade-student.ts";
import { inParallel } from "./in-parallel.ts";
import { lazyGrader } from "./lazy-grader.ts";
import { passToGroupMembers, refuseOtherClass, withVanished } from "./members.ts";
import { rehearse } from "./rehearse.ts";
import { describeShard, handInsOfShard, type ShardChoice } from "./shards.ts";

export interface GradeOptions extends BookOptions {
  out: string;
  /** A built-in name or a file. By default the one that `out` was last graded with, else `model-selection`. */
  lab?: string;
  /** By default the one that `out` keeps, which is drawn on the first run. */
  seed?: string;
  /** By default one for each core. */
  jobs?: number;
  /** By default the one that `out` was last graded with, since times and groups come from it. */
  roster?: string;
  shard?: ShardChoice;
  python?: string;
  unconfined?: boolean;
  /** Grade in a copy of the output folder, and so only tell what would change. */
  dryRun?: boolean;
  onProgress?(done: number, total: number): void;
}

export interface Graded extends Published {
  /** How many submissions were unchanged, and so were not run. */
  reused: number;
  /** Where the lab and the roster were found, if the folder has moved. */
  notices: string[];
}

/** Grades what has changed in a class since the last run, and brings every report up to date. */
export async function gradeClass(path: string, options: GradeOptions): Promise<Graded> {
  if (options.shard && options.seed === undefined) {
    throw new UsageError(
      "--shard needs --seed, so that every shard sets the same paper. Pass one secret to them all.",
    );
  }
  if (options.seed === "")
    throw new UsageError("--seed is empty. Give it a value, or leave it out to draw one.");
  refuseOverlap(path, options.out);
  const { notices, ...sources } = sourcesOf(options);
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
      const run = await planRun(store, download, sources, {
        ...options,
        python: pythonForClass(path, options.python),
      });
      return { ...(await gradeInto(store, run, download, options)), notices };
    });
  } finally {
    await download.close();
  }
}

type Sources = Pick<Run, "lab" | "labSource" | "labChosen" | "roster">;

function sourcesOf({ out, lab, roster }: GradeOptions): Sources & Pick<Graded, "notices"> {
  const stored = new StoreReader(out).run();
  const { run: last, notices } = stored
    ? relocated(stored, out)
    : { run: undefined, notices: { lab: [], roster: [] } };
  if (roster === undefined && last?.roster !== undefined && !existsSync(last.roster)) {
    throw new UsageError(`${out} was graded with the roster ${last.roster}, which is gone. Give --roster.`);
  }
  const source = lab ?? last?.labSource ?? DEFAULT_LAB;
  return {
    lab: loadLab(source),
    labSource: labSourceOf(source),
    labChosen: lab !== undefined || last?.labChosen === true,
    roster: roster === undefined ? last?.roster : resolve(roster),
    notices: [...(lab === undefined ? notices.lab : []), ...(roster === undefined ? notices.roster : [])],
  };
}

async function planRun(
  store: Store,
  { handIns, layout, unattributed, beforeRoster }: ClassDownload,
  sources: Sources,
  { shard, python }: GradeOptions & { python: string },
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
    home: homeOf(store.outDir),
    python: basename(python) === python ? python : resolve(python),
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

async function gradeInto(
  store: Store,
  run: Run,
  download: ClassDownload,
  options: GradeOptions,
): Promise<Omit<Graded, "notices">> {
  const seed = options.seed ?? store.seed() ?? randomBytes(16).toString("hex");
  // A mistake in an instructor's lab is refused before anything is changed.
  const grader = lazyGrader(store, run, seed, options);
  try {
    if (run.lab.folder) await grader.open();
    return await gradeWith(grader.open, { store, run, seed }, download, options);
  } finally {
    await grader.close();
  }
}

async function gradeWith(
  grader: () => Promise<Grader>,
  { store, run, seed }: Pick<Bench, "store" | "run"> & { seed: string },
  download: ClassDownload,
  options: GradeOptions,
): Promise<Omit<Graded, "notices">> {
  const book = await openBook(store, run, options);
  await store.saveRun(run);
  await store.saveSeed(seed);
  const reporter = new Reporter(store, { run, seed }, book);
  const reused = await gradeMembers(grader, { store, run, seed, reporter }, download, options);
  await gradeAmended(store, run, reporter.scorer, grader);
  await store.saveRun({ ...run, finished: true });
  return { ...(await reporter.publish()), reused };
}

/** Notes each grader error on its member, and returns the number of submissions that were unchanged. */
async function gradeMembers(
  grader: () => Promise<Grader>,
  { store, run, seed, reporter }: Pick<Bench, "store" | "run"> & { seed: string; reporter: Reporter },
  { handIns }: ClassDownload,
  { jobs = availableParallelism(), onProgress }: GradeOptions,
): Promise<number> {
  let runtime: string | undefined;
  const sandboxes = pLimit(jobs);
  const bench: Bench = {
    store,
    run,
    conditions: conditionsOf(run, seed),
    runtime() {
      runtime ??= digest(
        pythonVersions(run.python, [...run.lab.allowedImports, ...(run.lab.program ? DRAWING : [])]),
      );
      return runtime;
    },
    examine: (submission, choices) =>
      grader().then((ready) => sandboxes(() => ready.examine(submission, choices))),
  };
  const works = new Map(handIns.map(({ student, work }) => [student.id, work]));
  const tasks = run.members.flatMap((member) => {
    const work = works.get(member.student.id);
    return work ? [{ member, work }] : [];
  });
  const count = { done: 0, reused: 0 };
  onProgress?.(0, tasks.length);
  // Further students are read and saved meanwhile, so that no sandbox waits for the disk.
  await inParallel(tasks, 2 * jobs - 1, async ({ member, work }) => {
    const update = await gradeStudent(bench, member.student, work);
    if (update.kind === "reused") count.reused++;
    else if (update.kind === "failed")
      Object.assign(member, { error: update.error, fingerprint: update.fingerprint });
    // Drawn now, while other students' code keeps the other cores busy.
    else await reporter.report(member, update.grading);
    onProgress?.(++count.done, tasks.length);
  });
  return count.reused;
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
