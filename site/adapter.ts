// Builds the site so that it runs from anywhere: one renderer, and the browser's files under names that never change.
import { createHash } from "node:crypto";
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AstroIntegration } from "astro";
import { build, minify, normalizePath } from "vite";
import { keepLicenses } from "../scripts/keep-licenses.ts";

const ROOT = resolve(import.meta.dirname, "..");

/** The page's own scripts are no modules, which a browser would refuse in an export that is opened from disk. */
const SCRIPTS = [
  { name: "site", input: "client/main.ts", format: "iife" },
  { name: "theme", input: "client/theme.ts", format: "iife" },
  { name: "search-worker", input: "client/search-worker.ts", format: "es" },
] as const;

/** Astro's own links to scripts and styles start at the host's root, which would break under a sub-path. */
async function buildAssets(outDir: string): Promise<void> {
  for (const [index, { name, input, format }] of SCRIPTS.entries()) {
    const names = { entryFileNames: `${name}.js`, chunkFileNames: "[name].js", assetFileNames: `${name}[extname]` };
    await build({
      configFile: false,
      root: import.meta.dirname,
      cacheDir: join(ROOT, ".astro/vite"),
      base: "./",
      logLevel: "warn",
      plugins: [keepLicenses()],
      build: {
        outDir: join(outDir, "assets"),
        emptyOutDir: index === 0,
        modulePreload: false,
        cssCodeSplit: false,
        rolldownOptions: { input, output: { ...names, format } },
      },
    });
  }
}

/** Astro writes down where it was built, and never looks there again. */
async function shrinkRenderer(outDir: string): Promise<void> {
  for (const file of globSync("server/**/*.mjs", { cwd: outDir }).map((path) => join(outDir, path))) {
    const { code } = await minify(file, readFileSync(file, "utf8"));
    const anywhere = code
      .replaceAll(pathToFileURL(ROOT).href, "file:///wellworn")
      .replaceAll(`${normalizePath(ROOT)}/`, "/wellworn/");
    writeFileSync(file, anywhere);
  }
}

function writeBuildId(outDir: string): void {
  const hash = createHash("sha256");
  for (const path of globSync("**/*.*", { cwd: outDir }).sort()) hash.update(readFileSync(join(outDir, path)));
  writeFileSync(join(outDir, "build-id"), hash.digest("hex").slice(0, 10));
}

export function packagedSite(): AstroIntegration {
  const name = "wellworn";
  return {
    name,
    hooks: {
      "astro:config:done": ({ setAdapter }) =>
        setAdapter({
          name,
          entrypointResolution: "auto",
          serverEntrypoint: new URL("entry.ts", import.meta.url),
          supportedAstroFeatures: { serverOutput: "stable", sharpImageService: "stable" },
        }),
      async "astro:build:done"({ dir }) {
        const outDir = fileURLToPath(new URL("..", dir));
        rmSync(dir, { recursive: true, force: true });
        await buildAssets(outDir);
        await shrinkRenderer(outDir);
        writeBuildId(outDir);
      },
    },
  };
}
