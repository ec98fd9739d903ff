import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { UsageError } from "../errors.ts";
import type { SourceFile } from "../intake/submission.ts";
import { stepNames } from "../lab/lab.ts";
import { listingsOf } from "../similarity/listings.ts";
import { isNotebook } from "../source/language.ts";
import { notebookTextCells } from "../source/notebook.ts";
import { workFolder } from "../store/file-names.ts";
import { isWrittenReport } from "../store/kept-files.ts";
import { readSavedWork, readSources, type SavedWork } from "../store/work.ts";
import { actionsOf, rowOf } from "./class-view.ts";
import type { Desk, Seat } from "./desk.ts";
import { stepField, waysOf } from "./groups.ts";
import type { Document, StudentView } from "./views.ts";

const KINDS: Array<[Document["kind"], RegExp]> = [
  ["pdf", /^\.pdf$/],
  ["markdown", /^\.(md|markdown|rmd|qmd)$/],
  ["html", /^\.x?html?$/],
  ["text", /^\.(txt|rst|tex)$/],
  ["svg", /^\.svg$/],
  ["picture", /^\.(png|jpe?g|gif|webp)$/],
];

export function studentView(desk: Desk, id: string): StudentView {
  const seat = desk.seat(id);
  const { result, dossier, settled, member } = seat;
  const { folder, saved } = keptWork(desk, seat);
  const sources = readSources(folder, saved?.sources ?? []);
  const team = desk.teamOf(seat);
  const isGraded = (file: string): number => Number(result.entry?.split(", ").includes(file) ?? false);
  const entries = [...settled.claims].map(([field, claims]) => [
    field,
    claims.map(({ entry, decision, items }) => ({
      ...entry,
      value: decision.value,
      items: items.map((item) => item.id),
      work: decision.work,
      outOf: decision.outOf,
    })),
  ]);
  return {
    row: rowOf(seat),
    result,
    work: dossier.work,
    holds: dossier.holds ?? [],
    entries: Object.fromEntries(entries),
    disputed: settled.disputes.map(({ field }) => field),
    seen: [seat, ...team].flatMap((one) =>
      [...one.settled.claims.values()].flat().map(({ entry }) => entry.id),
    ),
    steps: stepNames(desk.run.lab).map((name) => ({
      name,
      field: stepField(desk, name),
      group: waysOf(seat).get(name),
    })),
    submittedAt: settled.marks.submitted ?? member.student.submittedAt,
    team: team.map((other) => other.result.id),
    documents: documentsOf(saved?.attachments ?? [], sources),
    listings: listingsOf(sources).sort((a, b) => isGraded(b.file) - isGraded(a.file)),
    figures: seat.figures,
    history: actionsOf(
      desk,
      ({ student }) => student !== undefined && [id, member.student.rosterId].includes(student),
    ),
  };
}

function keptWork({ outDir }: Desk, { member }: Seat): { folder: string; saved?: SavedWork } {
  const folder = join(outDir, workFolder(member.student.id));
  return { folder, saved: member.work === "missing" ? undefined : readSavedWork(folder) };
}

/** Written reports, then notebooks' text, then pictures. */
function documentsOf(attachments: SavedWork["attachments"], sources: SourceFile[]): Document[] {
  const files = attachments.map(({ name }, position): Document => {
    const [kind = "other"] = KINDS.find(([, ending]) => ending.test(extname(name).toLowerCase())) ?? [];
    return { name, kind, position, isReport: isWrittenReport(name) };
  });
  const notebooks = sources.flatMap(({ path, text }): Document[] => {
    const prose = (isNotebook(path) ? notebookTextCells(text) : []).map(({ source }) => source).join("\n\n");
    return prose.trim() ? [{ name: path, kind: "markdown", text: prose, isReport: true }] : [];
  });
  const rank = ({ isReport, kind }: Document): number => (isReport ? Number(kind !== "pdf") : 2);
  return [...files, ...notebooks].sort((a, b) => rank(a) - rank(b));
}

export function readAttachment(desk: Desk, id: string, position: number): { name: string; bytes: Buffer } {
  const { folder, saved } = keptWork(desk, desk.seat(id));
  const name = saved?.attachments[position]?.fileName;
  if (name === undefined) throw new UsageError("No such file was kept.");
  return { name, bytes: readFileSync(join(folder, name)) };
}
