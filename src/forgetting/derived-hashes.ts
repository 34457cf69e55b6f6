// Ids and checksums that were computed from a text with the string in it. With the blanked text beside them, they would
// let anyone test a guess, so they are replaced wherever they stand.
import { parseDraft } from "../../vault-schema/draft.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import type { Eraser, FileText } from "../vault/eraser.ts";
import type { PhraseFinder } from "./phrases.ts";

const HASH = /\b(?:[\da-f]{8}|[\da-f]{12})\b/g;
const CHECKSUMS = /^checksum: "?([\da-f-]+)/m;
/** A decision's name ends in a hash of its subject's id and its reason. */
const DECISION_ENDING = /(?<=^decisions\/.*-)[\da-f]{4}(?=\.md$)/;

function checksumsIn(text: string): string[] {
  return CHECKSUMS.exec(text)?.[1]?.split("-") ?? [];
}

export function withoutDerivedHashes(eraser: Eraser, finder: PhraseFinder, salt: string): Eraser {
  const replacements = new Map<string, string>();
  const replaceIn = (text: string): string => text.replace(HASH, (hash) => replacements.get(hash) ?? hash);

  function replaceIdOf({ path, text }: FileText): void {
    const draft = isDraftNote(path) && finder.isIn(text) && ifReadable(() => parseDraft(path, text));
    if (!draft || replacements.has(draft.id) || !finder.isIn(draft.pattern.join("\n"))) return;
    replacements.set(draft.id, shortHash(finder.blank([salt, path, ...draft.pattern].join("\n"))));
  }

  return {
    survey(file) {
      eraser.survey(file);
      replaceIdOf(file);
    },
    rewrite(file) {
      const erased = eraser.rewrite(file);
      if (!erased) return undefined;
      // A version that the person has edited keeps the checksum of the one before it, even if the edit took the string out.
      const [was, is] = [checksumsIn(file.text), checksumsIn(erased.text)];
      for (const [index, sum] of is.entries()) if (was[index] !== sum) replacements.set(was[index] ?? "", sum);
      const text = replaceIn(erased.text);
      const path = text === file.text ? erased.path : erased.path.replace(DECISION_ENDING, () => shortHash(text, 4));
      return { path, text };
    },
    message: (text) => replaceIn(eraser.message(text)),
  };
}
