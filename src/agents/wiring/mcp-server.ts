// The MCP server's entry in a host's settings.
import { isDeepStrictEqual } from "node:util";
import type { Addition, ServerPlace } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { textAt } from "../../hosts/disk.ts";
import { add, remove, valueAt } from "../../hosts/json-text.ts";
import { addTomlTable, removeTomlTable, replaceTomlValue, tomlValueAt } from "../../hosts/toml-text.ts";
import { serverWords } from "./program.ts";
import type { Target } from "./target.ts";

const NAME = "wellworn";

type Server = { command: string; args: string[] };

/** Our entry in the text of one settings file. */
interface ServerEntry {
  read: (text: string) => unknown;
  /** Keys that the person has added to our entry, such as `env`, stay. */
  write: (text: string, server: Server) => string;
  remove: (text: string) => string;
}

function inJson({ file: path, under = [] }: ServerPlace): ServerEntry {
  const at = [...under, "mcpServers", NAME];
  const read = (text: string): unknown => valueAt({ path, text }, at);
  const without = (text: string): string => remove({ path, text }, at);
  return {
    read,
    write: (text, server) => add({ path, text: without(text) }, at, { ...Object(read(text)), ...server }),
    remove: without,
  };
}

function inToml({ file: path }: ServerPlace): ServerEntry {
  const at: [string, string] = ["mcp_servers", NAME];
  const read = (text: string): unknown => tomlValueAt({ path, text }, at);
  function write(original: string, server: Server): string {
    if (read(original) === undefined) return addTomlTable({ path, text: original }, at, server);
    const pairs = Object.entries(server);
    return pairs.reduce((text, [key, value]) => replaceTomlValue({ path, text }, [...at, key], value), original);
  }
  return { read, write, remove: (text) => removeTomlTable({ path, text }, at) };
}

function entryIn(place: ServerPlace): ServerEntry {
  return place.file.endsWith(".toml") ? inToml(place) : inJson(place);
}

function wantedServer({ program }: Target): Server {
  const [command = "", ...args] = serverWords(program);
  return { command, args };
}

/** A server of this name that the person registered another way is theirs, and does the same job. */
function judge(present: unknown, wanted: Server): "absent" | "right" | "outdated" | "theirs" {
  if (present === undefined) return "absent";
  const { command, args } = { ...(present as Partial<Server>) };
  if (isDeepStrictEqual({ command, args }, wanted)) return "right";
  return /wellworn\.js,mcp,--vault,/.test(String(args)) ? "outdated" : "theirs";
}

export function serverAdditions(target: Target): Addition[] {
  const own = wiringOf(target.connection.host).mcpServer?.(target.connection);
  if (!own) return [];
  const wanted = wantedServer(target);
  return [own, ...(own.elsewhere ?? [])].map((place) => {
    const entry = entryIn(place);
    const is = (text: string, ...states: string[]): boolean => states.includes(judge(entry.read(text), wanted));
    return {
      file: place.file,
      add: (text) => (place === own && is(text, "absent", "outdated") ? entry.write(text, wanted) : text),
      remove: (text) => (is(text, "right", "outdated") ? entry.remove(text) : text),
    };
  });
}

/** The file whose server of our name is the person's own, which `install` leaves as it is. */
export function fileWithTheirServer(target: Target): string | undefined {
  const place = wiringOf(target.connection.host).mcpServer?.(target.connection);
  const present = place && entryIn(place).read(textAt(place.file) ?? "");
  return judge(present, wantedServer(target)) === "theirs" ? place?.file : undefined;
}
