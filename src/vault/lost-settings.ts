// An editor that is saving, or that met a full disk, leaves `config.yaml` empty or cut short. What is missing would
// take its default, and the defaults capture everything and promote unasked.

import { join } from "node:path";
import { CONFIG } from "../../vault-schema/layout.ts";
import { ifReadable, NoteError } from "../../vault-schema/user-error.ts";
import { readHead, tryGit } from "./git.ts";
import { readLog, shortId } from "./log.ts";

/** As the whole file, this is how a person asks for the defaults. */
const ALL_DEFAULTS = /^format: \d+\r?\n$/;

function holdsKeys(text: string): boolean {
  return /^[^#\n]*\w/m.test(text);
}

function plain(text: string): string {
  return text.replaceAll("\r", "").trim();
}

function configAt(dir: string, commit: string): string {
  return tryGit(dir, ["cat-file", "blob", `${commit}:${CONFIG}`]).stdout.toString();
}

/** A tool that commits by itself may have committed the empty file. */
function lastWithKeys(dir: string, head: string): { commit: string; text: string } {
  const text = configAt(dir, head);
  if (holdsKeys(text)) return { commit: "HEAD", text };
  const commits = readLog(dir, { paths: [CONFIG] }).map(({ id }) => shortId(id));
  const commit = commits.find((one) => holdsKeys(configAt(dir, one)));
  return commit ? { commit, text: configAt(dir, commit) } : { commit: "HEAD", text };
}

async function differingKeys(before: string, now: string, path: string): Promise<string[]> {
  const { parseSettings } = await import("../../vault-schema/config-file.ts");
  const { listSettings, settingAt } = await import("../../vault-schema/settings.ts");
  const [old, current] = [ifReadable(() => parseSettings(before)), parseSettings(now, path)];
  return listSettings()
    .map(({ key }) => key)
    .filter((key) => old && JSON.stringify(settingAt(old, key)) !== JSON.stringify(settingAt(current, key)));
}

export async function refuseLostSettings(dir: string, config: string): Promise<void> {
  const head = readHead(dir);
  if (!head || ALL_DEFAULTS.test(config)) return;
  const { commit, text } = lastWithKeys(dir, head);
  const isEmpty = !holdsKeys(config);
  const isCutShort = plain(text) !== plain(config) && plain(text).startsWith(plain(config));
  if (!isEmpty && !isCutShort) return;
  const path = join(dir, CONFIG);
  const lost = await differingKeys(text, config, path);
  if (lost.length === 0) return;
  const held = new Set(lost.map((key) => (key.startsWith("exclude.") ? "exclusions" : `\`${key}\``)));
  const restore = `git restore ${commit === "HEAD" ? "" : `--source=${commit} `}${CONFIG}`;
  const [state, wayOut] = isEmpty
    ? ["is gone or has no settings left", "write `format: 1` into it"]
    : ["is cut short", "add a comment as its last line"];
  throw new NoteError(
    path,
    plain(config).split("\n").length,
    `the file ${state}, and it held ${[...held].join(", ")}; run \`${restore}\` there, or if you meant it, ${wayOut}`,
  );
}
