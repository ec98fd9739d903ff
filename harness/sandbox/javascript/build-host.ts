import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type BuildOptions, build } from "esbuild";
import { LIBRARIES } from "./code.ts";

/** Deno analyses a module before it runs one, which takes a fifth of its start. It passes over a string. */
const asString = (script: string): string =>
  `const [, failure] = Deno[Deno.internal].core.evalContext(${JSON.stringify(`"use strict";${script}`)}, "file:///host.js");
if (failure) throw failure.thrown;
`;

const SHARED = { outdir: "dist/sandbox", bundle: true, target: "es2024", logLevel: "warning" } as const;

async function scriptFrom(file: string, options: BuildOptions): Promise<string> {
  const entryPoints = [`harness/sandbox/javascript/host/${file}`];
  const { outputFiles } = await build({ ...SHARED, ...options, entryPoints, minify: true, write: false });
  return outputFiles[0].text;
}

/** Bundles the program that runs inside Deno, and the libraries that students may import. */
export async function buildHost(): Promise<void> {
  const { resolve } = createRequire(import.meta.url);
  await build({
    ...SHARED,
    entryPoints: Object.fromEntries(LIBRARIES.map((name) => [name, resolve(name)])),
    format: "cjs",
    // Names stay, since they appear in what students print and in error messages.
    minifyWhitespace: true,
    minifySyntax: true,
  });
  const packages = await scriptFrom("surroundings/node-packages.ts", { globalName: "packages" });
  const NODE_PACKAGES = JSON.stringify(`(()=>{${packages}\nreturn packages})()`);
  writeFileSync("dist/sandbox/host.js", asString(await scriptFrom("main.ts", { define: { NODE_PACKAGES } })));
}
