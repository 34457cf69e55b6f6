import { execFile, spawn } from "node:child_process";
import { chmodSync, cpSync, globSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serveSite } from "../../scripts/serve-site.ts";
import { addDraft } from "../support/drafts.ts";
import { CLI, machine } from "../support/machine.ts";

const m = machine();
let site;

/** Sends the path and the Host header as they are, which `fetch` would not. */
function ask(path, options = {}) {
  return new Promise((done, fail) => {
    request(site.url, { path, ...options }, async (response) => {
      done({ status: response.statusCode, headers: response.headers, body: (await response.toArray()).join("") });
    })
      .on("error", fail)
      .end();
  });
}

beforeAll(async () => {
  addDraft(m, "tidy");
  site = await serveSite(CLI, { env: m.env });
});
afterAll(() => site.stop());

test("it listens on loopback, and answers only to loopback's names", async () => {
  expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await ask("/", { headers: { Host: "localhost:9000" } })).status).toBe(200);
  for (const Host of ["example.com", "localhost.example.com"]) {
    expect(await ask("/", { headers: { Host } })).toMatchObject({
      status: 403,
      body: expect.not.stringContaining("tidy"),
    });
  }
});

test.runIf(process.platform === "linux" && process.getuid() === 0)(
  "another user of the machine gets no page",
  async () => {
    const script = `exec 3<>/dev/tcp/127.0.0.1/${new URL(site.url).port} && echo connected || exit
    trap "" PIPE; printf 'GET / HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3; cat <&3; true`;
    const visit = async (uid) => (await promisify(execFile)("bash", ["-c", script], { uid, cwd: "/" })).stdout;
    expect(await visit(0)).toContain("200 OK");
    expect(await visit(65534)).toMatch(/^connected\nHTTP\/1.1 403 /);
  },
);

/** The environment of a site that takes this machine for another system. */
function envOn(platform) {
  const pretend = `Object.defineProperty(process, "platform", { value: "${platform}" })`;
  return { ...m.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(pretend)}` };
}

test("where the system does not tell who connects, only the printed address gives a page", async () => {
  const mac = await serveSite(CLI, { env: envOn("darwin") });
  onTestFinished(mac.stop);
  const otherRuns = new URL(site.url).pathname;
  for (const path of ["/", "/drafts/tidy.html", "/search/guides.json", "/nothing", otherRuns, `/${"é".repeat(32)}/`]) {
    const response = await fetch(new URL(path, mac.url));
    expect([response.status, await response.text()]).toEqual([403, expect.stringMatching(/^Open the address/)]);
  }
  const moved = await fetch(`${mac.url}skills/tidy/SKILL.html`);
  expect([moved.status, moved.url]).toEqual([200, `${mac.url}drafts/tidy.html`]);
});

test.runIf(process.platform === "linux")("on Linux, a page left open by an earlier run still loads", async () => {
  expect((await ask(`/${"0".repeat(32)}/drafts/tidy.html`)).status).toBe(200);
});

test.each([
  ["linux", "xdg-open", /^arguments: http:\/\/127\.0\.0\.1:\d+\/\n$/],
  ["darwin", "osascript", /^arguments: \nopen location "http:\/\/127\.0\.0\.1:\d+\/\w{32}\/"\n$/],
])("on %s, the key is in no argument of %s, which other users could read", async (platform, opener, expected) => {
  const bin = mkdtempSync(join(tmpdir(), "opener-"));
  writeFileSync(join(bin, opener), '#!/bin/sh\n{ echo "arguments: $*"; cat; } > "$0.seen"\n', { mode: 0o755 });
  const env = { ...envOn(platform), PATH: `${bin}:${m.env.PATH}` };
  const child = spawn(process.execPath, [CLI, "site", "--port", "0"], { env, stdio: "ignore" });
  onTestFinished(() => void child.kill());
  await expect.poll(() => readFileSync(join(bin, `${opener}.seen`), "utf8"), { timeout: 20_000 }).toMatch(expected);
});

test("it takes GET and HEAD alone", async () => {
  expect(await ask("/", { method: "HEAD" })).toMatchObject({ status: 200, body: "" });
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS"]) expect((await ask("/", { method })).status).toBe(405);
});

test.each([
  "/config.yaml",
  "/.git/config",
  "/drafts/tidy.md",
  "/assets/../server/entry.mjs",
  "/assets/%2e%2e/%2e%2e/wellworn.js",
  "/_image?href=/assets/icon.svg",
  "/%E0%A4%A",
])("%s is no page", async (path) => {
  expect(await ask(path)).toMatchObject({ status: 404, body: expect.stringContaining("There is no such page") });
});

test("the page for a wrong address links to this origin alone", async () => {
  const { body } = await ask("//example.com/x");
  expect(body).not.toContain("example.com");
});

test("a page forbids inline code and other origins", async () => {
  const { headers } = await ask("/drafts/tidy.html");
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self'/);
});

test("a secret pasted into a note is named and not shown", async () => {
  const token = `ghp_${"a1B2c3D4e5".repeat(3)}f6G7h8`;
  addDraft(m, "leaky", { more: `Use ${token}` });
  const { body } = await ask("/drafts/leaky.html");
  expect(body).toContain("holds a secret");
  expect(body + (await ask("/search/guides.json")).body).not.toContain(token);
});

test("invalid settings get a page that says so, until they are mended", async () => {
  const config = m.read("config.yaml");
  m.write("config.yaml", "format: 1\ncurator: [");
  expect(await ask("/")).toMatchObject({ status: 500, body: expect.stringContaining("config.yaml") });
  m.write("config.yaml", config);
  expect((await ask("/")).status).toBe(200);
});

test("a taken port gives way to a free one", async () => {
  const { port } = new URL(site.url);
  const second = await serveSite(CLI, { env: m.env }, "--port", port);
  onTestFinished(second.stop);
  expect(second.output).toContain(`Port ${port} is taken`);
  expect((await fetch(second.url)).status).toBe(200);
});

test("it runs from a read-only copy of the build, and an empty vault tells how to start", async () => {
  const copy = mkdtempSync(join(tmpdir(), "package-"));
  cpSync(dirname(CLI), join(copy, "dist"), { recursive: true });
  cpSync(resolve(CLI, "../../package.json"), join(copy, "package.json"));
  const paths = globSync("**", { cwd: copy });
  const setModes = (mode) => ["", ...paths].map((path) => chmodSync(join(copy, path), mode));
  setModes(0o555);
  onTestFinished(() => setModes(0o755));
  const empty = machine();
  const elsewhere = await serveSite(join(copy, "dist/wellworn.js"), { env: empty.env, cwd: copy });
  onTestFinished(elsewhere.stop);
  expect(await (await fetch(elsewhere.url)).text()).toMatch(/This vault is empty.*wellworn\.js scan/s);
  expect(globSync("**", { cwd: copy })).toEqual(paths);
  expect(empty.has(".")).toBe(false);
});

test("the built site does not tell where it was built", () => {
  const files = globSync(join(dirname(CLI), "site/**/*.*"));
  expect(files.length).toBeGreaterThan(5);
  expect(files.filter((file) => readFileSync(file, "utf8").includes(`${resolve(CLI, "../..")}/`))).toEqual([]);
});
