import { computed, effect, type Signal, signal } from "@preact/signals";
import type { ClassView, Pulse, Row, StudentView } from "../views.ts";
import type { Form } from "./form.tsx";

export type Pane = "report" | "figures" | "code" | "feedback";
export type Screen = "students" | "groups" | "history";
export type Filter = "all" | "owed" | "held";

function remembered(name: string): Signal<string> {
  const value = signal(localStorage.getItem(name) ?? "");
  effect(() => localStorage.setItem(name, value.value));
  return value;
}

export const klass = signal<ClassView>();
export const student = signal<StudentView>();
/** Whom `n` will probably bring, so that their report can be drawn ahead. */
export const upcoming = signal<StudentView>();
export const pulse = signal<Pulse>();
export const screen = signal<Screen>("students");
export const filter = signal<Filter>("all");
export const pane = signal<Pane>("report");
export const documentAt = signal(0);
export const markAt = signal(0);
export const isListOpen = signal(false);
export const form = signal<Form>();
/** The line of code, or the group, to bring into view. */
export const focusOn = signal<string>();
export const saving = signal<"idle" | "saving" | "saved" | "failed">("idle");
export const notice = signal<{ text: string; isError?: boolean }>();
/** Why the server cannot be heard. */
export const silence = signal<string>();
export const marker = remembered("marker");
export const namesHidden = remembered("namesHidden");

const wide = matchMedia("(min-width: 1700px)");
/** There is room for the report to stay beside another pane. */
export const isWide = signal(wide.matches);
wide.addEventListener("change", () => {
  isWide.value = wide.matches;
});
export const isReportShown = computed(() => pane.value === "report" || isWide.value);

export const studentId = computed(() => student.value?.row.id);
export const activeMark = computed(() => klass.value?.marks[markAt.value]);
export const positions = computed(() => new Map(klass.value?.rows.map(({ id }, index) => [id, index])));

export function labelOf(id: string): string {
  const position = positions.value.get(id);
  if (namesHidden.value) return `Student ${position === undefined ? "" : position + 1}`;
  return klass.value?.rows[position ?? -1]?.name ?? id;
}

/** While names are hidden, a file's name or a message must not give the student's away. */
export function masked(text: string, row: Row | undefined = student.value?.row): string {
  if (!namesHidden.value || !row) return text;
  const words = `${row.id} ${row.name ?? ""}`.match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  if (words.length === 0) return text;
  return text.replace(new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "giu"), "•••");
}

export const shown = (points: number): string => String(Number(points.toFixed(2)));

export const signed = (points: number): string =>
  points === 0 ? "0" : `${points < 0 ? "−" : "+"}${shown(Math.abs(points))}`;
