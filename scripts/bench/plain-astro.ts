// What the site is measured against: the same notes through an Astro content collection, with a bare page for each.
import { cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeAtomic } from "../../src/vault/files.ts";
import { runNode } from "./measure.ts";

const MODULES = resolve(import.meta.dirname, "../../node_modules");

const FILES = {
  "package.json": '{ "type": "module" }',
  "astro.config.mjs": 'export default { cacheDir: ".cache/astro", vite: { cacheDir: ".cache/vite" } };',
  "src/content.config.ts": `import { defineCollection } from "astro:content";
import { glob } from "astro/loaders";
export const collections = { notes: defineCollection({ loader: glob({ pattern: "**/*.md", base: "notes" }) }) };`,
  "src/pages/[...id].astro": `---
import { getCollection, render } from "astro:content";
export async function getStaticPaths() {
  return (await getCollection("notes")).map((note) => ({ params: { id: note.id }, props: { note } }));
}
const { Content } = await render(Astro.props.note);
---
<html><body><Content /></body></html>`,
};

/** Sets the project up in an empty folder, and returns its build. */
export function plainAstro(home: string, vault: string): () => void {
  for (const [path, text] of Object.entries(FILES)) writeAtomic(join(home, path), text);
  for (const folder of ["ledger", "drafts"])
    cpSync(join(vault, folder), join(home, "notes", folder), { recursive: true });
  symlinkSync(MODULES, join(home, "node_modules"), "junction");
  const env = { ASTRO_TELEMETRY_DISABLED: "1" };
  return () =>
    runNode([join(MODULES, "astro/bin/astro.mjs"), "build", "--silent"], { node: process.execPath, home, env });
}
