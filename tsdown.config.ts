import { createHash } from "node:crypto";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { defineConfig, type UserConfig } from "tsdown";
import { keepLicenses } from "./scripts/keep-licenses.ts";
import { lateRequires } from "./scripts/late-requires.ts";
import { quickSpreads } from "./scripts/quick-spreads.ts";

/** Names the cache folder, so that no build trusts what other code derived. */
function sourceHash(): string {
  const hash = createHash("sha256");
  for (const file of globSync("{src,vault-schema}/**/*.ts").sort()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 10);
}

const LAZY = /\.lazy\.ts$/;
/** Each gets a chunk of its own, or it would be loaded with any code that might call it. */
const LARGE_LIBRARIES = ["acorn", "fzstd", "picomatch", "secretlint", "smol-toml", "unbash", "yaml"];
/** Node reads every byte at each run, and comments are a tenth of them. */
const NO_COMMENTS = { jsdoc: false, annotation: false };
const ownEntries = globSync("src/**/*.{worker,lazy}.ts").map((file) => [basename(file, ".ts"), file]);

const common = {
  platform: "node",
  target: "node20.19",
  env: { WELLWORN_BUILD: sourceHash() },
  deps: { onlyBundle: false },
  dts: false,
  logLevel: "warn",
} satisfies UserConfig;

/** Node loads a CommonJS file in a fraction of the time of a module, and a command needs up to a hundred. */
const commonJs = {
  ...common,
  format: "cjs",
  checks: { legacyCjs: false },
  // No module of ours or of Node's is imported for what loading it does.
  treeshake: { moduleSideEffects: (id) => id.includes("node_modules") },
} satisfies UserConfig;

export default defineConfig([
  {
    ...commonJs,
    entry: {
      wellworn: "src/cli/main.ts",
      ...Object.fromEntries(ownEntries),
      // Tinypool starts each thread from this path, beside its own code.
      "entry/worker": "node_modules/tinypool/dist/entry/worker.js",
    },
    // Its CommonJS build requires its parts in a way that no bundler can follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // Every chunk lies directly in dist/, so a path relative to one holds for all.
    outputOptions: {
      strict: true,
      entryFileNames: "[name].js",
      chunkFileNames: "[name]-[hash].js",
      comments: NO_COMMENTS,
      codeSplitting: { groups: LARGE_LIBRARIES.map((name) => ({ name, test: `node_modules.@?${name}[^-]` })) },
    },
    clean: ["dist/*.js"],
    onSuccess: () => writeFileSync("dist/package.json", '{ "type": "commonjs" }\n'),
    plugins: [keepLicenses(), quickSpreads(), lateRequires()],
  },
  {
    ...commonJs,
    entry: { "wellworn-hook": "src/hooks/main.ts" },
    clean: false,
    treeshake: { moduleSideEffects: false },
    plugins: [
      keepLicenses(),
      {
        name: "leave-lazy-files-out",
        resolveId: (id) => (LAZY.test(id) ? { id: `./${basename(id, ".ts")}.js`, external: true } : undefined),
      },
    ],
    // What its own `import()` loads takes shared code from the entry, which so stays one file.
    inputOptions: { preserveEntrySignatures: "allow-extension" },
    outputOptions: {
      strict: true,
      entryFileNames: "[name].cjs",
      chunkFileNames: "hook-[name].cjs",
      dynamicImportInCjs: false,
      comments: NO_COMMENTS,
    },
  },
  // Each is one file, which its host loads into its own process.
  ...globSync("src/hosts/*/plugin.ts").map((file) => ({
    ...common,
    entry: { [`${basename(dirname(file))}-plugin`]: file },
    clean: false,
    outputOptions: { entryFileNames: "[name].mjs" },
  })),
]);
