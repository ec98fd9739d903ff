import { batch } from "@preact/signals";
import { messageOf } from "../../errors.ts";
import type { Line } from "../../marks/entries.ts";
import type { ClassView, Pulse, Row, StudentView } from "../views.ts";
import { get, post } from "./api.ts";
import * as state from "./state.ts";
import { klass, marker, notice, saving, student } from "./state.ts";

/** Drawing the next report waits this long, so that it does not slow the present one. */
const SETTLING_MS = 150;

let queue: Promise<unknown> = Promise.resolve();
let failures = 0;
let version = -1;
const classLoads = { asked: 0, shown: 0 };
/** The entries of each thing that this page has done, for `undo`. */
const done: Array<{ ids: string[]; student?: string }> = [];

/**
 * Keys may come faster than the server answers, so each command waits for the one before. When one fails, those
 * that were typed ahead of it are dropped.
 */
export function inTurn(command: () => unknown): Promise<boolean> {
  const before = failures;
  const outcome = queue.then(async () => {
    if (failures !== before) return false;
    try {
      await command();
      return true;
    } catch (error) {
      failures++;
      notice.value = {
        text: `${saving.value === "failed" ? "Not saved. " : ""}${messageOf(error)}`,
        isError: true,
      };
      return false;
    }
  });
  queue = outcome;
  return outcome;
}

/** A row that has not changed stays the same object, so that a long list is not drawn again. */
export async function loadClass(): Promise<void> {
  const turn = ++classLoads.asked;
  const view = await get<ClassView>("class");
  if (turn < classLoads.shown) return;
  classLoads.shown = turn;
  const before = klass.value?.rows ?? [];
  const rows = view.rows.map((row, i) =>
    JSON.stringify(row) === JSON.stringify(before[i]) ? before[i] : row,
  );
  klass.value = { ...view, rows };
}

const fetchStudent = (id: string): Promise<StudentView> => get("student", { student: id });

export async function show(id: string): Promise<void> {
  // What was read ahead is shown at once. The next command still waits for what is true now.
  const ahead = saving.value === "failed" ? undefined : state.upcoming.value;
  if (ahead?.row.id === id && id !== state.studentId.value) display(ahead);
  display(await fetchStudent(id));
}

function display(view: StudentView): void {
  if (JSON.stringify(view) === JSON.stringify(student.value)) return;
  const { id } = view.row;
  const isOther = id !== state.studentId.value;
  batch(() => {
    student.value = view;
    if (isOther) state.documentAt.value = 0;
  });
  if (!isOther) return;
  // The position, since an id may be a name.
  history.replaceState(null, "", `#${(state.positions.value.get(id) ?? 0) + 1}`);
  void lookAhead().catch(() => {});
}

async function lookAhead(): Promise<void> {
  await listen();
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
  const [next] = waiting();
  state.upcoming.value = next && (await fetchStudent(next.id));
}

function isWaiting({ held, owed }: Row): boolean {
  const mark = state.activeMark.value;
  return state.filter.value === "held" || !mark ? held.length > 0 : owed.includes(mark.id);
}

/** From the present student on, round the class. Those whom another marker has open come last. */
export function waiting(): Row[] {
  const rows = klass.value?.rows ?? [];
  const at = state.positions.value.get(state.studentId.value ?? "") ?? -1;
  const taken = new Set(state.pulse.value?.others.map((other) => other.student));
  return [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))]
    .filter(isWaiting)
    .sort((a, b) => Number(taken.has(a.id)) - Number(taken.has(b.id)));
}

export async function showNextWaiting(): Promise<void> {
  state.screen.value = "students";
  for (const { id } of waiting()) {
    await show(id);
    // Somebody may have got there since the list was read.
    if (student.value && isWaiting(student.value.row)) return;
  }
  await loadClass();
  const { rows = [], marks = [] } = klass.value ?? {};
  const owedAt = marks.findIndex(({ id }) => rows.some(({ owed }) => owed.includes(id)));
  const held = rows.filter((row) => row.held.length > 0).length;
  if (student.value && isWaiting(student.value.row)) notice.value = { text: "This is the last one." };
  else if (state.filter.value === "held") notice.value = { text: "No mark is held." };
  else if (owedAt >= 0) {
    state.markAt.value = owedAt;
    notice.value = { text: `Now marking: ${marks[owedAt].title}.` };
    await show((rows.find(isWaiting) as Row).id);
  } else notice.value = { text: `Everyone is marked.${held > 0 ? ` ${held} still held: press Q.` : ""}` };
}

/** Commands go on without the list of the class, unless the entry `isWide`: for a rubric, a group or an undo. */
async function write(path: string, body: object, isWide: boolean): Promise<string[]> {
  saving.value = "saving";
  notice.value = undefined;
  const ids = await post(path, { ...body, by: marker.value }).catch((error: unknown) => {
    saving.value = "failed";
    throw error;
  });
  const own = student.value && show(student.value.row.id);
  if (!isWide) void own?.then(loadClass).catch(() => {});
  await Promise.all([own, isWide && loadClass()]).finally(() => {
    saving.value = "saved";
  });
  return ids;
}

export async function save(changes: Line[], seen: string[]): Promise<void> {
  const ids = await write(
    "changes",
    { changes, seen },
    changes.some(({ item, group }) => item ?? group),
  );
  const isOwn = changes.some((change) => change.student === state.studentId.value && !change.group);
  if (ids.length > 0) done.push({ ids, student: isOwn ? state.studentId.value : undefined });
}

export async function undo(ids: string[], isRestoring = false): Promise<void> {
  await write("undo", { ids, isRestoring }, true);
}

export async function undoLast(): Promise<void> {
  const last = done.at(-1);
  if (last) {
    await undo(last.ids);
    done.pop();
    if (last.student) await show(last.student);
  }
  notice.value = { text: last ? "Undone." : "Nothing to undo from this page. History has the rest." };
}

export async function listen(): Promise<Pulse> {
  const pulse = await get<Pulse>("pulse", { by: marker.value, student: state.studentId.value ?? "" });
  state.pulse.value = pulse;
  return pulse;
}

/** Shows what other markers, files and the grader have changed. An open form keeps what it was opened on. */
export async function keepUp(): Promise<void> {
  try {
    const pulse = await listen();
    state.silence.value = undefined;
    if (pulse.version === version || state.form.value) return;
    version = pulse.version;
    await loadClass();
    queue = queue
      .then(() => (state.form.value ? undefined : student.value && show(student.value.row.id)))
      .catch(() => {});
    await queue;
  } catch (error) {
    state.silence.value = messageOf(error);
  }
}
