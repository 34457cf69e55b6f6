// Blanks forgotten strings in texts, file names, links and commit messages.

import { posix } from "node:path";
import { reseal } from "../../vault-schema/draft.ts";
import { isEditedEntry, ledgerId, ledgerPath, parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { ifReadable, UserError } from "../../vault-schema/user-error.ts";
import { resumeCommand } from "../hosts/adapters.ts";
import type { Eraser, FileText } from "../vault/eraser.ts";
import { withoutDerivedHashes } from "./derived-hashes.ts";
import { blankEpisode } from "./episodes.ts";
import { phraseFinder } from "./phrases.ts";

export const ENTRY_NAME = /\d{4}-\d\d-\d\d-[a-z0-9-]*[0-9a-f]{12}\.md/g;
/** Where a note holds the name of a file, skill or project. */
const NAMING = /(?<=\]\()\.\.\/[^)\s]+|^ *(?:name|project|revises):.*/gm;

export function stringEraser(tombstone: Tombstone): Eraser {
  const finder = phraseFinder([tombstone]);
  /** An entry's name is cut from its title, and may hold only a part of the string. So it is made anew. */
  const renamed = new Map<string, string>();
  const relink = (text: string): string => text.replace(ENTRY_NAME, (name) => renamed.get(name) ?? name);

  function blankText(text: string): string {
    const linked = relink(text);
    if (finder.blank(linked) === linked) return linked;
    return finder.blank(linked.replace(NAMING, (naming) => finder.blank(naming, true)));
  }

  function rewriteEntry({ path, text }: FileText): string {
    const episode = finder.blank(text) !== text && ifReadable(() => parseEpisode(path, text));
    if (!episode) return blankText(text);
    const blanked = blankEpisode(episode, finder);
    if (blanked.title !== episode.title) renamed.set(posix.basename(path), posix.basename(ledgerPath("", blanked)));
    return isEditedEntry(text) ? blankText(text) : writeEpisode(blanked, resumeCommand(blanked));
  }

  function rewriteNote({ path, text }: FileText): string {
    const blanked = blankText(text);
    if (blanked === text || !isDraftNote(path)) return blanked;
    return ifReadable(() => reseal(path, text, blanked)) ?? blanked;
  }

  const eraser: Eraser = {
    survey: ({ path, text }) => void finder.isIn(`${path}\n${text}`),
    rewrite(file) {
      const text = ledgerId(file.path) ? rewriteEntry(file) : rewriteNote(file);
      const path = finder.blank(relink(file.path), true);
      if (finder.isIn(`${path}\n${text}`) || ledgerId(path) !== ledgerId(file.path)) {
        throw new UserError("that string is part of how the vault's notes are written, so nothing was changed");
      }
      return { path, text };
    },
    message(text) {
      finder.isIn(text);
      return finder.blank(relink(text), true);
    },
  };
  return tombstone.guessable ? withoutDerivedHashes(eraser, finder, tombstone.id) : eraser;
}
