import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { serverAdditions } from "../../src/agents/wiring/mcp-server.ts";

function additionFor(node) {
  const program = { node, folder: "/pkg", vault: `/it's "my" \\vault` };
  return serverAdditions({ connection: { host: "codex", folder: "/codex" }, program })[0];
}

const { add, remove } = additionFor("/bin/node");
const OURS = { command: "/bin/node", args: ["/pkg/dist/wellworn.js", "mcp", "--vault", `/it's "my" \\vault`] };
const parsed = (text) => parse(text.replace(/^\ufeff/, ""));

test.each([
  "",
  'mcp_servers = { notes = { command = "notes" } }\n',
  'mcp_servers={notes.command="}"} # mine\r\n[tui]\r\nbell = true',
  "\ufeff'mcp_servers' = {}\n",
  'mcp_servers = {\n  notes = { command = "notes" }, # mine\n}\n',
  'mcp_servers.notes.command = "notes"\n[tui]\n',
  '[mcp_servers]\nnotes = { command = "notes" }\n',
  '[ "mcp_servers" . notes ]\r\ncommand = "notes"\r\n\r\n',
  'instructions = """\n[mcp_servers.wellworn]\ncommand = "no"\n"""\n',
])("%j gets our server, another Node's in its place, and then its bytes back", (text) => {
  const wired = add(text);
  const before = parsed(text);
  expect(parsed(wired)).toEqual({ ...before, mcp_servers: { ...before.mcp_servers, wellworn: OURS } });
  expect(add(wired)).toBe(wired);
  expect(additionFor("/new/node").add(wired)).toBe(wired.replace("/bin/node", "/new/node"));
  expect(remove(wired)).toBe(text);
});

const PAIRS = ['command = "n"', 'args = [\n"wellworn.js", "mcp", "--vault", "v",\n]'];
test.each([
  [`[mcp_servers."wellworn"]\n${PAIRS.join("\n\n")}\n[mcp_servers.wellworn.env]\nA = "1"\n[tui]\n`, "[tui]\n"],
  [`[mcp_servers]\nwellworn.${PAIRS[0]}\na.url = "u"\nwellworn.${PAIRS[1]}\n`, '[mcp_servers]\na.url = "u"\n'],
  [`mcp_servers = { wellworn = { ${PAIRS.join(", ")} }, a = {} }`, "mcp_servers = { a = {} }"],
])("our server is taken out of %j, as another tool has rewritten it", (text, left) => {
  expect(remove(text)).toBe(left);
});

test("servers that are no table are named as the cause", () => {
  expect(() => add('a = 1\nmcp_servers = ["notes"]\n')).toThrow(/config\.toml:2: `mcp_servers` should be a table/);
});
