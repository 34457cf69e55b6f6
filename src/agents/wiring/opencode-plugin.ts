// The file in OpenCode's `plugins/`. It only loads our plugin from the package, so an upgrade needs no new install.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NoteError } from "../../../vault-schema/user-error.ts";
import { guardEvents } from "../guards.ts";
import type { Addition, Target } from "./addition.ts";
import { hookWords, serverWords } from "./program.ts";

const HEADER = "// Written by `wellworn install`, and removed by `wellworn uninstall`.";

export function pluginAdditions({ connection: { host, folder }, program, settings }: Target): Addition[] {
  if (host !== "opencode") return [];
  const file = join(folder, "plugins", "wellworn.js");
  const plugin = pathToFileURL(join(program.folder, "dist", "opencode-plugin.mjs")).href;
  const events = guardEvents(settings);
  const source = `${HEADER}
const commands = {
  hook: ${JSON.stringify(hookWords(program, host))},
  mcp: ${JSON.stringify(serverWords(program))},${events.length > 0 ? `\n  events: ${JSON.stringify(events)},` : ""}
};

export const Wellworn = (context) =>
  import(${JSON.stringify(plugin)})
    .then(({ connect }) => connect(commands, context))
    .catch(() => ({}));
`;
  function add(text: string): string {
    if (text === "" || text.startsWith(HEADER)) return source;
    throw new NoteError(file, 1, "this plugin is not the one that Wellworn writes; rename it");
  }
  return [{ file, add, remove: (text) => (text.startsWith(HEADER) ? "" : text) }];
}
