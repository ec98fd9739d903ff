import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import Type, { type Static } from "typebox";
import { GraderError } from "../errors.ts";
import { AGES_FILE, formatAges } from "../intake/ages.ts";
import type { Attachment } from "../intake/student.ts";
import type { SourceFile, Submission } from "../intake/submission.ts";
import type { Figure } from "../paper/figure.ts";
import { renderCodePage } from "../reports/class/code-page.ts";
import { validatorFor } from "../schema.ts";
import { SKETCH_VERSION, sketchOf } from "../similarity/fingerprints.ts";
import { keptSources, readAttachments } from "./kept-files.ts";

// No source file has these endings, so a replay passes them over.
export const CODE_PAGE = "labgrade-code.html";
const INDEX = "labgrade-work.index";

const SavedWorkSchema = Type.Object({
  sources: Type.Array(Type.String()),
  attachments: Type.Array(Type.Object({ name: Type.String(), fileName: Type.String() })),
  sketchVersion: Type.Integer(),
  sketch: Type.Object({ language: Type.Enum(["javascript", "python"]), hashes: Type.Array(Type.Integer()) }),
});

export type SavedWork = Static<typeof SavedWorkSchema>;

/** Keeps a student's code and written reports in `outDir/workDir`, in place of any earlier copy. */
export async function saveWork(
  outDir: string,
  workDir: string,
  { submission, attachments }: { submission: Submission; attachments: Attachment[] },
  figures: Figure[] = [],
): Promise<void> {
  const folder = resolve(outDir, workDir);
  if (!folder.startsWith(join(resolve(outDir), sep))) {
    throw new GraderError(`The work folder "${workDir}" is not inside ${outDir}.`);
  }
  const kept = await readAttachments(attachments);
  const sources = keptSources(submission.files, [
    CODE_PAGE,
    INDEX,
    AGES_FILE,
    ...kept.map(({ fileName }) => fileName),
  ]);
  const saved: SavedWork = {
    sources: sources.map(({ path }) => path),
    attachments: kept.map(({ name, fileName }) => ({ name, fileName })),
    sketchVersion: SKETCH_VERSION,
    sketch: sketchOf(sources),
  };
  const page = renderCodePage({
    folderName: basename(folder),
    sources,
    attachments: kept,
    handedIn: attachments.map(({ path }) => path),
    refusal: submission.refusal,
    figures,
  });

  // For files this small, the thread pool would cost more than the writing.
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { path, text } of sources) {
    if (path.includes("/")) mkdirSync(join(folder, dirname(path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  for (const { fileName, bytes } of kept) writeFileSync(join(folder, fileName), bytes);
  const ages = formatAges(sources);
  if (ages) writeFileSync(join(folder, AGES_FILE), ages);
  writeFileSync(join(folder, CODE_PAGE), page);
  // Last, so that an interrupted copy is not taken for a whole one.
  writeFileSync(join(folder, INDEX), JSON.stringify(saved));
}

/** Undefined when the copy is gone or damaged, which must not cost the class its page. */
export function readSavedWork(folder: string): SavedWork | undefined {
  try {
    const saved: unknown = JSON.parse(readFileSync(join(folder, INDEX), "utf8"));
    if (!validatorFor(SavedWorkSchema)(saved)) return undefined;
    if (saved.sketchVersion === SKETCH_VERSION) return saved;
    return { ...saved, sketchVersion: SKETCH_VERSION, sketch: sketchOf(readSources(folder, saved.sources)) };
  } catch {
    return undefined;
  }
}

/** Those of the kept sources that are still there. */
export function readSources(folder: string, paths: string[]): SourceFile[] {
  return paths.flatMap((path) => {
    try {
      return [{ path, text: readFileSync(join(folder, path), "utf8") }];
    } catch {
      return [];
    }
  });
}
