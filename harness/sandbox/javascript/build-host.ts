import { createRequire } from "node:module";
import { build } from "esbuild";
import { LIBRARIES } from "./code.ts";

/** Bundles the program that runs inside Deno, and the libraries that students may import. */
export async function buildHost(): Promise<void> {
  const shared = { outdir: "dist/sandbox", bundle: true, target: "es2024", logLevel: "warning" } as const;
  const { resolve } = createRequire(import.meta.url);
  await Promise.all([
    build({
      ...shared,
      entryPoints: { host: "harness/sandbox/javascript/host/main.ts" },
      format: "esm",
      minify: true,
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
}
