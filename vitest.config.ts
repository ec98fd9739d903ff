import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{reference,properties,harness,bench,docs}/**/*.test.ts"],
    // `npm test` leaves these out, and `npm run test:slow` runs them.
    tags: [{ name: "slow", timeout: 900_000 }],
    // The engine loads the built-in course from the build.
    server: { deps: { external: [/\/dist\//] } },
    // Papers of scratch labs stay out of the user's own cache.
    env: { XDG_CACHE_HOME: resolve("node_modules/.cache") },
    // The default spares a core, which on two leaves one worker.
    maxWorkers: "100%",
    // Many tests start real sandboxes, and none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
