import { join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { pluginFile } from "../plugin-file.ts";
import { pi, piPath } from "./host.ts";
import { reader } from "./reader/index.ts";

const EXTENSION = 'export default (pi) => start("extend", pi);';

export const adapter: Adapter = {
  history: {
    folders: () => [piPath("PI_CODING_AGENT_SESSION_DIR") ?? [], join(pi.folder(), "sessions")].flat(),
    transcript: reader,
  },
  wiring: {
    plugin: ({ folder }, setup) => pluginFile(join(folder, "extensions", "wellworn.js"), "pi", EXTENSION, setup),
    mcpServer: ({ folder }) => ({ file: join(folder, "mcp.json") }),
    offSwitches: ({ folder }) => [
      {
        files: [join(folder, "settings.json")],
        key: ["extensions"],
        value: "-extensions/wellworn.js",
        turnsOff: "our plugin",
      },
      {
        files: [join(folder, "mcp.json")],
        key: ["mcpServers", "wellworn", "enabled"],
        value: false,
        turnsOff: "our MCP server",
      },
    ],
  },
  sessionIdVariable: "PI_SESSION_ID",
};
