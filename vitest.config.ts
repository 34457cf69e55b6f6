import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const common = { setupFiles: ["test/support/isolate.ts"], testTimeout: 120_000, hookTimeout: 120_000 };

const onGitAndNode = {
  ...common,
  // Files share a process, which then loads the source once.
  isolate: false,
  unstubEnvs: true,
  // One more than there are cores, since a test also waits for the disk and for timers.
  maxWorkers: availableParallelism() + 1,
  sequence: { groupOrder: 1 },
  globalSetup: ["test/support/run-folder.ts"],
  // The Node that runs npm is the one that a user would run the product on, and may be older than the one that builds.
  env: { WELLWORN_TEST_NODE: process.env.npm_node_execpath ?? process.execPath },
};

const FAULT_RUNS = ["test/faults/**/*.test.ts", "test/sync/converge.test.ts", "test/forge/failures.test.ts"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...onGitAndNode,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/{hosts,browser,package}/**", ...FAULT_RUNS],
        },
      },
      {
        test: {
          ...onGitAndNode,
          name: "faults",
          include: FAULT_RUNS,
          env: { ...onGitAndNode.env, WELLWORN_TEST_COLD: "1" },
        },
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
