// Which project a folder on this machine belongs to, also when the ledger has never seen that folder.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Episode, LedgerStep } from "../../vault-schema/episode.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { locate, type Place } from "../capture/place.ts";
import { tally } from "../capture/projects/facts.ts";
import { DEFAULT_HOST } from "../hosts/index.ts";
import { pathKey } from "../text/paths.ts";
import { type ProjectSummary, readProjects } from "../vault/projects.ts";
import { expandHome, type Vault } from "../vault/vault.ts";

/** Enough to tell whether a checkout is the one in which they were edited. */
const FILES_LOOKED_FOR = 50;

/** It counts as having edited those of `files` that the checkout has, which a renamed repository still does. */
function visitTo(place: Place, files: string[]): Episode {
  const now = timestamp(Date.now());
  const steps = files
    .slice(0, FILES_LOOKED_FOR)
    .filter((file) => existsSync(join(expandHome(place.folder), file)))
    .map((text): LedgerStep => ({ kind: "edit", text, outcome: "ok" }));
  const nothing = { id: "", title: "", answer: "", events: 0, finished: true, highlights: [] };
  const turns = [{ prompt: "", steps }];
  return { ...place, ...nothing, turns, host: DEFAULT_HOST, session: place.folder, started: now, ended: now };
}

/** The one project that has this folder, and the remote that the folder has now. */
function knownAt({ folder, remotes: [remote], anyCase }: Place, projects: ProjectSummary[]): string | undefined {
  const key = pathKey(folder, anyCase);
  const there = projects.filter(({ folders }) => folders.some((other) => pathKey(other, anyCase) === key));
  const fitting = there.filter(({ remotes }) => remote === undefined || remotes.includes(remote));
  return fitting.length === 1 ? fitting[0]?.name : undefined;
}

async function computedAt(vault: Vault, places: Place[]): Promise<Map<Place, string | undefined>> {
  const { filings, ledgerFacts, projectsWith } = await import("../capture/ledger-projects.ts");
  const ledger = await ledgerFacts(vault);
  const editedIn = ({ folder }: Place): string[] =>
    ledger.facts.flat().flatMap((facts) => (facts.folder === folder ? facts.files : []));
  const visits = places.map((place) => visitTo(place, editedIn(place)));
  const projects = await projectsWith(vault, visits, ledger);
  const filed = filings(ledger, projects);
  const names = visits.map((visit) => {
    const name = projects.of(visit);
    // A visit may bring a remote that would rename the project. Its skills still go by the ledger's name.
    const [ledgers] = tally(filed.flatMap(({ from, to }) => (to === name ? [[from, 1]] : [])))[0] ?? [];
    return ledgers ?? name;
  });
  return new Map(places.map((place, index) => [place, names[index]]));
}

/** For each folder, the project in which a session there would be filed. Nothing for one that the settings exclude. */
export async function projectsAt(vault: Vault, folders: string[]): Promise<(string | undefined)[]> {
  const projects = await readProjects(vault);
  const places = folders.map(locate);
  const known = places.map((place) => knownAt(place, projects));
  const unknown = places.filter((_, index) => known[index] === undefined);
  const computed = unknown.length > 0 ? await computedAt(vault, unknown) : undefined;
  const names = places.map((place, index) => known[index] ?? computed?.get(place) ?? "");
  const { exclude } = vault.settings;
  if (exclude.paths.length + exclude.projects.length === 0) return names;
  const { hasPlace, hasName } = (await import("../capture/exclusion.ts")).exclusionFrom(exclude);
  return names.map((name, index) => (hasPlace(places[index] as Place) || hasName(name) ? undefined : name));
}
