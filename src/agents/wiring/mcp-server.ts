// The MCP server's entry in a host's settings.
import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";
import { NoteError } from "../../../vault-schema/user-error.ts";
import type { Addition } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { add, type JsonPath, remove, valueAt } from "../../hosts/json-text.ts";
import { serverWords } from "./program.ts";
import type { Target } from "./target.ts";

const NAME = "wellworn";

/** Our table with the lines right under it, the tables inside it, and the blank line before each. */
const OUR_TABLE = /(?:^\r?\n)?^\[mcp_servers\.wellworn(?:\.[^\]\n]+)?\].*(?:\r?\n|$)(?:^[^[#\r\n].*(?:\r?\n|$))*/gm;

interface Server {
  command: string;
  args: string[];
}

/** Our entry in the text of one settings file. */
interface ServerEntry {
  read: (text: string) => unknown;
  append: (text: string, server: Server) => string;
  remove: (text: string) => string;
}

function inJson(path: string, under: JsonPath): ServerEntry {
  const at = [...under, "mcpServers", NAME];
  return {
    read: (text) => valueAt({ path, text }, at),
    append: (text, server) => add({ path, text }, at, server),
    remove: (text) => remove({ path, text }, at),
  };
}

function inToml(path: string): ServerEntry {
  function read(text: string): unknown {
    try {
      const { mcp_servers } = parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" });
      return (mcp_servers as Record<string, unknown> | undefined)?.[NAME];
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new NoteError(path, error.line, error.message.split("\n", 1)[0] ?? "");
    }
  }
  /** Parsed again, so that no unusual layout is left broken. */
  function checked(text: string): string {
    read(text);
    return text;
  }
  function append(text: string, server: Server): string {
    const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
    const table = `${gap}${stringify({ mcp_servers: { [NAME]: server } }).trim()}\n`;
    return checked(text + (text.includes("\r\n") ? table.replaceAll("\n", "\r\n") : table));
  }
  return { read, append, remove: (text) => checked(text.replace(OUR_TABLE, "")) };
}

/** A server of this name that the person registered another way is theirs, and does the same job. */
function judge(present: unknown, wanted: Server): "absent" | "right" | "outdated" | "theirs" {
  if (present === undefined) return "absent";
  const { command, args } = { ...(present as Partial<Server>) };
  if (isDeepStrictEqual({ command, args }, wanted)) return "right";
  return /wellworn\.js,mcp,--vault,/.test(String(args)) ? "outdated" : "theirs";
}

export function serverAdditions({ connection, program }: Target): Addition[] {
  const { file, under = [] } = wiringOf(connection.host).mcpServer?.(connection) ?? {};
  if (!file) return [];
  const entry = file.endsWith(".toml") ? inToml(file) : inJson(file, under);
  const [command = "", ...args] = serverWords(program);
  const wanted = { command, args };
  function wire(text: string): string {
    const present = entry.read(text);
    if (["right", "theirs"].includes(judge(present, wanted))) return text;
    // Keys that the person has added to our entry, such as `env`, stay.
    return entry.append(entry.remove(text), { ...(present as object | undefined), ...wanted });
  }
  const unwire = (text: string): string => (judge(entry.read(text), wanted) === "theirs" ? text : entry.remove(text));
  return [{ file, add: wire, remove: unwire }];
}
