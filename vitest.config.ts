import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{reference,properties,harness,bench}/**/*.test.ts"],
    // Many tests start real sandboxes, and none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
