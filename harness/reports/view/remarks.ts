import type { Result } from "../../scoring/result.ts";
import { clipped, outOf, placeOf, type Wording } from "./wording.ts";

/** Something that a marker has to say, under a heading of its own. */
export interface RemarkView {
  heading?: string;
  /** The student's line, or that line and its mending. */
  code?: string;
  lines: string[];
}

const MAX_LENGTH = 20_000;

const whole = (text: string): string => clipped(text, MAX_LENGTH);

export function remarksOf({ manual, remarks = [], mended }: Result, { name, theirs }: Wording): RemarkView[] {
  const marked = manual.flatMap(({ title, points, maxPoints, items }) => {
    if (!items || points === null) return [];
    const lines = items.map((item) =>
      whole(item.points ? `${item.comment} (${signed(item.points)})` : item.comment),
    );
    return { heading: `${theirs(title)}: ${outOf(points, maxPoints)}`, lines };
  });
  const said = remarks.map(({ text, about, points, maxPoints, location, code }): RemarkView => {
    const isTitle = about === "Final mark" || manual.some(({ title }) => title === about);
    const subject = location ? theirs(placeOf(location)) : about && (isTitle ? theirs(about) : name(about));
    const given = points === undefined || maxPoints === undefined ? "" : `: ${outOf(points, maxPoints)}`;
    return { heading: subject && subject + given, code: code && theirs(code), lines: [whole(text)] };
  });
  return [...(mended ? [mendingOf(mended)] : []), ...marked, ...said];
}

function mendingOf({ edits, deduction, reason }: NonNullable<Result["mended"]>): RemarkView {
  const changes = edits.map(
    (edit) => `${placeOf(edit)}\n- ${edit.was}\n+ ${edit.now.replaceAll("\n", "\n+ ")}`,
  );
  return {
    heading: `A copy of your code was mended and graded${deduction ? ` (${signed(-deduction)})` : ""}`,
    code: whole(changes.join("\n\n")),
    lines: reason ? [whole(reason)] : [],
  };
}

function signed(points: number): string {
  return `${points < 0 ? "−" : "+"}${Math.abs(points)}`;
}
