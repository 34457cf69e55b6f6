// The file in OpenCode's `plugins/`.
import { join } from "node:path";
import type { Addition, PluginSetup, WiredFolder } from "../adapter.ts";
import { pluginFile } from "../plugin-file.ts";

const EXPORTED = `// OpenCode 1 calls \`server\`, and OpenCode 2 \`setup\`.
export default {
  id: "wellworn",
  server: (context) => start("connect", context),
  setup: async (context) => (await start("setup", context)).stop,
};`;

export function pluginLoader({ folder }: WiredFolder, setup: PluginSetup): Addition {
  const loader = pluginFile(join(folder, "plugins", "wellworn.js"), "opencode", EXPORTED, setup);
  const shortfall = (text: string): string | undefined =>
    loader.remove(text) !== text && /^export const Wellworn =/m.test(text) ? "OpenCode 2 does not load it" : undefined;
  return { ...loader, shortfall };
}
