// This runs in a sandboxed frame with no origin, no network and no token.
import katex = require("@vscode/markdown-it-katex");

import MarkdownIt from "markdown-it";
import { messageOf } from "../../../errors.ts";
import type { Exhibit, FromViewer, ToViewer } from "./messages.ts";
import { drawPdf } from "./pdf.ts";

const MOST_KEPT = 4;

const markdown = new MarkdownIt().use(katex.default, { output: "mathml", enableBareBlocks: true });
const drawn = new Map<string, { element: Promise<HTMLElement>; drop: AbortController }>();
let wanted = "";
let zoom = 1;

const tell = (message: FromViewer): void => parent.postMessage(message, "*");

async function draw({ kind, content }: Exhibit, into: HTMLElement, dropped: AbortSignal): Promise<void> {
  if (kind === "pdf") return drawPdf(content, into, dropped);
  if (kind === "markdown") into.innerHTML = markdown.render(await content.text());
  else if (kind === "text") into.textContent = await content.text();
  else if (kind === "html") {
    const frame = document.createElement("iframe");
    frame.setAttribute("sandbox", "");
    into.append(Object.assign(frame, { title: "The student's page", srcdoc: await content.text() }));
  } else {
    // As an image, an SVG file can run nothing.
    const src = URL.createObjectURL(new Blob([content], { type: kind === "svg" ? "image/svg+xml" : "" }));
    dropped.addEventListener("abort", () => URL.revokeObjectURL(src));
    const image = Object.assign(new Image(), { src, alt: "The student's picture" });
    await image.decode();
    into.append(image);
  }
}

function load(exhibit: Exhibit): void {
  const into = Object.assign(document.createElement("article"), { className: exhibit.kind });
  const drop = new AbortController();
  const element = draw(exhibit, into, drop.signal).then(
    () => into,
    (error: unknown) =>
      Object.assign(into, {
        className: "failure",
        textContent: `This file cannot be shown: ${messageOf(error)} Try downloading it.`,
      }),
  );
  drawn.set(exhibit.key, { element, drop });
  const [oldest] = [...drawn.keys()].filter((key) => key !== wanted);
  if (drawn.size <= MOST_KEPT) return;
  drawn.get(oldest)?.drop.abort();
  drawn.delete(oldest);
}

async function show(key: string): Promise<void> {
  document.body.replaceChildren();
  const element = await drawn.get(key)?.element;
  if (!element || key !== wanted) return;
  document.body.replaceChildren(element);
  scrollTo(0, 0);
  tell({ shown: key });
}

addEventListener("message", ({ source, data }: MessageEvent<ToViewer>) => {
  if (source !== parent) return;
  wanted = data.show ?? wanted;
  const isNew = data.load !== undefined && !drawn.has(data.load.key);
  if (data.load && isNew) load(data.load);
  if (data.show !== undefined || (isNew && data.load?.key === wanted)) void show(wanted);
  if (data.scroll) scrollBy({ top: data.scroll * innerHeight });
  zoom = Math.min(3, Math.max(0.5, zoom * (data.zoom ?? 1)));
  document.body.style.setProperty("--zoom", String(zoom));
});
addEventListener("click", (event) => event.preventDefault());
tell({ isReady: true });
