import { defineConfig } from "vitest/config";

const common = { setupFiles: ["test/support/isolate.ts"], testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: { ...common, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/{hosts,browser,package}/**"] },
      },
      { test: { ...common, name: "hosts", include: ["test/hosts/**/*.test.ts"], exclude: ["**/node_modules/**"] } },
      { test: { ...common, name: "browser", include: ["test/browser/**/*.test.ts"] } },
      {
        test: {
          ...common,
          name: "package",
          include: ["test/package/**/*.test.ts"],
          globalSetup: ["test/package/installs.ts"],
        },
      },
    ],
  },
});
