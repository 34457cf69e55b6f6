import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { explainUpgrade, UserError } from "../../vault-schema/user-error.ts";
import { openVault, type Vault } from "../vault/vault.ts";

/** Adds one tool to the server. It imports its actions when it is called, since every session starts a server. */
export type Tool = (server: McpServer, vaultDir: string) => void;

/** The vault is opened for each call, so a changed setting holds at once. All that goes out is redacted. */
export function respond(vaultDir: string, work: (vault: Vault) => Promise<string>): Promise<CallToolResult> {
  return answer(vaultDir, work).catch((error) => Promise.reject(explainUpgrade(error)));
}

async function answer(vaultDir: string, work: (vault: Vault) => Promise<string>): Promise<CallToolResult> {
  const { cleaned } = await import("../redact/agent-text.ts");
  try {
    return { content: [{ type: "text", text: cleaned(await work(await openVault(vaultDir))) }] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { content: [{ type: "text", text: cleaned(error.message) }], isError: true };
  }
}
