import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { LIBRARIES } from "./code.ts";

/** Deno analyses a module before it runs one, which takes a fifth of its start. It passes over a string. */
const asString = (script: string): string =>
  `const [, failure] = Deno[Deno.internal].core.evalContext(${JSON.stringify(`"use strict";${script}`)}, "file:///host.js");
if (failure) throw failure.thrown;
`;

/** Bundles the program that runs inside Deno, and the libraries that students may import. */
export async function buildHost(): Promise<void> {
  const shared = { outdir: "dist/sandbox", bundle: true, target: "es2024", logLevel: "warning" } as const;
  const { resolve } = createRequire(import.meta.url);
  const [host] = await Promise.all([
    build({
      ...shared,
      entryPoints: { host: "harness/sandbox/javascript/host/main.ts" },
      format: "iife",
      minify: true,
      write: false,
    }),
    build({
      ...shared,
      entryPoints: Object.fromEntries(LIBRARIES.map((name) => [name, resolve(name)])),
      format: "cjs",
      // Names stay, since they appear in what students print and in error messages.
      minifyWhitespace: true,
      minifySyntax: true,
    }),
  ]);
  for (const { path, text } of host.outputFiles) writeFileSync(path, asString(text));
}
