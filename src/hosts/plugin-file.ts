// A file of code in a host's folder. It only loads our plugin from the package, so an upgrade needs no new install.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NoteError } from "../../vault-schema/user-error.ts";
import type { Addition, PluginSetup } from "./adapter.ts";

const HEADER = "// Written by `wellworn install`, and removed by `wellworn uninstall`.";

/** What the person has put before and after our part of the file. Nothing if it has no such part. */
function aroundOurs(text: string): [before: string, after: string] | undefined {
  const start = text.indexOf(HEADER);
  if (start < 0) return undefined;
  // A formatter may have changed the indent and dropped the semicolon.
  const footer = /\.catch\(\(\) => \(\{\s*\}\)\);?\r?\n?/.exec(text.slice(start));
  return [text.slice(0, start), footer ? text.slice(start + footer.index + footer[0].length) : ""];
}

/**
 * `exported` is the code that the host asks for. It may call `start(entry, context)`, which calls the function of
 * that name in the bundle of `HOST/plugin.ts`.
 */
export function pluginFile(file: string, host: string, exported: string, setup: PluginSetup): Addition {
  const { hook, mcp, events, packageFolder, spareFolder } = setup;
  const load = (from: string): string =>
    `import(${JSON.stringify(pathToFileURL(join(from, "dist", `${host}-plugin.mjs`)).href)})`;
  const source = `${HEADER}
const commands = {
  hook: ${JSON.stringify(hook)},
  mcp: ${JSON.stringify(mcp)},${events.length > 0 ? `\n  events: ${JSON.stringify(events)},` : ""}
};

${exported}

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
  return { file, add, remove: (text) => aroundOurs(text)?.join("") ?? text };
}
