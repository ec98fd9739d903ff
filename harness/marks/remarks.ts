import type { Result } from "../scoring/result.ts";
import { FILE, MEND, NOTE } from "./entries.ts";
import type { Settled } from "./settle.ts";

type Remark = NonNullable<Result["remarks"]>[number];

/** The result with what the markers have to tell the student: rubric items, reasons and notes. */
export function withRemarks(result: Result, { counting, context: { columns, work } }: Settled): Result {
  const headerOf = (id: string): string | undefined => columns.find(({ mark }) => mark === id)?.header;
  const manual = result.manual.map((mark) => {
    const items = counting.find(({ decision }) => decision.column === headerOf(mark.id))?.items ?? [];
    return items.length > 0
      ? { ...mark, items: items.map(({ points, comment }) => ({ points, comment })) }
      : mark;
  });
  const remarks = counting.flatMap(({ entry, decision }): Remark[] => {
    const { reason, step, file, cell, line, code } = entry;
    const { column, value } = decision;
    if (column === NOTE || column === FILE) {
      if (decision.work !== work) return [];
      if (column === FILE) return [{ text: `${value} is the file that was graded. ${reason ?? ""}`.trim() }];
      const location = file !== undefined && line !== undefined ? { file, cell, line } : undefined;
      return [{ text: String(value), about: step, location, code }];
    }
    if (!reason || column === MEND || column === "confirm") return [];
    const outOf = columns.find(({ header }) => header === column)?.outOf;
    const title = result.manual.find(({ id }) => headerOf(id) === column)?.title;
    const about = column === "override" ? "Final mark" : (title ?? column);
    return [{ text: reason, about, ...(outOf !== undefined && { points: Number(value), maxPoints: outOf }) }];
  });
  return { ...result, manual, ...(remarks.length > 0 && { remarks }) };
}
