import type { SourceFile } from "../../intake/submission.ts";
import { decodeText } from "../../intake/text.ts";
import type { Figure } from "../../paper/figure.ts";
import { linesOf, listingsOf, titleOf } from "../../similarity/listings.ts";
import { isNotebook } from "../../source/language.ts";
import { notebookTextCells } from "../../source/notebook.ts";
import { isWrittenReport, type KeptAttachment } from "../../store/kept-files.ts";
import { picturesAmong } from "../chart/picture.ts";
import { visibleText } from "../escape.ts";
import { type InlineAsset, inlineAsset } from "../inline-asset.ts";
import { renderTemplate } from "../templates.ts";
import { hrefOf } from "./entry.ts";

interface CodePage {
  folderName: string;
  sources: SourceFile[];
  /** The attachments that were kept. */
  attachments: KeptAttachment[];
  /** The names of all attachments. */
  handedIn: string[];
  refusal?: string;
  figures: Figure[];
}

const PLAIN_REPORT_BYTES = 100_000;

let style: InlineAsset | undefined;

/** One student's code as a page. A browser would download the files themselves, or run them. */
export function renderCodePage({
  folderName,
  sources,
  attachments,
  handedIn,
  refusal,
  figures,
}: CodePage): string {
  const kept = new Set(attachments.map(({ name }) => name));
  style ??= inlineAsset("theme.css", "class/base.css", "class/code.css", "feedback/picture.css");
  const pictures = picturesAmong(figures).map((picture) =>
    renderTemplate("feedback/picture.html.hbs", picture),
  );
  const pdf = attachments.find(({ fileName }) => isWrittenReport(fileName) && /\.pdf$/i.test(fileName));
  const page = renderTemplate("class/code.html.hbs", {
    style,
    folderName,
    refusal,
    pictures,
    report: pictures.length > 0 && pdf && { name: pdf.name, href: hrefOf(pdf.fileName) },
    attachments: attachments.map(({ name, fileName }) => ({ name, href: hrefOf(fileName) })),
    notKept: handedIn.filter((name) => !kept.has(name)),
    sections: [
      ...(pictures.length > 0 ? attachments.flatMap(plainReport) : []),
      ...sources.flatMap(sectionsOf),
    ],
  });
  return visibleText(page);
}

function plainReport({ name, bytes }: KeptAttachment): Array<{ title: string; text: string }> {
  const isPlain =
    isWrittenReport(name) && /\.(md|markdown|txt)$/i.test(name) && bytes.length <= PLAIN_REPORT_BYTES;
  return isPlain ? [{ title: name, text: decodeText(bytes) }] : [];
}

/** A notebook's text cells stay among its code, as they are often the written report. */
function sectionsOf(file: SourceFile): Array<{ title: string; text: string; numbers?: string }> {
  const code = listingsOf([file]).map((listing) => {
    const text = listing.text.trimEnd();
    const numbers = linesOf(text).map((_, index) => index + 1);
    return { cell: listing.cell, title: titleOf(listing), text, numbers: numbers.join("\n") };
  });
  const prose = (isNotebook(file.path) ? notebookTextCells(file.text) : []).map(({ cell, source }) => ({
    cell,
    title: titleOf({ file: file.path, cell }),
    text: source,
  }));
  return [...code, ...prose].filter(({ text }) => text !== "").sort((a, b) => (a.cell ?? 0) - (b.cell ?? 0));
}
