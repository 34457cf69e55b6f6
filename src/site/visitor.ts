// Loopback is open to every user of a machine, and the vault is not. Linux tells whose a connection is.
import { readFileSync } from "node:fs";
import type { Socket } from "node:net";

const SOCKET_TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];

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

/** Root can read the vault anyway, and forwards a container's ports. A connection that is not listed passes too. */
export function isAnotherUsers({ remotePort, localPort }: Socket): boolean {
  const row = new RegExp(`^ *\\d+: \\w+:${inHex(remotePort)} \\w+:${inHex(localPort)} (?:\\S+ +){4}(\\d+) `, "gm");
  return SOCKET_TABLES.some((table) =>
    [...readTable(table).matchAll(row)].some(([, user]) => ![0, process.getuid?.()].includes(Number(user))),
  );
}
