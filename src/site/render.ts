// The Astro site, as it was built into the package beside this chunk.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "../../vault-schema/user-error.ts";
import { listFiles, readText } from "../vault/files.ts";
import type { Page, View } from "./page.ts";
import type { Routes } from "./route.ts";

const BUILT = join(import.meta.dirname, "site");
export const ASSETS = "assets";

/** No inline script or style, and nothing from another origin. */
export const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";

/** Changes with the templates and with the code that fills them. */
export function buildId(): string {
  const id = readText(BUILT, "build-id");
  if (!id) throw new UserError("the site is not part of this build; run `npm run build`");
  return `${id} ${process.env.WELLWORN_BUILD}`;
}

export function assetRoutes(): Routes {
  return listFiles(BUILT, ASSETS).map((path) => [
    path,
    { version: () => "built", load: () => readFileSync(join(BUILT, path), "utf8") },
  ]);
}

let renderer: Promise<{ render: (view: View) => Promise<string> }> | undefined;

/** What a route loaded, as the contents of its file. */
export async function contentOf(
  page: Page | string | Buffer,
  view: Omit<View, "page" | "policy">,
): Promise<string | Buffer> {
  if (typeof page === "string" || Buffer.isBuffer(page)) return page;
  renderer ??= import(pathToFileURL(join(BUILT, "server/entry.mjs")).href);
  return (await renderer).render({ ...view, page, policy: POLICY });
}
