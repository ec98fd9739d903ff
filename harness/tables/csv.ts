import { decode } from "iconv-lite";
import { chardet } from "jschardet";
import Papa from "papaparse";
import { UsageError } from "../errors.ts";
import { markedEncoding } from "../intake/text.ts";

const DELIMITERS = [",", ";", "\t", "|"] as const;
const ENCODINGS = [
  "utf-8",
  "utf-8-sig",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "cp1252",
  "cp1251",
  "gb18030",
  "cp932",
  "cp949",
];
const PREVIEW_ROWS = 50;

/**
 * The rows of a spreadsheet saved as text, with cells trimmed and empty rows left out.
 * Title rows stay, since only the caller knows its header.
 */
export function parseTable(bytes: Uint8Array, { keepEmptyRows = false } = {}): string[][] {
  if (/^(504b0304|d0cf11e0)/.test(Buffer.from(bytes.subarray(0, 4)).toString("hex"))) {
    throw new UsageError("This is a workbook, not a CSV file. Save it as CSV and try again.");
  }
  const text = decodeTable(bytes)
    .replace(/\r\n?/g, "\n")
    .replace(/^"?sep=.*\n/i, "");
  const delimiter = delimiterOf(text);
  const { data, errors } = Papa.parse<string[]>(closeUpQuotes(text, delimiter), { delimiter, newline: "\n" });
  const [error] = errors;
  if (error) {
    throw new UsageError(`Row ${(error.row ?? 0) + 1} has a quotation mark that is not closed properly.`);
  }
  return data
    .map((row) => row.map((cell) => cell.trim()))
    .filter((row) => keepEmptyRows || row.some(Boolean));
}

/** Spreadsheets save in their own country's encoding, and do not say which. */
function decodeTable(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { maxBytes: bytes.length || 1, includeEncodings: ENCODINGS });
  return decode(bytes, markedEncoding(bytes) ?? encoding?.replace(/-sig$/i, "") ?? "utf8");
}

/** People type a space after a delimiter, which would make an opening quote part of the cell. */
function closeUpQuotes(text: string, delimiter: string): string {
  const quotedCell = new RegExp(`(?<=^|[${delimiter}]) *("[^"]*(?:""[^"]*)*") *(?=$|[${delimiter}])`, "gm");
  return text.replace(quotedCell, "$1");
}

/** The one that splits most rows alike. Papa's own guess is misled by title rows and decimal commas. */
export function delimiterOf(text: string): string {
  const fits = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: PREVIEW_ROWS, skipEmptyLines: true });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    return { delimiter, fit: widths.length + alike, width: Math.max(0, ...widths) };
  });
  return fits.sort((a, b) => b.fit - a.fit || b.width - a.width)[0].delimiter;
}

/** Text that must reach the file unaltered, such as an id that another system will look up. */
export interface Verbatim {
  verbatim: string;
}

export type Cell = string | number | null | undefined | Verbatim;

/** Strings that a spreadsheet would run as formulas get a leading apostrophe. Nothing else changes. */
export function formatCsv(rows: Cell[][], { quoteAll = false } = {}): string {
  // A spreadsheet set to another delimiter would start a new cell at an unquoted one.
  const quotes = (value: unknown): boolean => quoteAll || /^'|[;\t]/.test(String(value));
  const cells = rows.map((row) => row.map(cellText));
  return `${Papa.unparse(cells, { quotes })}\r\n`;
}

function cellText(cell: Cell): string {
  if (typeof cell === "string") return /^([\t\r\n]|\s*[=+\-@＝＋－＠])/.test(cell) ? `'${cell}` : cell;
  return typeof cell === "number" ? String(cell) : (cell?.verbatim ?? "");
}
