// The names of the MCP servers that the hosts are set up with. Nothing else is taken from their settings.
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { entriesAt, textAt } from "../../hosts/disk.ts";
import { HOSTS } from "../../hosts/index.ts";
import type { Presence } from "./presence.ts";

/** Servers that come with a plugin, an account or the host itself, and stand in no settings. */
const UNLISTED = /^(?:plugin[_:]|claude[_ .-]|ide$|codex[_-]|computer-use$|wellworn$|[0-9a-f]{8}-[0-9a-f]{4}-)/i;
const PROJECT_FILES = [
  ".mcp.json",
  ".codex/config.toml",
  ".gemini/settings.json",
  ".cursor/mcp.json",
  "opencode.json",
  "opencode.jsonc",
];

interface HostSettings {
  mcpServers?: object;
  mcp?: object;
  projects?: Record<string, HostSettings | null>;
}

function userFiles(): string[] {
  const extensions = join(HOSTS.gemini.folder(), "extensions");
  return [
    join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    join(HOSTS.codex.folder(), "config.toml"),
    join(HOSTS.gemini.folder(), "settings.json"),
    ...entriesAt(extensions).map(({ name }) => join(extensions, name, "gemini-extension.json")),
    join(HOSTS.opencode.folder(), "opencode.json"),
    join(HOSTS.opencode.folder(), "opencode.jsonc"),
    join(HOSTS.cursor.folder(), "mcp.json"),
  ];
}

function serversIn(file: string): string[] {
  const text = textAt(file) ?? "";
  if (file.endsWith(".toml")) return text.match(/(?<=^\s*\[?mcp_servers\.["']?)[\w -]+/gm) ?? [];
  const settings: HostSettings | undefined = parse(text, [], { allowTrailingComma: true });
  return [settings, ...Object.values(settings?.projects ?? {})].flatMap((one) =>
    Object.keys({ ...one?.mcpServers, ...one?.mcp }),
  );
}

/** Hosts turn what they cannot put into a tool's name into underscores. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

export function hasServer(name: string, roots: string[]): Presence {
  if (UNLISTED.test(name)) return undefined;
  const files = [...roots.flatMap((root) => PROJECT_FILES.map((file) => join(root, file))), ...userFiles()];
  return files.some((file) => serversIn(file).some((server) => plain(server) === plain(name)));
}
