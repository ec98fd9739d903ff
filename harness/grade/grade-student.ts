import { join } from "node:path";
import { messageOf } from "../errors.ts";
import type { Student } from "../intake/student.ts";
import type { Work } from "../intake/work.ts";
import { contentOf } from "../lab/lab.ts";
import type { Figure } from "../paper/figure.ts";
import { contentDigest, digest } from "../store/digest.ts";
import { isDiskFull } from "../store/disk.ts";
import { workFolder } from "../store/file-names.ts";
import type { Grading } from "../store/schemas.ts";
import { packFigures, type Setting, type Store, unpackFigures } from "../store/store.ts";
import { readSavedWork, saveWork } from "../store/work.ts";
import type { LazyGrader } from "./lazy-grader.ts";

export type Update =
  | { kind: "reused" }
  | { kind: "graded"; grading: Grading }
  /** Any earlier grading is still in the store. */
  | { kind: "failed"; error: string; fingerprint: string };

/** Brings one student's stored grading up to date. Only a fault of the output folder is thrown. */
export async function gradeStudent(
  setting: Setting,
  grader: LazyGrader,
  student: Student,
  work: Work,
): Promise<Update> {
  const { store } = setting;
  const earlier = store.grading(student.id);
  const grading = await currentGrading(setting, grader, student, work, earlier).catch((error: unknown) => {
    if (isDiskFull(error)) throw error;
    return messageOf(error);
  });
  if (typeof grading === "string") {
    // The TA may have to mark this one by eye.
    if (!earlier) await keepWork(store, student, () => work.open());
    return {
      kind: "failed",
      error: grading,
      fingerprint: await work.fingerprint().catch(() => "unreadable"),
    };
  }
  const isNew = grading.findings !== earlier?.findings;
  if (isNew || digest([student, grading.flags]) !== digest([earlier?.student, earlier?.flags]))
    await store.saveGrading(grading);
  return isNew ? { kind: "graded", grading } : { kind: "reused" };
}

async function currentGrading(
  { store, run, seed }: Setting,
  grader: LazyGrader,
  student: Student,
  work: Work,
  earlier?: Grading,
): Promise<Grading> {
  // All that a verdict depends on besides the work. Points, dates and the order of checks change none.
  const conditions = digest([...contentOf(run.lab), seed, run.grader]);
  const fingerprint = await work.fingerprint();
  const isSame = earlier?.fingerprint === fingerprint && earlier.conditions === conditions;
  if (isSame && earlier.runtime === grader.runtimeOf(earlier.findings)) {
    const isCopied = readSavedWork(join(store.outDir, workFolder(student.id))) !== undefined;
    const flags = isCopied
      ? []
      : await keepWork(store, student, () => work.open(), unpackFigures(earlier.figures));
    return { ...earlier, student, flags };
  }
  const opened = await work.open();
  const { findings, figures } = await grader.examine(student, opened.submission);
  const flags = await keepWork(store, student, async () => opened, figures);
  const basis = {
    fingerprint,
    conditions,
    content: contentDigest(run.lab),
    runtime: grader.runtimeOf(findings),
  };
  return { student, ...basis, findings, figures: packFigures(figures), flags };
}

/** Returns flags for the TA: work that cannot be copied still has its mark. */
async function keepWork(
  store: Store,
  { id }: Student,
  open: Work["open"],
  figures?: Figure[],
): Promise<string[]> {
  try {
    await saveWork(store.outDir, workFolder(id), await open(), figures);
    return [];
  } catch (error) {
    if (isDiskFull(error)) throw error;
    return [`No copy of the work could be kept, so it was not compared with others: ${messageOf(error)}`];
  }
}
