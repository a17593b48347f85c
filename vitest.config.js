import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // Tests load the build as users do, since the engine's thread cannot run TypeScript.
    server: { deps: { external: [/\/dist\//] } },
    // Many tests start real processes. The limit only ends a hang; speed is measured in tests/bench.
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
