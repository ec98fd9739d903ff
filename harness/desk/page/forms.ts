import { type Edit, FILE, type Line, MEND, NOTE, START } from "../../marks/entries.ts";
import type { RubricItem } from "../../marks/rubric.ts";
import type { MarkView } from "../views.ts";
import { decide, entriesOf, entryOf, maximumOf, present } from "./decide.ts";
import type { Field, Form } from "./form.tsx";
import { save } from "./session.ts";
import { form, klass, marker, masked, pulse, shown } from "./state.ts";

const SEEN = "The student sees this.";

export type Place = Pick<Edit, "file" | "cell" | "line">;

const clearing = (field: string, label = "Clear"): Form["other"] =>
  entriesOf(field).length > 0
    ? { label, act: () => decide(field, { value: null }, { isFinal: true }) }
    : undefined;

export function askMarker(): void {
  form.value = {
    title: "Who is marking?",
    isNeeded: !marker.value,
    fields: () => [
      {
        name: "name",
        label: "Your name",
        value: marker.value || pulse.value?.marker.name,
        isRequired: true,
        hint: "It is kept with each of your entries. Students do not see it.",
      },
    ],
    button: "Start",
    submit({ name }) {
      if (name.trim() === "" || name.length > 60) throw new Error("Give a name of up to 60 letters.");
      marker.value = name.trim();
    },
  };
}

/** For a check, a step, a manual mark or the override. */
export function askPoints(field: string, title: string, { needsReason = false, now = "" } = {}): void {
  form.value = {
    title,
    fields: () => [
      {
        name: "points",
        label: `Points out of ${maximumOf(field)}`,
        value: entryOf(field)?.value ?? now,
        isRequired: true,
      },
      {
        name: "reason",
        label: needsReason ? "Reason" : "Comment",
        kind: "lines",
        value: entryOf(field)?.reason,
        isRequired: needsReason,
        hint: SEEN,
      },
    ],
    submit({ points, reason }) {
      const items = entryOf(field)?.items ?? [];
      const change = {
        value: points,
        ...(items.length > 0 && { items }),
        reason: reason.trim() || undefined,
      };
      return decide(field, { ...change, outOf: maximumOf(field) }, { isFinal: true });
    },
    other: clearing(field),
  };
}

function askValue(field: string, title: string, asked: Omit<Field, "name">): void {
  const value = (): string =>
    entriesOf(field)
      .map((entry) => entry.value)
      .slice(field === "comment" ? 0 : -1)
      .join("\n\n");
  form.value = {
    title,
    fields: () => [{ ...asked, name: "value", value: value() }],
    submit: (values) => decide(field, { value: values.value.trim() || null }, { isFinal: true }),
    other: clearing(field),
  };
}

const zone = (): string => (klass.value?.timeZone ? `, in ${klass.value.timeZone}` : "");

export const askComment = (): void =>
  askValue("comment", "Comment on the whole work", { label: "Comment", kind: "lines", hint: SEEN });
export const askTime = (): void =>
  askValue("submitted", "Give the time", {
    label: "Handed in at",
    hint: `Such as 2027-01-30 09:15${zone()}.`,
  });
export const askExtension = (): void =>
  askValue("extension", "Give an extension", {
    label: "New due date, or a length",
    hint: `Such as 3 days, or 2027-02-05 23:30${zone()}.`,
  });
export const askOverride = (): void =>
  askPoints("override", "Set the final mark, in place of everything else");

export const codeFiles = (): string[] => [...new Set(present().listings.map(({ file }) => file))];

export function askFile(): void {
  const options = codeFiles().map((file) => ({ value: file, label: masked(file) }));
  form.value = {
    title: "Pick the file to grade",
    fields: () => [{ name: "file", label: "File", options, value: entryOf(FILE)?.value }],
    button: "Grade this file",
    submit: ({ file }) => decide(FILE, { value: file }, { isFinal: true }),
    other: clearing(FILE),
  };
}

/** With no sign, it goes the way that the rubric counts. */
function itemPoints(text: string, countsDown: boolean): number {
  const compact = text.replace(/\s/g, "").replace(",", ".").replace("−", "-");
  const points = Number(compact || Number.NaN);
  if (!Number.isFinite(points)) throw new Error(`"${text}" is not a number of points.`);
  return countsDown && !/^[+-]/.test(compact) ? -points || 0 : points;
}

