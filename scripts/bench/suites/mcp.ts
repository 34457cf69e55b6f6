import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Bench } from "../bench.ts";
import { CLI, NODE } from "../measure.ts";
import { atEachSize, type Trial } from "../sizes.ts";

const QUERY = "fix the failing tests";

async function connect(home: string): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" });
  const env = { PATH: process.env.PATH ?? "", HOME: home };
  await client.connect(new StdioClientTransport({ command: NODE, args: [CLI, "mcp"], env, cwd: home }));
  return client;
}

async function call(client: Client, name: string, input: Record<string, unknown>): Promise<void> {
  const { isError, content } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
}

async function open(home: string): Promise<Trial> {
  const client = await connect(home);
  const name = "bench-draft";
  await call(client, "skill_manage", { action: "create", name, content: "---\ndescription: Count.\n---\nRound 0." });
  let round = 0;
  function patch(): Promise<void> {
    const change = { old_string: `Round ${round}`, new_string: `Round ${++round}` };
    return call(client, "skill_manage", { action: "patch", name, ...change });
  }
  async function startAndList(): Promise<void> {
    const another = await connect(home);
    await another.listTools();
    await another.close();
  }
  const cases = {
    "MCP start, list the tools, stop": { run: startAndList },
    "MCP search": { run: () => call(client, "search", { query: QUERY }) },
    "MCP read": { run: () => call(client, "read", { name }) },
    "MCP list_drafts": { run: () => call(client, "list_drafts", {}) },
    "MCP skill_manage, a patch": { run: patch },
  };
  return { cases, close: () => client.close() };
}

export default function mcp(bench: Bench): Promise<void> {
  return atEachSize(bench, open);
}
