import { applyKey, confirmHolds, present } from "./decide.ts";
import { askComment, askItem, askPoints } from "./forms.ts";
import { tellViewer } from "./report.tsx";
import { inTurn, show, showNextWaiting, undoLast } from "./session.ts";
import * as state from "./state.ts";
import { activeMark, form, klass, type Pane, pane, screen } from "./state.ts";
import { listed } from "./students.tsx";

interface Shortcut {
  keys: string[];
  /** How the list of keys shows them, where that differs. */
  label?: string;
  does: string;
  /** It is not about the student who is shown. */
  isGlobal?: boolean;
  act(key: string, event: KeyboardEvent): unknown;
}

const PANES: Record<string, Pane> = { r: "report", f: "figures", s: "code", v: "feedback" };

export function step(by: number): Promise<boolean> {
  return inTurn(() => {
    const at = state.positions.value.get(state.studentId.value ?? "") ?? 0;
    const isBeyond = ({ id }: { id: string }): boolean =>
      by * ((state.positions.value.get(id) ?? 0) - at) > 0;
    const row = by > 0 ? listed.value.find(isBeyond) : listed.value.findLast(isBeyond);
    return row && show(row.id);
  });
}

export function openQueue(): Promise<boolean> {
  return inTurn(() => {
    state.filter.value = "held";
    screen.value = "students";
    return present().row.held.length > 0 || showNextWaiting();
  });
}

function openPane(wanted: Pane): void {
  if (wanted === "report" && pane.value === wanted)
    state.documentAt.value = (state.documentAt.value + 1) % (present().documents.length || 1);
  pane.value = wanted;
}

function scroll(pages: number): void {
  if (pane.value !== "code") tellViewer({ scroll: pages });
  const code = document.querySelector(".code");
  code?.scrollBy({ top: pages * code.clientHeight });
}

const SHORTCUTS: Shortcut[] = [
  {
    keys: [..."123456789"],
    label: "1–9",
    does: "Give or take back a rubric item",
    act: (key) => inTurn(() => applyKey(Number(key))),
  },
  { keys: ["0"], does: "Full marks", act: () => inTurn(() => applyKey(0)) },
  {
    keys: ["n"],
    does: "Next unmarked student, or next held one in the queue",
    isGlobal: true,
    act: () => inTurn(showNextWaiting),
  },
  {
    keys: ["ArrowLeft", "ArrowRight"],
    label: "← →",
    does: "Previous and next student",
    act: (key) => step(key === "ArrowLeft" ? -1 : 1),
  },
  {
    keys: ["m"],
    does: "Move to the next manual mark",
    act: () =>
      inTurn(() => {
        state.markAt.value = (state.markAt.value + 1) % (klass.value?.marks.length || 1);
      }),
  },
  { keys: ["a"], does: "Add a rubric item", act: () => activeMark.value && askItem(activeMark.value) },
  {
    keys: ["p"],
    does: "Type the points",
    act: () => activeMark.value && askPoints(activeMark.value.field, activeMark.value.title),
  },
  { keys: ["c"], does: "Comment on the whole work", act: askComment },
  { keys: ["u"], does: "Undo", isGlobal: true, act: () => inTurn(undoLast) },
  {
    keys: Object.keys(PANES),
    does: "Report (again for the next file), figures, source, the student's view",
    act: (key) => openPane(PANES[key]),
  },
  {
    keys: [" ", "PageDown", "PageUp"],
    label: "Space",
    does: "Scroll a page, with Shift upwards",
    act: (key, { shiftKey }) => scroll(shiftKey || key === "PageUp" ? -0.9 : 0.9),
  },
  {
    keys: ["ArrowUp", "ArrowDown"],
    label: "↑ ↓",
    does: "Scroll a little",
    act: (key) => scroll(key === "ArrowUp" ? -0.15 : 0.15),
  },
  {
    keys: ["+", "-"],
    does: "Zoom the report",
    act: (key) => tellViewer({ zoom: key === "+" ? 1.2 : 1 / 1.2 }),
  },
  {
    keys: ["q"],
    does: "The queue of held marks, and back",
    isGlobal: true,
    act: () =>
      state.filter.value === "held"
        ? inTurn(() => {
            state.filter.value = "all";
          })
        : openQueue(),
  },
  {
    keys: ["y"],
    does: "Confirm a held mark as it stands",
    act: () => inTurn(() => present().row.held.length > 0 && confirmHolds()),
  },
  {
    keys: ["g"],
    does: "Groups, and back",
    isGlobal: true,
    act: () => {
      screen.value = screen.value === "groups" ? "students" : "groups";
    },
  },
  { keys: ["h"], does: "Hide or show names", isGlobal: true, act: toggleNames },
  {
    keys: ["/"],
    does: "Find a student",
    act() {
      state.isListOpen.value = true;
      queueMicrotask(() => document.getElementById("find")?.focus());
    },
  },
  { keys: ["?"], does: "This list", isGlobal: true, act: showKeys },
];

export function toggleNames(): void {
  state.namesHidden.value = state.namesHidden.value ? "" : "yes";
}

export function showKeys(): void {
  const rows = SHORTCUTS.map(({ keys, label, does }) => (
    <tr key={does}>
      <th>
        {(label?.split(" ") ?? keys).map((key) => (
          <kbd key={key}>{key.length === 1 ? key.toUpperCase() : key}</kbd>
        ))}
      </th>
      <td>{does}</td>
    </tr>
  ));
  form.value = { title: "Keys", body: <table class="keys">{rows}</table> };
}

export function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isTyping = document.querySelector("dialog[open]") || target.matches("aside input, nav input");
  // Space presses a button that was reached by keyboard.
  if (isTyping || (event.key === " " && target.matches("button:focus-visible, summary:focus-visible")))
    return;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = hasModifier ? typed === "z" && !event.shiftKey && "u" : typed;
  const shortcut = key && SHORTCUTS.find(({ keys }) => keys.includes(key));
  if (!shortcut || !state.student.value || !(shortcut.isGlobal || screen.value === "students")) return;
  event.preventDefault();
  // A key that is held down would give an item and take it back.
  if (!event.repeat || key.length > 1 || key === " ") shortcut.act(key, event);
}
