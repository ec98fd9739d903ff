import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import type { StudentView } from "../views.ts";
import { addressOf, request } from "./api.ts";
import { present } from "./decide.ts";
import { documentAt, isReportShown, masked, notice, student, upcoming } from "./state.ts";
import type { FromViewer, ToViewer } from "./viewer/messages.ts";

const VIEWER = new URL("viewer.html", (document.currentScript as HTMLScriptElement).src).href;

/** How often the frame has loaded. */
const starts = signal(0);
const shownKey = signal("");
let sentKey = "";

const frame = (): Window | null | undefined =>
  document.querySelector<HTMLIFrameElement>("#viewer")?.contentWindow;

export const tellViewer = (message: ToViewer): void => frame()?.postMessage(message, "*");

const keyOf = ({ work }: StudentView, at: number): string => `${work} ${at}`;

async function send(view: StudentView, at: number): Promise<void> {
  const { kind = "other", position = 0, text } = view.documents[at] ?? {};
  if (kind === "other") return;
  const content =
    text === undefined
      ? await (await request("attachment", { student: view.row.id, position })).blob()
      : new Blob([text]);
  tellViewer({ load: { key: keyOf(view, at), kind, content } });
}

addEventListener("message", ({ source, data }: MessageEvent<FromViewer>) => {
  if (source !== frame()) return;
  if (data.isReady) starts.value++;
  if (data.shown) shownKey.value = String(data.shown);
});

effect(() => {
  const [view, at] = [student.value, documentAt.value];
  if (!view || starts.value === 0 || sentKey === starts.value + keyOf(view, at)) return;
  sentKey = starts.value + keyOf(view, at);
  tellViewer({ show: keyOf(view, at) });
  send(view, at).catch((error: Error) => {
    notice.value = { text: error.message, isError: true };
  });
});

effect(() => {
  if (upcoming.value && starts.value > 0) send(upcoming.value, 0).catch(() => {});
});

/** It stays in the page, hidden, so that the frame need not start again. */
export function Report(): VNode {
  const view = present();
  const { documents, row } = view;
  const open = documents[documentAt.value];
  const isDrawn = open !== undefined && open.kind !== "other";
  return (
    <div
      class="report"
      hidden={!isReportShown.value}
      aria-busy={isDrawn && shownKey.value !== keyOf(view, documentAt.value)}
    >
      {open && (
        <div class="files">
          {documents.map(({ name }, at) => (
            <button
              type="button"
              key={name}
              aria-pressed={at === documentAt.value}
              onClick={() => {
                documentAt.value = at;
              }}
            >
              {masked(name)}
            </button>
          ))}
          {open.position !== undefined && (
            <a href={addressOf("attachment", { student: row.id, position: open.position })} download>
              Download
            </a>
          )}
        </div>
      )}
      {!documents.some(({ isReport }) => isReport) && (
        <p class={open ? "banner" : "empty"}>
          {row.status === "missing" ? "Nothing was handed in." : "No report was handed in."}
        </p>
      )}
      {open?.kind === "other" && (
        <p class="empty">This kind of file cannot be shown here. Download it to read it.</p>
      )}
      <iframe id="viewer" title="The report" sandbox="allow-scripts" src={VIEWER} hidden={!isDrawn} />
    </div>
  );
}
