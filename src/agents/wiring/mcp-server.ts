// The MCP server's entry in each host's settings. OpenCode gets it from our plugin.
import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";
import { NoteError } from "../../../vault-schema/user-error.ts";
import { add, type JsonPath, remove, valueAt } from "../../hosts/json-text.ts";
import type { Addition, Target } from "./addition.ts";
import { serverWords } from "./program.ts";

const NAME = "wellworn";

/** Our table with the lines right under it, the tables inside it, and the blank line before each. */
const OUR_TABLE = /(?:^\r?\n)?^\[mcp_servers\.wellworn(?:\.[^\]\n]+)?\].*(?:\r?\n|$)(?:^[^[#\r\n].*(?:\r?\n|$))*/gm;

interface Server {
  command: string;
  args: string[];
}

/** A server of this name that the person registered another way is theirs, and does the same job. */
function judge(present: unknown, wanted: Server): "absent" | "right" | "outdated" | "theirs" {
  if (present === undefined) return "absent";
  const { command, args } = { ...(present as Partial<Server>) };
  if (isDeepStrictEqual({ command, args }, wanted)) return "right";
  return /wellworn\.js,mcp,--vault,/.test(String(args)) ? "outdated" : "theirs";
}

/** Keys that the person has added to our entry, such as `env`, stay. */
function updated(present: unknown, wanted: Server): Server {
  return { ...(present as object | undefined), ...wanted };
}

function inJson(path: string, under: JsonPath, server: Server): Addition {
  const at = [...under, "mcpServers", NAME];
  const state = (text: string): string => judge(valueAt({ path, text }, at), server);
  const without = (text: string): string => (state(text) === "theirs" ? text : remove({ path, text }, at));
  return {
    file: path,
    add(text) {
      if (["right", "theirs"].includes(state(text))) return text;
      return add({ path, text: without(text) }, at, updated(valueAt({ path, text }, at), server));
    },
    remove: without,
  };
}

function inToml(path: string, server: Server): Addition {
  function entry(text: string): unknown {
    try {
      const { mcp_servers } = parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" });
      return (mcp_servers as Record<string, unknown> | undefined)?.[NAME];
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new NoteError(path, error.line, error.message.split("\n", 1)[0] ?? "");
    }
  }
  const state = (text: string): string => judge(entry(text), server);
  /** Parsed again, so that no unusual layout is left broken. */
  function checked(text: string): string {
    state(text);
    return text;
  }
  const without = (text: string): string => (state(text) === "theirs" ? text : checked(text.replace(OUR_TABLE, "")));
  return {
    file: path,
    add(text) {
      if (["right", "theirs"].includes(state(text))) return text;
      const rest = without(text);
      const gap = rest === "" ? "" : rest.endsWith("\n") ? "\n" : "\n\n";
      const table = `${gap}${stringify({ mcp_servers: { [NAME]: updated(entry(text), server) } }).trim()}\n`;
      return checked(rest + (rest.includes("\r\n") ? table.replaceAll("\n", "\r\n") : table));
    },
    remove: without,
  };
}

export function serverAdditions({ connection: { host, folder, root }, program }: Target): Addition[] {
  const [command = "", ...args] = serverWords(program);
  const server = { command, args };
  if (host === "codex") return [inToml(join(folder, "config.toml"), server)];
  if (host === "gemini") return [inJson(join(folder, "settings.json"), [], server)];
  if (host !== "claude-code") return [];
  // A project's own servers stand in the user's file too, where they do not reach the team.
  const moved = root ? process.env.CLAUDE_CONFIG_DIR : folder !== join(homedir(), ".claude") && folder;
  return [inJson(join(moved || homedir(), ".claude.json"), root ? ["projects", root] : [], server)];
}
