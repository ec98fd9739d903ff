import { existsSync, realpathSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { UsageError } from "../errors.ts";
import type { Lab } from "../lab/lab.ts";
import type { BookOptions } from "../marks/book.ts";
import { type Published, Reporter } from "../publish/reporter.ts";
import { digest } from "../store/digest.ts";
import { readIfPresent } from "../store/disk.ts";
import { feedbackPages, workFolder } from "../store/file-names.ts";
import { classIds, type Member, type Shard } from "../store/schemas.ts";
import { relocated } from "../store/sources.ts";
import { gradingPath, type Setting, Store, StoreReader } from "../store/store.ts";
import { inParallel } from "./in-parallel.ts";
import { withVanished } from "./members.ts";
import { mergeMarks } from "./merge-marks.ts";

interface Part extends Setting<StoreReader> {
  shard: Shard;
}

/** Enough to hide the wait for the disk. */
const COPIES_AT_ONCE = 8;

/** A lab's folder may lie anywhere on each machine, and the lab is named after it unless it says otherwise. */
function anywhere(lab: Lab): object {
  return lab.folder ? { ...lab, name: "", title: "", folder: lab.folder.digest } : lab;
}

// Papers are not compared. Each follows from the lab and the seed, but machines round differently.
const MUST_AGREE: Array<{ what: string; fix: string; of(part: Part): unknown }> = [
  { what: "numbers of shards", fix: "the same N in --shard I/N", of: ({ shard }) => shard.count },
  { what: "labs", fix: "the same --lab", of: ({ run }) => anywhere(run.lab) },
  { what: "seeds", fix: "the same --seed", of: ({ seed }) => seed },
  { what: "versions of the grader", fix: "the same build of labgrade", of: ({ run }) => run.grader },
  { what: "classes", fix: "the same download and roster", of: ({ shard }) => shard.classDigest },
];

/** Joins every shard of a class into the folder that one run would have written. */
export async function mergeShards(
  folders: string[],
  out: string,
  options: BookOptions = {},
): Promise<Published> {
  const parts = folders.map(readPart).sort((a, b) => a.shard.index - b.shard.index);
  checkParts(parts, out);
  const [{ seed, run: asGraded, store: firstStore }] = parts;
  const first = { ...relocated(asGraded, firstStore.outDir).run, home: resolve(out) };
  const sources = new Map(
    parts.flatMap((part) => part.run.members.map((member) => [member.student.id, { part, member }])),
  );
  const members = [...sources.values()].map(({ member }) => member);
  return Store.using(out, async (store) => {
    // A folder from a newer labgrade is refused here, before anything in it changes.
    store.run();
    const run = { ...first, shard: undefined, members: withVanished(store, members, [...sources.keys()]) };
    const book = await mergeMarks(store, run, parts, options);
    await store.saveRun({ ...run, finished: false });
    await store.saveSeed(seed);
    if (existsSync(firstStore.paperPath())) await cp(firstStore.paperPath(), store.paperPath());
    const reporter = new Reporter({ store, run, seed }, book);
    const pageOf = feedbackPages(classIds(run));
    await inParallel([...sources.values()], COPIES_AT_ONCE, ({ part, member }) =>
      copyStudent(part.store, store, member, pageOf(member.student.id)),
    );
    await store.saveRun(run);
    return reporter.publish();
  });
}

function readPart(folder: string): Part {
  const store = new StoreReader(folder);
  const { run, seed } = store.finishedRun();
  if (!run.shard) throw new UsageError(`${folder} is not a shard: it was graded without --shard.`);
  return { store, run, seed, shard: run.shard };
}

function checkParts(parts: Part[], out: string): void {
  const [first] = parts;
  for (const [position, part] of parts.entries()) {
    const folder = part.store.outDir;
    const difference = MUST_AGREE.find(({ of }) => digest(of(part)) !== digest(of(first)));
    if (difference) {
      throw new UsageError(
        `${first.store.outDir} and ${folder} were graded with different ${difference.what}. Grade every shard with ${difference.fix}.`,
      );
    }
    const previous = parts[position - 1];
    if (previous?.shard.index === part.shard.index) {
      throw new UsageError(
        `${previous.store.outDir} and ${folder} are both shard ${label(part.shard)}. Give each shard once.`,
      );
    }
    if (existsSync(out) && realpathSync(out) === realpathSync(folder)) {
      throw new UsageError(`${out} is one of the shards. Choose another --out.`);
    }
    checkStudents(part);
  }
  const { count } = first.shard;
  const given = new Set(parts.map(({ shard }) => shard.index));
  const absent = Array.from({ length: count }, (_, position) => position + 1).filter(
    (index) => !given.has(index),
  );
  if (absent.length > 0) {
    const labels = absent.map((index) => label({ index, count })).join(", ");
    throw new UsageError(
      `The shards are incomplete. Missing: ${labels}. Give merge the folders of all ${count}.`,
    );
  }
}

function checkStudents({ store, run }: Part): void {
  const lost = run.members.find(
    ({ student, work, error }) => work === "present" && error === undefined && !store.grading(student.id),
  );
  if (lost) {
    throw new UsageError(
      `${store.outDir} is incomplete: ${gradingPath(lost.student.id)} is damaged or gone. Grade that shard again.`,
    );
  }
}

function label({ index, count }: Pick<Shard, "index" | "count">): string {
  return `${index}/${count}`;
}

async function copyStudent(
  from: StoreReader,
  to: Store,
  { student, work, error }: Member,
  page: string,
): Promise<void> {
  // What the shard could not grade must not replace a mark from an earlier merge.
  const isFresh = work === "present" && error === undefined;
  if (work === "missing" || (!isFresh && to.grading(student.id))) return;
  const folder = workFolder(student.id);
  await rm(join(to.outDir, folder), { recursive: true, force: true });
  if (existsSync(join(from.outDir, folder))) {
    await cp(join(from.outDir, folder), join(to.outDir, folder), { recursive: true });
  }
  // A page that is still current need not be drawn again.
  for (const file of [gradingPath(student.id), page]) {
    const bytes = readIfPresent(join(from.outDir, file));
    if (bytes) await to.write(file, bytes);
  }
}
