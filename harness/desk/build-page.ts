import { cpSync } from "node:fs";
import { build } from "esbuild";

const PDFJS = "node_modules/pdfjs-dist";

/** For the build: all that the browser needs, in dist/desk/, so that the desk works with no network. */
export async function buildDeskPage(): Promise<void> {
  await build({
    entryPoints: [
      { in: "harness/desk/page/main.tsx", out: "desk" },
      { in: "harness/desk/page/viewer/main.ts", out: "viewer" },
      { in: `${PDFJS}/legacy/build/pdf.worker.mjs`, out: "pdf-worker" },
      { in: "templates/desk/desk.css", out: "desk" },
      { in: "templates/desk/viewer.css", out: "viewer" },
    ],
    outdir: "dist/desk",
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "eof",
    logLevel: "error",
  });
  // The sandbox that would run a PDF's own scripts is left out.
  const filter = (path: string): boolean => !/quickjs|nowasm/.test(path);
  for (const folder of ["cmaps", "standard_fonts", "wasm"])
    cpSync(`${PDFJS}/${folder}`, `dist/desk/${folder}`, { recursive: true, filter });
}
