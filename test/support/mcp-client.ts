import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { CLI, NODE } from "./machine.ts";

/** The SDK's client on a machine's server. `person` answers the host's dialogs; without it the host has none. */
export async function connect(machine, { person = undefined, cwd = machine.home, cli = CLI } = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: person ? { elicitation: {} } : {} });
  if (person) client.setRequestHandler(ElicitRequestSchema, ({ params }) => person(params));
  await client.connect(new StdioClientTransport({ command: NODE, args: [cli, "mcp"], env: machine.env, cwd }));
  onTestFinished(() => client.close());

  /** The tool's text. An error is thrown with its text. */
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  return { client, call, manage: (action, name, input = {}) => call("skill_manage", { action, name, ...input }) };
}

export function skillText(steps = ["make deploy-docs"], fields = "") {
  const procedure = steps.map((step, index) => `${index + 1}. Run \`${step}\``).join("\n");
  return `---\ndescription: Publish the docs. Use when asked to.\n${fields}---\n# Docs\n\n## Procedure\n${procedure}\n`;
}
