import { join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { readSubmission } from "../intake/read-submission.ts";
import type { SourceFile, Submission } from "../intake/submission.ts";
import { type Edit, FILE, MEND } from "../marks/entries.ts";
import { amendedBy, type Scorer } from "../marks/scorer.ts";
import type { Amendment } from "../marks/settle.ts";
import { placeOf } from "../reports/view/wording.ts";
import { linesOf } from "../similarity/listings.ts";
import { notebookCells, withCells } from "../source/notebook.ts";
import { digest } from "../store/digest.ts";
import { workFolder } from "../store/file-names.ts";
import { packFigures, type Setting } from "../store/store.ts";
import { readSavedWork } from "../store/work.ts";
import type { LazyGrader } from "./lazy-grader.ts";

/** Grades a copy of each piece of work in which a marker has chosen a file or mended a line. */
export async function gradeAmended(
  { store, run }: Setting,
  scorer: Scorer,
  grader: LazyGrader,
): Promise<void> {
  for (const member of run.members) {
    if (!scorer.recordOf(member.student.id).entries.some(({ set }) => set === FILE || set === MEND)) continue;
    const grading = store.grading(member.student.id);
    const { amendment } = scorer.settle(member, grading);
    const isOtherWork = (member.fingerprint ?? grading?.fingerprint) !== grading?.fingerprint;
    if (!grading || !amendment || isOtherWork || amendedBy(grading, amendment)?.findings) continue;
    const outcome = await amendedCopy(join(store.outDir, workFolder(member.student.id)), amendment)
      .then(async (copy) => {
        const { findings, figures } = await grader.examine(member.student, copy);
        return { findings, figures: packFigures(figures) };
      })
      .catch((error: unknown) => ({ error: messageOf(error) }));
    await store.saveGrading({ ...grading, amended: { key: digest(amendment), ...outcome } });
  }
}

async function amendedCopy(folder: string, { entry, edits }: Amendment): Promise<Submission> {
  const kept = readSavedWork(folder)?.sources ?? [];
  const files = (await readSubmission(folder)).files.filter(({ path }) => kept.includes(path));
  const absent = [entry, ...edits.map(({ file }) => file)].find(
    (name) => name !== undefined && !files.some(({ path }) => path === name),
  );
  if (absent !== undefined) throw new UsageError(`${absent} is not among the student's files.`);
  // From the bottom up, since an edit may add lines.
  const inOrder = edits.toSorted((a, b) => b.line - a.line);
  return { entry, files: files.map((file) => inOrder.reduce(edited, file)) };
}

function edited(file: SourceFile, edit: Edit): SourceFile {
  if (edit.file !== file.path) return file;
  const { cell, line, was, now } = edit;
  const text =
    cell === undefined ? file.text : notebookCells(file.text).find((one) => one.cell === cell)?.source;
  const lines = linesOf(text ?? "");
  if (text === undefined || lines[line - 1]?.trim() !== was.trim())
    throw new UsageError(`${placeOf(edit)} does not read "${was.trim()}".`);
  const mended = lines.with(line - 1, now).join("\n");
  return { ...file, text: cell === undefined ? mended : withCells(file.text, [{ cell, source: mended }]) };
}
