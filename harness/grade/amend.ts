import { join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import type { Grader } from "../graders/grader.ts";
import { readSubmission } from "../intake/read-submission.ts";
import type { SourceFile, Submission } from "../intake/submission.ts";
import type { Edit } from "../marks/entries.ts";
import type { Scorer } from "../marks/scorer.ts";
import type { Amendment } from "../marks/settle.ts";
import { placeOf } from "../reports/view/wording.ts";
import { linesOf } from "../similarity/listings.ts";
import { notebookCells, withCellSource } from "../source/notebook.ts";
import { digest } from "../store/digest.ts";
import { workFolder } from "../store/file-names.ts";
import type { Grading, Run } from "../store/schemas.ts";
import { packFigures, type Store } from "../store/store.ts";
import { readSavedWork } from "../store/work.ts";
import { studentNumberOf } from "./grade-student.ts";

/** Grades a copy of each piece of work in which a marker has chosen a file or mended a line. */
export async function gradeAmended(
  store: Store,
  run: Run,
  scorer: Scorer,
  grader: () => Promise<Grader>,
): Promise<void> {
  for (const member of run.members.filter(({ student }) => scorer.mayBeAmended(student.id))) {
    const grading = store.grading(member.student.id);
    const { amendment } = scorer.settle(member, grading);
    const isOtherWork = (member.fingerprint ?? grading?.fingerprint) !== grading?.fingerprint;
    if (!grading || !amendment || isOtherWork || amendedBy(grading, amendment)?.findings) continue;
    const outcome = await amendedCopy(join(store.outDir, workFolder(member.student.id)), amendment)
      .then(async (copy) => {
        const choices = { studentNumber: studentNumberOf(run, member.student), figures: true };
        const { findings, figures } = await (await grader()).examine(copy, choices);
        return { findings, figures: packFigures(figures) };
      })
      .catch((error: unknown) => ({ error: messageOf(error) }));
    await store.saveGrading({ ...grading, amended: { key: digest(amendment), ...outcome } });
  }
}

/** What came of grading the work with this very amendment, if that has been tried. */
export function amendedBy({ amended }: Grading, amendment: Amendment): Grading["amended"] {
  return amended?.key === digest(amendment) ? amended : undefined;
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
  return { ...file, text: cell === undefined ? mended : withCellSource(file.text, cell, mended) };
}
