import { defaultConfig } from "../../vault-schema/config-file.ts";
import { ARCHIVE_CAUSES, draftFields, ORIGINS } from "../../vault-schema/draft-fields.ts";
import { CATEGORIES } from "../../vault-schema/finding.ts";
import { ledgerId } from "../../vault-schema/ledger-entry.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { currentDrafts, updateDrafts } from "../drafting/update-drafts.ts";
import { textAt } from "../hosts/disk.ts";
import { checkProjects } from "../lookup/which-project.ts";
import { readContents } from "../vault/contents.ts";
import { git } from "../vault/git.ts";
import { readLedger } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";
import { OUTSIDE_LEDGER } from "../vault/writer.ts";
import { changeVault } from "../writing/change-vault.ts";
import { isOfForgottenProject, isOfString, ownPlaces } from "./episodes.ts";
import { type Erasure, erase, previewErasure } from "./erase.ts";
import {
  fingerprint,
  isGuessable,
  MAX_LENGTH,
  MIN_LETTERS,
  MIN_UNGUESSABLE,
  MIN_WITH_DIGIT,
  phraseFinder,
  phrasesOf,
  salted,
} from "./phrases.ts";
import { newTombstone } from "./recognise.ts";
import { readTombstones } from "./tombstones.ts";

export type Subject = { episodes: string[] } | { project: string } | { text: string };

/** The vault is read by these words, so blanking one would change what its notes mean. */
const FORMAT_WORDS = [
  ...Object.keys(draftFields.shape),
  ...ARCHIVE_CAUSES,
  ...CATEGORIES,
  ...ORIGINS,
  "approved metadata provisional trusted active promoted_at promoted_by curator decided-by by-hand revert redacted",
  "ledger drafts skills archive decisions forgotten skill.md why-archived scripts/run.sh wellworn@localhost",
  "effects, when to use, prerequisites, procedure, pitfalls, verification, open questions, see also, evidence",
].join("\n");

function stringFields(salt: string, text: string): Partial<Tombstone> {
  if (text.length > MAX_LENGTH) throw new UserError(`the string is over ${MAX_LENGTH} characters`, 2);
  const printsOf = (phrases: string[]): string[] => phrases.map((phrase) => fingerprint(salt, phrase));
  const all = phrasesOf(text);
  const [phrases, localPhrases] = [printsOf(all.filter((one) => !isGuessable(one))), printsOf(all.filter(isGuessable))];
  if (all.length === 0) {
    throw new UserError(
      `the string needs ${MIN_LETTERS} letters, or ${MIN_WITH_DIGIT} characters with a digit, or it would match much else`,
      2,
    );
  }
  if (phraseFinder([{ id: salt, phrases, localPhrases }]).isIn(FORMAT_WORDS + defaultConfig())) {
    throw new UserError("that string is one of the words in which the vault itself is written; give more of it", 2);
  }
  return { phrases, localPhrases, guessable: localPhrases.length > 0 };
}

/** Tombstones that hold the hash of a guessable string. While the history is rewritten anyway, they lose it. */
async function weakTombstones(vault: Vault, subject: Subject): Promise<string[]> {
  const guessable = "text" in subject ? phrasesOf(subject.text).filter(isGuessable) : [];
  const isWeak = ({ id, phrases }: Tombstone): boolean =>
    phrases.some((print) => Number.parseInt(print, 10) < MIN_UNGUESSABLE) ||
    guessable.some((phrase) => phrases.includes(fingerprint(id, phrase)));
  return (await readTombstones(vault)).filter(isWeak).map(({ id }) => id);
}

/** An entry that was deleted by hand is still in git's history, and can be forgotten too. */
function episodeFields(dir: string, typed: string[]): Partial<Tombstone> {
  const episodes = typed.map((one) => {
    const id = /(?:^|-)([0-9a-f]{12})(?:\.md)?$/.exec(one)?.[1];
    const paths = id ? git(dir, ["log", "-1", "--format=", "--name-only", "HEAD", "--", `ledger/*-${id}.md`]) : "";
    if (id && ledgerId(paths.split("\n")[0] ?? "")) return id;
    // What was typed may be the very secret, so it is not repeated.
    throw new UserError(
      "there is no such entry; give its id or path as `search` shows it, or pass --project or --string",
    );
  });
  return { episodes: [...new Set(episodes)] };
}

async function projectFields(vault: Vault, salt: string, project: string): Promise<Partial<Tombstone>> {
  await checkProjects(vault, [project], await readContents(vault));
  const entries = await readLedger(vault);
  const own = entries.filter((entry) => entry.project === project);
  const others = entries.filter((entry) => entry.project !== project);
  const places = ownPlaces(own, others).map((place) => salted(salt, place));
  // In a folder that two repositories have shared, a session without a remote is known only by its entries.
  const marked = [{ ...newTombstone(), id: salt, places }];
  const episodes = own.filter((entry) => !isOfForgottenProject(entry, marked)).map(({ id }) => id);
  return { projects: [salted(salt, project)], places: places.sort(), episodes };
}

export interface ForgetPlan {
  tombstone: Tombstone;
  erasure: Erasure;
}

/** Commits the person's edits, and changes nothing else. */
export function planForget(vault: Vault, subject: Subject): Promise<ForgetPlan> {
  const empty = newTombstone();
  const { id } = empty;
  const ofString = "text" in subject ? stringFields(id, subject.text) : {};
  return changeVault(vault, async () => {
    const tombstone: Tombstone = {
      ...empty,
      seals: await weakTombstones(vault, subject),
      ...ofString,
      ...("episodes" in subject && episodeFields(vault.dir, subject.episodes)),
      ...("project" in subject && (await projectFields(vault, id, subject.project))),
    };
    return { tombstone, erasure: previewErasure(vault.dir, [tombstone]) };
  });
}

/** Files that git does not hold, such as an editor's, are not Wellworn's to change. */
function strayCopies(dir: string, tombstone: Tombstone): string[] {
  if (!isOfString(tombstone)) return [];
  const finder = phraseFinder([tombstone]);
  return git(dir, ["ls-files", "--others", "-z"])
    .split("\0")
    .filter((path) => path && !path.endsWith("/") && finder.isIn(`${path}\n${textAt(dir, path)}`))
    .map((path) => finder.blank(path, true));
}

function describe(tombstone: Tombstone): string {
  const { episodes } = tombstone;
  if (isOfString(tombstone)) return "a string";
  if (tombstone.projects.length > 0) return "a project";
  return episodes.length > 1 ? `${episodes.length} entries` : "an entry";
}

export interface Forgotten extends Erasure {
  /** Files in the vault's folder, outside git, that still hold the string. */
  strays: string[];
  hasRemote: boolean;
}

export async function forget(vault: Vault, tombstone: Tombstone): Promise<Forgotten> {
  // Read now, since erasing takes it out of the cache.
  const wasCurrent = currentDrafts(vault);
  const erasure = await changeVault(vault, async (writer) => {
    const erased = await erase(writer, [tombstone]);
    const grounds = { by: "person", reason: `you had ${describe(tombstone)} forgotten`, now: Date.now() } as const;
    writer.commit([decisionCommit("forget", { name: tombstone.id, id: tombstone.id, projects: [] }, grounds, [])]);
    return erased;
  });
  // On its own, because `changeVault` repeats its work when a file is saved meanwhile.
  await changeVault(vault, (writer) => updateDrafts(writer, wasCurrent), { editsUnder: OUTSIDE_LEDGER });
  return { ...erasure, strays: strayCopies(vault.dir, tombstone), hasRemote: git(vault.dir, ["remote"]) !== "" };
}
