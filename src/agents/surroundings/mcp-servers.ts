// The names of the MCP servers that the hosts are set up with. Nothing else is taken from their settings.
import { join } from "node:path";
import { attempt } from "es-toolkit";
import { parse } from "jsonc-parser";
import { textAt } from "../../hosts/disk.ts";
import type { Host } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/index.ts";
import { tomlValueAt } from "../../hosts/toml-text.ts";
import type { Presence } from "./presence.ts";

interface HostSettings {
  mcpServers?: object;
  /** OpenCode 2 has them one level further in. */
  mcp?: { servers?: object };
  projects?: Record<string, HostSettings | null>;
}

function settingsFiles({ folder, mcpServers }: Host, roots: string[]): string[] {
  if (!mcpServers) return [];
  const inProjects = roots.flatMap((root) => mcpServers.projectFiles.map((file) => join(root, file)));
  return [...inProjects, ...mcpServers.userFiles(folder())];
}

function serversIn(file: string): string[] {
  const text = textAt(file) ?? "";
  if (file.endsWith(".toml"))
    return Object.keys(Object(attempt(() => tomlValueAt({ path: file, text }, ["mcp_servers"]))[1]));
  const settings: HostSettings | undefined = parse(text, [], { allowTrailingComma: true });
  return [settings, ...Object.values(settings?.projects ?? {})].flatMap((one) =>
    Object.keys({ ...one?.mcpServers, ...one?.mcp, ...one?.mcp?.servers }),
  );
}

/** Hosts turn what they cannot put into a tool's name into underscores. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

export function hasServer(name: string, roots: string[]): Presence {
  const hosts = Object.values(HOSTS);
  if (name.toLowerCase() === "wellworn" || hosts.some((host) => host.mcpServers?.unlisted?.test(name)))
    return undefined;
  const files = hosts.flatMap((host) => settingsFiles(host, roots));
  return files.some((file) => serversIn(file).some((server) => plain(server) === plain(name)));
}
