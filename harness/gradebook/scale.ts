import { UsageError } from "../errors.ts";
import type { MarkColumn } from "../intake/roster/roster.ts";
import { roundPoints } from "../scoring/score.ts";
import type { Line } from "./target.ts";

export interface Scaled {
  lines: Line[];
  maximum: number;
  notices: string[];
}

/** The marks out of `wanted`, or else out of the column's maximum where the roster gives one. */
export function scaleTo(column: MarkColumn, lines: Line[], wanted?: number): Scaled {
  const ours = lines[0]?.result.maxFinalScore ?? 0;
  const theirs = maximumOf(column);
  if (Number.isNaN(theirs) && wanted === undefined) {
    throw new UsageError(
      `The maximum of "${column.header}", ${column.maximum}, is not one clear number. Give it with --out-of.`,
    );
  }
  const maximum = wanted ?? (theirs || ours);
  const notices: string[] = [];
  if (maximum !== ours) notices.push(`The marks were scaled from out of ${ours} to out of ${maximum}.`);
  if (!theirs && wanted === undefined) {
    notices.push(
      `The marks are out of ${ours}. If the gradebook's column has another maximum, give --out-of.`,
    );
  }
  if (theirs && theirs !== maximum) {
    notices.push(`The gradebook's column is out of ${theirs}. Change it to ${maximum} before uploading.`);
  }
  const scaled = lines.map((line) => ({
    ...line,
    mark: line.mark && roundPoints((line.mark * maximum) / ours, 4),
  }));
  return { lines: scaled, maximum, notices };
}

/** 0 when there is none. NaN when it is unclear, as 1,000 is: one or a thousand, by the site's language. */
function maximumOf({ maximum = "" }: MarkColumn): number {
  const text = maximum.normalize("NFKC");
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return Number.NaN;
  return Number(text.replace(/[., ](?=\d{3}[.,])/g, "").replace(",", "."));
}
