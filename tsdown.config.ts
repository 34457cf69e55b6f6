import { createHash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig } from "tsdown";

/** Names the cache folder, so that no build trusts what other code derived. */
function sourceHash(): string {
  const hash = createHash("sha256");
  for (const file of globSync("{src,vault-schema}/**/*.ts").sort()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 10);
}

const workers = globSync("src/**/*.worker.ts").map((file) => [basename(file, ".ts"), file]);

export default defineConfig({
  entry: { wellworn: "src/cli/main.ts", ...Object.fromEntries(workers) },
  platform: "node",
  target: "node20.19",
  env: { WELLWORN_BUILD: sourceHash() },
  // Every chunk lies directly in dist/, so a path relative to one holds for all.
  outputOptions: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
  clean: ["dist/*.js"],
  deps: { onlyBundle: false },
  dts: false,
  logLevel: "warn",
});
