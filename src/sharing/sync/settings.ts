// `config.yaml` is merged setting by setting, since two machines never have a line of it in common at first.
import { isDeepStrictEqual } from "node:util";
import { defaultConfig, parseSettings, withSetting } from "../../../vault-schema/config-file.ts";
import { CONFIG } from "../../../vault-schema/layout.ts";
import { listSettings, settingAt } from "../../../vault-schema/settings.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import type { Notice } from "../../scanning/notice.ts";
import { linesBeyond, splitLines } from "../../text/merge-lines.ts";
import { changedSide, mapSides, type Sides, sidesAt } from "../../text/sides.ts";

export interface SettingChange {
  key: string;
  from: unknown;
  to: unknown;
}

function valuesOf(text: string): Map<string, unknown> {
  const settings = parseSettings(text);
  return new Map(listSettings().map(({ key }) => [key, settingAt(settings, key)]));
}

function mergeLists({ base, ours, theirs }: Sides<string[]>): string[] {
  const isKept = (item: string): boolean => !base.includes(item) || (ours.includes(item) && theirs.includes(item));
  return [...new Set([...theirs, ...ours])].filter(isKept);
}

/** The remote's text, with this machine's changes and comments. */
export function mergeSettings(texts: Sides<string>, notices: Notice[]): string {
  const base = ifReadable(() => valuesOf(texts.base)) ?? valuesOf("");
  const values = { base, ours: valuesOf(texts.ours), theirs: valuesOf(texts.theirs) };
  const known = [texts.base, texts.theirs, defaultConfig()].flatMap(splitLines);
  const comments = linesBeyond(splitLines(texts.ours), known).flatMap((line) =>
    /(?:^|\s)#(?: |$)/.test(line) ? line.trim().replace(/^(?!#)/, "# ") : [],
  );
  let text = texts.theirs;
  for (const key of base.keys()) {
    const sides = sidesAt(values, key);
    const side = changedSide(sides, isDeepStrictEqual);
    let value = sides[side ?? "ours"];
    if (!side && Array.isArray(value)) value = mergeLists(mapSides(sides, (list) => list as string[]));
    else if (!side) {
      comments.push(`# On another machine, ${key} was ${JSON.stringify(sides.theirs)}.`);
      const reason = `both machines set ${key}; this one's value stands, and the other is in a comment`;
      notices.push({ kind: "conflict", path: CONFIG, reason });
    }
    if (!isDeepStrictEqual(value, sides.theirs)) text = withSetting(text, key, value);
  }
  return comments.length > 0 ? `${text.trimEnd()}\n\n${comments.join("\n")}\n` : text;
}

export function settingChanges(before: string, after: string): SettingChange[] {
  const [old, now] = [valuesOf(before), valuesOf(after)];
  return [...now].flatMap(([key, to]) => (isDeepStrictEqual(old.get(key), to) ? [] : { key, from: old.get(key), to }));
}

/** Beyond how drafts and skills are judged, a remote must not decide alone what this machine captures, runs or writes. */
export function needsConsent({ key, from, to }: SettingChange): boolean {
  if (key.startsWith("exclude.")) return (from as string[]).some((item) => !(to as string[]).includes(item));
  return !/^(?:promotion$|curator\.|skills\.|hosts\.announce_days$)/.test(key);
}
