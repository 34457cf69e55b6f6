import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { isMendable } from "../../vault-schema/user-error.ts";
import { errorCode } from "../vault/files.ts";
import { HOME, rootFrom, toUrl } from "./addresses.ts";
import { type LiveSite, liveSite } from "./live-site.ts";
import { ASSETS, assetRoutes, buildId, contentOf, POLICY } from "./render.ts";
import type { Route } from "./route.ts";
import { admittedPath, newKey } from "./visitor.ts";

/** A page on another site can point a name of its own at this machine, but it cannot use one of these. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

const TYPES: Record<string, string> = {
  ...{ ".html": "text/html", ".css": "text/css", ".js": "text/javascript" },
  ...{ ".json": "application/json", ".svg": "image/svg+xml" },
};

const HEADERS = {
  "Content-Security-Policy": `${POLICY}; frame-ancestors 'none'`,
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "private, no-cache",
};

interface Reply {
  status: number;
  type?: string | undefined;
  headers?: Record<string, string>;
  body?: string;
}

/** An open page asks for its version now and then, and reloads once that has changed. */
async function routeReply({ method, headers }: IncomingMessage, address: string, route: Route): Promise<Reply> {
  const version = `"${shortHash(`${buildId()} ${address} ${route.version()}`)}"`;
  const reply = { status: 200, type: TYPES[extname(address)], headers: { ETag: version } };
  if (method === "HEAD") return reply;
  if (headers["if-none-match"] === version) return { ...reply, status: 304 };
  return { ...reply, body: String(await contentOf(await route.load(), { address, mode: "served", version })) };
}

async function faultReply(status: number, address: string, title: string, reason: string): Promise<Reply> {
  const page = { type: "fault", title, reason, line: undefined, file: undefined } as const;
  const version = `"${shortHash(reason)}"`;
  const body = String(await contentOf(page, { address, mode: "served", version }));
  return { status, type: "text/html", headers: { ETag: version }, body };
}

async function pageReply(request: IncomingMessage, live: LiveSite, address: string): Promise<Reply> {
  // The page that says why the vault cannot be read needs its styles and scripts too.
  const isAsset = address.startsWith(`${ASSETS}/`);
  const route = isAsset ? new Map(assetRoutes()).get(address) : (await live.current()).find(address);
  if (route) return routeReply(request, address, route);
  const moved = live.movedTo(address);
  if (moved) return { status: 302, headers: { Location: rootFrom(address) + toUrl(moved) } };
  return faultReply(404, address, "There is no such page", "The note may have been deleted. Try the search.");
}

async function answer(request: IncomingMessage, key: string, live: LiveSite): Promise<Reply> {
  if (!LOOPBACK_HOST.test(request.headers.host ?? "")) return { status: 403, body: "Open this site as localhost.\n" };
  const path = admittedPath(request, key);
  if (!path) return { status: 403, body: "Open the address that `wellworn site` printed. It is new at each start.\n" };
  if (request.method !== "GET" && request.method !== "HEAD") {
    return { status: 405, headers: { Allow: "GET, HEAD" }, body: "This site is read-only.\n" };
  }
  const address = percentDecoded(path.replace(/\?.*/, "")).slice(1) || HOME;
  try {
    return await pageReply(request, live, address);
  } catch (error) {
    if (!isMendable(error)) throw error;
    return faultReply(500, address, "The vault cannot be read", error.message);
  }
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if (errorCode(error) !== "EADDRINUSE" || port === 0) throw error;
    await listen(server, 0);
  }
}

/** Serves until the process ends. The port is a free one if the one asked for is taken. */
export async function serveSite(
  dir: string,
  port: number,
  onBug: (error: unknown) => void,
): Promise<{ port: number; key: string }> {
  buildId();
  const key = newKey();
  const live = liveSite(dir);
  const server = createServer(async (request, response) => {
    const { status, type, headers, body } = await answer(request, key, live).catch((error): Reply => {
      onBug(error);
      return { status: 500, body: "This page failed. The terminal says why.\n" };
    });
    response.writeHead(status, { ...HEADERS, ...headers, "Content-Type": `${type ?? "text/plain"}; charset=utf-8` });
    response.end(body);
  });
  await listen(server, port);
  // The vault is read while the browser starts. A fault is told by the page that meets it again.
  setImmediate(() => live.current().catch(() => undefined));
  return { port: (server.address() as AddressInfo).port, key };
}
