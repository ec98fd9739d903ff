import { build } from "esbuild";

await build({
  entryPoints: { labgrade: "harness/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["esbuild", "vitest"],
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  // write-file-atomic salts its temporary names with this.
  define: { __filename: "import.meta.url" },
  logLevel: "warning",
});
