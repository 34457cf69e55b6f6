import { shortHash } from "./short-hash.ts";

export const MAX_NAME_LENGTH = 64;
export const MAX_PROJECT_LENGTH = 40;

/** Claude Code keeps the first for itself, and Windows refuses the rest as file names. */
const RESERVED = /^(?:synced|con|prn|aux|nul|com\d|lpt\d)$/;

/** Latin letters that are no plain letter with an accent. */
const SPELLED_OUT: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
};

function joined(words: string[] | null, maxLength: number): string {
  const whole = (words ?? []).join("-");
  const lastBreak = whole.lastIndexOf("-", maxLength);
  const cut = whole.length <= maxLength ? whole : whole.slice(0, lastBreak > 0 ? lastBreak : maxLength);
  const slug = cut.replace(/[\ud800-\udbff]$/, "");
  return RESERVED.test(slug) ? `${slug}-1` : slug;
}

/** Like `slugify`, but of only the Latin letters and digits, and so empty for a text that has none. */
export function latinSlug(text: string, maxLength = MAX_NAME_LENGTH): string {
  const bare = text.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return joined(bare.toLowerCase().match(/[a-z0-9]+/g), maxLength);
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

/** Lower-case words of any script in NFC, joined by hyphens and cut at a word. Latin letters lose their accents. */
export function slugify(text: string, maxLength = MAX_NAME_LENGTH): string {
  if (isAscii(text)) return latinSlug(text, maxLength);
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[ßæœþøłđðı]/g, (letter) => SPELLED_OUT[letter] ?? letter)
    .replace(/(?<=[a-z0-9])\p{M}+|['’\p{Default_Ignorable_Code_Point}]/gu, "")
    .normalize();
  return joined(plain.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu), maxLength);
}

/** What release 0.1 called the project of a folder or remote with this name. Settings and scripts may still say that. */
export function earlierProjectName(name: string): string {
  return latinSlug(name, MAX_PROJECT_LENGTH) || `project-${shortHash(name, 6)}`;
}

/**
 * The name under which hosts know a skill. Copilot CLI and Claude's plugins take only ASCII, and hosts read each other's
 * folders, so all get the same one: the Latin words, and a hash of the whole name.
 */
export function nameForHosts(name: string): string {
  if (isAscii(name)) return name;
  return `${latinSlug(name, MAX_NAME_LENGTH - 9) || "skill"}-${shortHash(name.normalize(), 8)}`;
}

/** The SKILL.md of the skill with this name, stating its `nameForHosts`. */
export function withNameForHosts(text: string, name: string): string {
  if (isAscii(name)) return text;
  return text.replace(/^["']?name["']? *:.*(?:\r?\n[ \t]+\S.*)*/im, `name: ${nameForHosts(name)}`);
}

/** The name itself if it is free, else with the first free number. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${slugify(name, MAX_NAME_LENGTH - 5)}-${count}`;
  return candidate;
}

/** Whether it is in a script that puts no space, or not always one, between words. */
export function isUnspaced(name: string): boolean {
  return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u.test(name);
}
