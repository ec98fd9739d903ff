import readSheets from "read-excel-file/node";
import { messageOf, UsageError } from "../../errors.ts";

/** Each sheet of an .xlsx file, as `parseTable` would give it had it been saved as CSV. */
export async function readWorkbook(bytes: Buffer): Promise<Array<{ name: string; table: string[][] }>> {
  const sheets = await readSheets(bytes).catch((error: unknown) => {
    throw new UsageError(`It cannot be read as .xlsx (${messageOf(error)}). Save it as .xlsx or CSV.`);
  });
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    table: data.map((row) => row.map(textOf)).filter((row) => row.some(Boolean)),
  }));
}

function textOf(cell: unknown): string {
  // A spreadsheet keeps 15 digits, so a longer id is shown as rounded, as it is in a CSV file.
  if (typeof cell === "number" && Math.abs(cell) >= 1e15) return cell.toExponential(5);
  if (!(cell instanceof Date)) return String(cell ?? "").trim();
  // A spreadsheet's times have no zone, and are kept as fractions of a day.
  const time = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 19);
  return time.replace(/T00:00:00$/, "");
}
