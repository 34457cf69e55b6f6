// The file in OpenCode's `plugins/`. It only loads our plugin from the package, so an upgrade needs no new install.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NoteError } from "../../../vault-schema/user-error.ts";
import { guardEvents } from "../guards.ts";
import type { Addition, Target } from "./addition.ts";
import { hookWords, serverWords, spareFolder } from "./program.ts";

const HEADER = "// Written by `wellworn install`, and removed by `wellworn uninstall`.";

/** What the person has put before and after our part of the file. Nothing if it has no such part. */
function aroundOurs(text: string): [before: string, after: string] | undefined {
  const start = text.indexOf(HEADER);
  if (start < 0) return undefined;
  // A formatter may have changed the indent and dropped the semicolon.
  const footer = /\.catch\(\(\) => \(\{\s*\}\)\);?\r?\n?/.exec(text.slice(start));
  return [text.slice(0, start), footer ? text.slice(start + footer.index + footer[0].length) : ""];
}

export function pluginAdditions({ connection: { host, folder }, program, settings }: Target): Addition[] {
  if (host !== "opencode") return [];
  const file = join(folder, "plugins", "wellworn.js");
  const load = (from: string): string =>
    `import(${JSON.stringify(pathToFileURL(join(from, "dist", "opencode-plugin.mjs")).href)})`;
  const spare = spareFolder(program);
  const events = guardEvents(settings);
  const source = `${HEADER}
const commands = {
  hook: ${JSON.stringify(hookWords(program, host))},
  mcp: ${JSON.stringify(serverWords(program))},${events.length > 0 ? `\n  events: ${JSON.stringify(events)},` : ""}
};

export const Wellworn = (context) =>
  ${load(program.folder)}${spare ? `\n    .catch(() => ${load(spare)})` : ""}
    .then(({ connect }) => connect(commands, context))
    .catch(() => ({}));
`;
  function add(text: string): string {
    if (text === "") return source;
    const around = aroundOurs(text);
    if (around) return around.join(source);
    throw new NoteError(file, 1, "this plugin is not the one that Wellworn writes; rename it");
  }
  return [{ file, add, remove: (text) => aroundOurs(text)?.join("") ?? text }];
}
