import { effect } from "@preact/signals";
import { Fragment, render, type VNode } from "preact";
import { FormDialog } from "./form.tsx";
import { askMarker } from "./forms.ts";
import { Groups } from "./groups.tsx";
import { History } from "./history.tsx";
import { onKey, openQueue, showKeys, toggleNames } from "./keys.tsx";
import { inTurn, keepUp, listen, loadClass, show, waiting } from "./session.ts";
import * as state from "./state.ts";
import { filter, form, klass, marker, notice, pulse, type Screen, saving, screen, silence } from "./state.ts";
import { Students } from "./students.tsx";
import { Marks, Work } from "./workspace.tsx";

const PULSE_MS = 1000;
const NOTICE_MS = 4000;
const SAVING = { idle: "", saving: "Saving…", saved: "✓ Saved", failed: "Not saved" };

function Progress(): VNode {
  const rows = klass.value?.rows ?? [];
  const mark = state.activeMark.value;
  const all = mark ? rows.filter(({ status }) => status !== "missing") : rows;
  const done = all.filter(({ owed, finalScore }) =>
    mark ? !owed.includes(mark.id) : finalScore !== null,
  ).length;
  return (
    <span class="progress" title={mark?.title}>
      <progress value={done} max={all.length} /> {done} of {all.length} {mark ? "marked" : "final"}
    </span>
  );
}

function Bar(): VNode {
  const { title, rows = [], groups = [], notices = [] } = klass.value ?? {};
  const isQueue = screen.value === "students" && filter.value === "held";
  const go = (to: Screen) => (): void => {
    screen.value = to;
    if (to === "students") filter.value = "all";
  };
  return (
    <header class="bar">
      <h1>{title}</h1>
      <nav class="tabs" aria-label="Screens">
        <button type="button" aria-pressed={screen.value === "students" && !isQueue} onClick={go("students")}>
          Mark
        </button>
        <button type="button" aria-pressed={isQueue} onClick={openQueue}>
          Held <small>{rows.filter(({ held }) => held.length > 0).length}</small>
        </button>
        <button type="button" aria-pressed={screen.value === "groups"} onClick={go("groups")}>
          Groups <small>{groups.length}</small>
        </button>
        <button type="button" aria-pressed={screen.value === "history"} onClick={go("history")}>
          History {notices.length > 0 && <small>!</small>}
        </button>
      </nav>
      <Progress />
      <span class={`saving ${saving.value}`} role="status">
        {SAVING[saving.value]}
      </span>
      <button type="button" onClick={toggleNames}>
        {state.namesHidden.value ? "Show" : "Hide"} names
      </button>
      <button type="button" title="Change the marker" onClick={askMarker}>
        {marker.value || "Marker"}
      </button>
      <button type="button" aria-label="Keys" onClick={showKeys}>
        ?
      </button>
    </header>
  );
}

function Trouble(): VNode | null {
  const behind = pulse.value?.reports.problem;
  const text =
    silence.value ??
    pulse.value?.problem ??
    (behind && `Entries are saved, but the reports are behind them. ${behind}`);
  return text ? (
    <p class="trouble" role="alert">
      {text}
    </p>
  ) : null;
}

function Notice(): VNode | null {
  const { text, isError } = notice.value ?? {};
  return text && !form.value ? (
    <p class={`notice ${isError ? "error" : ""}`} role={isError ? "alert" : "status"}>
      {text}
    </p>
  ) : null;
}

function Dialog(): VNode | null {
  return form.value ? <FormDialog key={form.value} open={form.value} /> : null;
}

function Screens(): VNode {
  return (
    <Fragment>
      {state.studentId.value !== undefined && (
        <div class="desk" hidden={screen.value !== "students"}>
          <Students />
          <Work />
          <Marks />
        </div>
      )}
      {screen.value === "groups" && <Groups />}
      {screen.value === "history" && <History />}
    </Fragment>
  );
}

async function start(): Promise<void> {
  const [{ marker: offered }] = await Promise.all([listen(), loadClass()]);
  if (offered.isGiven && !sessionStorage.getItem("opened")) marker.value = offered.name;
  sessionStorage.setItem("opened", "yes");
  const rows = klass.value?.rows ?? [];
  document.title = `${klass.value?.title}: marking desk`;
  await show((rows[Number(location.hash.slice(1)) - 1] ?? waiting()[0] ?? rows[0]).id);
  // With no reports to mark, the code is what there is to see.
  if (state.student.value?.documents.length === 0 && !state.activeMark.value) state.pane.value = "code";
  if (!marker.value) askMarker();
}

async function beat(): Promise<void> {
  await keepUp();
  setTimeout(beat, PULSE_MS);
}

effect(() => {
  if (!notice.value || notice.value.isError) return;
  const timer = setTimeout(() => {
    notice.value = undefined;
  }, NOTICE_MS);
  return () => clearTimeout(timer);
});
addEventListener("keydown", onKey);
// A click in a frame would take the keys with it. Whoever enters one by Tab can leave it so.
let isTabbing = false;
addEventListener("keydown", ({ key }) => {
  isTabbing = key === "Tab";
});
addEventListener("pointermove", () => {
  isTabbing = false;
});
addEventListener("blur", () =>
  setTimeout(() => {
    if (document.activeElement instanceof HTMLIFrameElement && !isTabbing) document.activeElement.blur();
  }),
);
addEventListener("beforeunload", (event) => saving.value === "saving" && event.preventDefault());

render(
  <Fragment>
    <Bar />
    <Trouble />
    <Screens />
    <Notice />
    <Dialog />
  </Fragment>,
  document.body,
);
void inTurn(start).then(beat);
