import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Bench } from "../bench.ts";
import { ledgerVault } from "../ledger-vault.ts";
import { CLI, nodeAlone, race, runCli } from "../measure.ts";

const ENTRIES = 10_000;
const QUERY = "fix the failing tests";

async function connect(home: string): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" });
  const env = { PATH: process.env.PATH ?? "", HOME: home };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], env, cwd: home }));
  return client;
}

async function call(client: Client, name: string, input: Record<string, unknown>): Promise<void> {
  const { isError, content } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
}

export default async function mcp(bench: Bench): Promise<void> {
  const home = await ledgerVault(bench, ENTRIES);
  async function startAndList(): Promise<void> {
    const client = await connect(home);
    await client.listTools();
    await client.close();
  }
  const start = await race({ run: startAndList }, nodeAlone(home), 7);
  bench.report({ work: "MCP server: start, list its tools, stop", beside: "node -e 0", ...start });

  const client = await connect(home);
  try {
    const search = { run: () => call(client, "search", { query: QUERY }) };
    await search.run();
    const searching = await race(search, { run: () => runCli(["search", QUERY], { home }) }, 5);
    bench.report({ work: `MCP search, ${ENTRIES} entries`, beside: "the search command", ...searching, goal: 1 });

    const name = "bench-draft";
    await call(client, "skill_manage", { action: "create", name, content: "---\ndescription: Count.\n---\nRound 0." });
    let round = 0;
    const patch = (): Promise<void> =>
      call(client, "skill_manage", {
        action: "patch",
        name,
        old_string: `Round ${round}`,
        new_string: `Round ${++round}`,
      });
    const patching = await race({ run: patch }, nodeAlone(home), 5);
    bench.report({ work: `MCP patch and commit, ${ENTRIES} entries`, beside: "node -e 0", ...patching });
    // Other suites share this vault.
    await call(client, "skill_manage", { action: "delete", name });
  } finally {
    await client.close();
  }
}
