// The site of a vault that changes. Looking at the few files that can change is cheap and the same everywhere, which
// watching a tree of folders is not.
import { statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG } from "../../vault-schema/layout.ts";
import { listFiles } from "../vault/files.ts";
import { gitFolder } from "../vault/git.ts";
import { openVault } from "../vault/vault.ts";
import { readSite, type Site } from "./site.ts";

const HOUR = 60 * 60 * 1000;

/** The ledger and the decisions change by commits, which move a branch. Drafts age by the clock. */
function fingerprint(dir: string): string {
  const notes = ["drafts", "skills", "archive"].flatMap((folder) => listFiles(dir, folder));
  const files = [
    ...[CONFIG, ...notes].map((path) => join(dir, path)),
    ...["HEAD", "index", "refs/heads"].map((path) => join(gitFolder(dir), path)),
  ];
  const stamps = files.map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.ctimeMs}`);
  return [Math.floor(Date.now() / HOUR), ...stamps].join("\n");
}

export function liveSite(dir: string): () => Promise<Site> {
  let last: { seen: string; site: Promise<Site> } | undefined;
  return () => {
    const seen = fingerprint(dir);
    if (last?.seen === seen) return last.site;
    const site = openVault(dir).then((vault) => readSite(vault, "served"));
    last = { seen, site };
    site.catch(() => {
      last = undefined;
    });
    return site;
  };
}
