import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{reference,properties,harness,bench}/**/*.test.ts"],
    // The engine loads the built-in course from the build.
    server: { deps: { external: [/\/dist\//] } },
    // Many tests start real sandboxes, and none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