export function askItem(mark: MarkView, item?: RubricItem): void {
  const countsDown = mark.start.points > 0;
  const uses = (item && mark.uses[item.id]) ?? 0;
  const seen = item?.versions.map(({ id }) => id) ?? [];
  const pointsNow = item && (countsDown && item.points > 0 ? `+${item.points}` : item.points);
  const hint = countsDown
    ? `2 or -2 takes two off ${shown(mark.start.points)}. +2 adds two.`
    : "2 adds two. -2 takes two off.";
  form.value = {
    title: item ? "Edit the item" : `New item for ${mark.title}`,
    body: item && `${uses} ${uses === 1 ? "student has" : "students have"} it. A change reaches them all.`,
    fields: () => [
      {
        name: "comment",
        label: "Comment",
        kind: "lines",
        value: item?.comment,
        isRequired: true,
        hint: SEEN,
      },
      { name: "points", label: "Points", value: pointsNow, isRequired: true, hint },
    ],
    button: item ? "Save" : "Add and apply",
    submit({ comment, points }) {
      const id = item?.id ?? newItemId(comment);
      const line: Line = {
        set: mark.id,
        item: id,
        value: itemPoints(points, countsDown),
        reason: comment.trim(),
      };
      if (item) return save([line], seen);
      const { items = [], reason } = entryOf(mark.field) ?? {};
      return decide(mark.field, { items: [...items, id], reason, outOf: mark.outOf }, { also: [line] });
    },
    other: item && {
      label: "Remove from everyone",
      act: () => save([{ set: mark.id, item: item.id, value: null }], seen),
    },
  };
}

/** Readable in the marker's file, and not one that a marker elsewhere could also make. */
function newItemId(comment: string): string {
  const words = comment.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.slice(0, 3), crypto.randomUUID().slice(0, 4)].join("-");
}

export function askStart({ id, title, outOf, start }: MarkView): void {
  const options = [
    { value: String(outOf), label: `Down from ${outOf}` },
    { value: "0", label: "Up from 0" },
  ];
  form.value = {
    title: `How the items of ${title} count`,
    body: "This changes the mark of everyone who has an item.",
    fields: () => [{ name: "start", label: "Count", options, value: start.points }],
    submit: (values) =>
      save(
        [{ set: id, item: START, value: Number(values.start) }],
        start.versions.map((one) => one.id),
      ),
  };
}

export const isAt =
  (place: Place) =>
  (other: Partial<Place>): boolean =>
    other.file === place.file && other.cell === place.cell && other.line === place.line;

export function askNote(place: Place, code: string): void {
  const notes = entriesOf(NOTE).filter(isAt(place));
  const write = (value: string | null): Promise<void> => decide(NOTE, { ...place, code, value });
  form.value = {
    title: `Comment on line ${place.line}`,
    fields: () => [
      {
        name: "text",
        label: "Comment",
        kind: "lines",
        value: notes.map(({ value }) => value).join("\n"),
        hint: SEEN,
      },
    ],
    submit: ({ text }) => write(text.trim() || null),
    other: notes.length > 0 ? { label: "Delete", act: () => write(null) } : undefined,
  };
}

export function askMend(place: Place, was: string): void {
  const mend = entriesOf(MEND).find(({ work }) => work === present().work);
  const edit = mend?.edits?.find(isAt(place));
  const others = mend?.edits?.filter((one) => one !== edit) ?? [];
  const write = (edits: Edit[], value: Line["value"], reason?: string): Promise<void> =>
    decide(MEND, edits.length > 0 ? { edits, value, reason } : { value: null }, { isFinal: true });
  form.value = {
    title: `Mend line ${place.line} and regrade`,
    body: "A copy is graded. The original is kept, and the student sees the change.",
    fields: () => [
      { name: "now", label: "The line should read", kind: "code", value: edit?.now ?? was },
      {
        name: "deduction",
        label: others.length > 0 ? "Deduction, for all mended lines together" : "Deduction",
        value: mend?.value ?? 0,
        isRequired: true,
      },
      { name: "reason", label: "Reason", kind: "lines", value: mend?.reason, hint: SEEN },
    ],
    button: "Regrade",
    submit({ now, deduction, reason }) {
      if (now === was) throw new Error("The line is unchanged.");
      return write(
        [...others, { ...place, was, now: now.replaceAll("\r\n", "\n") }],
        deduction,
        reason.trim() || undefined,
      );
    },
    other: edit && { label: "Put the line back", act: () => write(others, mend?.value, mend?.reason) },
  };
}
