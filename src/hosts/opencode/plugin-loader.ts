// The file in OpenCode's `plugins/`. It only loads our plugin from the package, so an upgrade needs no new install.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NoteError } from "../../../vault-schema/user-error.ts";
import type { Addition, PluginSetup, WiredFolder } from "../adapter.ts";

const HEADER = "// Written by `wellworn install`, and removed by `wellworn uninstall`.";

/** What the person has put before and after our part of the file. Nothing if it has no such part. */
function aroundOurs(text: string): [before: string, after: string] | undefined {
  const start = text.indexOf(HEADER);
  if (start < 0) return undefined;
  // A formatter may have changed the indent and dropped the semicolon.
  const footer = /\.catch\(\(\) => \(\{\s*\}\)\);?\r?\n?/.exec(text.slice(start));
  return [text.slice(0, start), footer ? text.slice(start + footer.index + footer[0].length) : ""];
}

export function pluginLoader({ folder }: WiredFolder, setup: PluginSetup): Addition {
  const { hook, mcp, events, packageFolder, spareFolder } = setup;
  const file = join(folder, "plugins", "wellworn.js");
  const load = (from: string): string =>
    `import(${JSON.stringify(pathToFileURL(join(from, "dist", "opencode-plugin.mjs")).href)})`;
  const source = `${HEADER}
const commands = {
  hook: ${JSON.stringify(hook)},
  mcp: ${JSON.stringify(mcp)},${events.length > 0 ? `\n  events: ${JSON.stringify(events)},` : ""}
};

// OpenCode 1 calls \`server\`, and OpenCode 2 \`setup\`.
export default {
  id: "wellworn",
  server: (context) => start("connect", context),
  setup: async (context) => (await start("setup", context)).stop,
};

const start = (entry, context) =>
  ${load(packageFolder)}${spareFolder ? `\n    .catch(() => ${load(spareFolder)})` : ""}
    .then((plugin) => plugin[entry](commands, context))
    .catch(() => ({}));
`;
  function add(text: string): string {
    if (text === "") return source;
    const around = aroundOurs(text);
    if (around) return around.join(source);
    throw new NoteError(file, 1, "this plugin is not the one that Wellworn writes; rename it");
  }
  const shortfall = (text: string): string | undefined =>
    aroundOurs(text) && /^export const Wellworn =/m.test(text) ? "OpenCode 2 does not load it" : undefined;
  return { file, add, remove: (text) => aroundOurs(text)?.join("") ?? text, shortfall };
}
