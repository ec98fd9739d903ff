import { getDocument, type PDFPageProxy, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";

const MOST_PAGES = 200;
const MOST_PIXELS = 12e6;

const folder = (name: string): string => new URL(name, location.href).href;

/** A frame with no origin can start a worker only from a blob. */
const worker = fetch(folder("pdf-worker.js")).then(async (response) =>
  PDFWorker.create({ port: new Worker(URL.createObjectURL(await response.blob())) }),
);

/** Draws the first page now, and the others as they come near. Nothing in the file is run, and no link is live. */
export async function drawPdf(content: Blob, into: HTMLElement, dropped: AbortSignal): Promise<void> {
  const task = getDocument({
    data: await content.arrayBuffer(),
    worker: await worker,
    cMapUrl: folder("cmaps/"),
    standardFontDataUrl: folder("standard_fonts/"),
    wasmUrl: folder("wasm/"),
    useWorkerFetch: false,
    isEvalSupported: false,
  });
  const pdf = await task.promise;
  const canvases = Array.from({ length: Math.min(pdf.numPages, MOST_PAGES) }, () =>
    document.createElement("canvas"),
  );
  const draw = async (canvas: HTMLCanvasElement): Promise<void> =>
    drawPage(await pdf.getPage(canvases.indexOf(canvas) + 1), canvas);
  const near = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
        near.unobserve(target);
        void draw(target as HTMLCanvasElement);
      }
    },
    { root: document, rootMargin: "100%" },
  );
  dropped.addEventListener("abort", () => {
    near.disconnect();
    void task.destroy();
  });
  await draw(canvases[0]);
  for (const [index, canvas] of canvases.entries()) {
    const page = document.createElement("figure");
    const caption = Object.assign(document.createElement("figcaption"), {
      textContent: `Page ${index + 1} of ${pdf.numPages}`,
    });
    page.append(canvas, caption);
    into.append(page);
    if (index === 0) continue;
    canvas.style.aspectRatio = canvases[0].style.aspectRatio;
    near.observe(canvas);
  }
  if (pdf.numPages > MOST_PAGES) into.append("Download the file to read the rest.");
}

async function drawPage(page: PDFPageProxy, canvas: HTMLCanvasElement): Promise<void> {
  const { width, height } = page.getViewport({ scale: 1 });
  const sharp = (Math.max(innerWidth, 600) * Math.max(devicePixelRatio, 1.5)) / width;
  const viewport = page.getViewport({ scale: Math.min(sharp, Math.sqrt(MOST_PIXELS / (width * height))) });
  Object.assign(canvas, { width: Math.ceil(viewport.width), height: Math.ceil(viewport.height) });
  canvas.style.aspectRatio = `${width} / ${height}`;
  await page.render({ canvas, viewport }).promise;
  // For screen readers.
  void page.getTextContent().then(({ items }) => {
    canvas.textContent = items.map((item) => ("str" in item ? item.str : "")).join(" ");
  });
}
