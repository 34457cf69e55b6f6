// The site of a vault that changes. Looking at the few files that can change is cheap and the same everywhere, which
// watching a tree of folders is not.
import { statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG } from "../../vault-schema/layout.ts";
import { listFiles } from "../vault/files.ts";
import { gitFolder } from "../vault/git.ts";
import { openVault } from "../vault/vault.ts";
import { followMoves } from "./moves.ts";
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

export interface LiveSite {
  current: () => Promise<Site>;
  /** Where the note is now whose page lay at this address, as of the last reading. */
  movedTo: (address: string) => string | undefined;
}

export function liveSite(dir: string): LiveSite {
  const moves = followMoves();
  let last: { seen: string; site: Promise<Site> } | undefined;
  async function read(): Promise<Site> {
    const site = await readSite(await openVault(dir), "served");
    moves.see(site);
    return site;
  }
  async function current(): Promise<Site> {
    const seen = fingerprint(dir);
    if (last?.seen === seen) return last.site;
    last = { seen, site: read() };
    last.site.catch(() => {
      last = undefined;
    });
    return last.site;
  }
  return { current, movedTo: moves.find };
}
