// Loopback is open to every user of a machine, and the vault is not. So each address starts with a key that only the
// person who started the site has seen. A cookie would not do: browsers send it to every port, so to others' servers too.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";

const KEY_BYTES = 16;
const KEYED_PATH = new RegExp(`^/([0-9a-f]{${2 * KEY_BYTES}})(/.*)`);
const SOCKET_TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];

/** New for each run, since an open page goes on asking whoever takes the port next. */
export function newKey(): string {
  return randomBytes(KEY_BYTES).toString("hex");
}

function readTable(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

function inHex(port = 0): string {
  return port.toString(16).toUpperCase().padStart(4, "0");
}

/** Only Linux tells whose a connection is. Root can read the vault anyway, and forwards a container's ports. */
function isOwners({ remotePort, localPort }: Socket): boolean {
  if (process.platform !== "linux") return false;
  const row = new RegExp(`^ *\\d+: \\w+:${inHex(remotePort)} \\w+:${inHex(localPort)} (?:\\S+ +){4}(\\d+) `, "gm");
  const users = SOCKET_TABLES.flatMap((table) => [...readTable(table).matchAll(row)].map(([, user]) => Number(user)));
  return users.length > 0 && users.every((user) => user === 0 || user === process.getuid?.());
}

/** The path that a request asks for, without the key; nothing if it may be another user's. */
export function admittedPath({ url = "/", socket }: IncomingMessage, key: string): string | undefined {
  const [, given, path = url] = KEYED_PATH.exec(url) ?? [];
  const hasKey = given !== undefined && timingSafeEqual(Buffer.from(given), Buffer.from(key));
  return hasKey || isOwners(socket) ? path : undefined;
}
