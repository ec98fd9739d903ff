import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { type Entry, FILE, MEND, NOTE, START } from "../../marks/entries.ts";
import type { Action } from "../views.ts";
import { get } from "./api.ts";
import { inTurn, show, undo } from "./session.ts";
import { klass, labelOf, masked, screen, signed } from "./state.ts";

const NAMES = new Map([
  [NOTE, "Comment"],
  [FILE, "File to grade"],
  [MEND, "Mending"],
  ["override", "Final mark"],
  ["submitted", "Time"],
  ["extension", "Extension"],
  ["comment", "Comment"],
  ["confirm", "Confirmed"],
]);

const markOf = (field?: string) =>
  klass.value?.marks.find((mark) => mark.field === field || mark.id === field);

export const fieldName = (field = ""): string => NAMES.get(field) ?? markOf(field)?.title ?? field;

export function whenOf({ at }: Entry): string {
  const time = new Date(at ?? "");
  return Number.isNaN(time.getTime())
    ? (at ?? "")
    : time.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function describe({ set, item, value, items = [], edits = [], reason, line }: Entry): string {
  if (item === START) return `counts from ${value}`;
  if (item !== undefined)
    return value === null ? `removed the item ${item}` : `item "${reason}" is ${signed(Number(value))}`;
  const parts = [
    ...edits.map((edit) => `line ${edit.line} to "${edit.now.trim()}"`),
    set === MEND && value !== null ? `deduction ${value}` : (value ?? ""),
    ...items.map((id) => markOf(set)?.items.find((one) => one.id === id)?.comment ?? id),
    line === undefined || value === null ? "" : `on line ${line}`,
  ].filter((part) => part !== "");
  return parts.length === 0 ? "cleared" : [...parts, ...(reason ? [reason] : [])].join(" · ");
}

export function Actions({ actions, withNames }: { actions: Action[]; withNames?: boolean }): VNode {
  const visit = (id: string): Promise<boolean> =>
    inTurn(async () => {
      await show(id);
      screen.value = "students";
    });
  return (
    <ul class="actions">
      {actions.map(({ ids, first, students, isUndone }) => {
        const { student } = first;
        const row = klass.value?.rows.find(({ id }) => id === student);
        return (
          <li key={first.id} class={isUndone ? "undone" : ""}>
            <span>
              {withNames && student && (
                <button type="button" class="plain link" onClick={() => visit(student)}>
                  {labelOf(student)}
                </button>
              )}{" "}
              <span class="what">
                <b>{fieldName(first.set)}:</b>{" "}
                {first.set === FILE ? masked(describe(first), row) : describe(first)}
              </span>
              <small>
                {first.by}, {whenOf(first)}
                {students > 1 && `, for ${students} students`}
              </small>
            </span>
            <button type="button" onClick={() => inTurn(() => undo(ids, isUndone))}>
              {isUndone ? "Restore" : "Undo"}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function History(): VNode {
  const actions = useSignal<Action[]>([]);
  useEffect(() => {
    void inTurn(async () => {
      actions.value = await get("history");
    });
  }, [klass.value]);
  return (
    <main class="sheet">
      {klass.value?.notices.map((text) => (
        <p key={text} class="banner">
          {text}
        </p>
      ))}
      <h2>Latest decisions</h2>
      <div class="card">
        {actions.value.length > 0 ? (
          <Actions actions={actions.value} withNames />
        ) : (
          <p class="soft">There are none yet.</p>
        )}
      </div>
    </main>
  );
}
