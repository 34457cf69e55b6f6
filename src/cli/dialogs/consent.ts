// The choice of the person's agent, and their consent to what is sent to it.

import type { Command } from "commander";
import { type Agent, chooseAgent } from "../../agents/runner/choose.ts";
import { RUNNABLE_HOSTS } from "../../hosts/adapters.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm } from "../ask.ts";
import type { Flags } from "../command-spec.ts";
import { narrator, print, printJson } from "../terminal.ts";

export interface AgentOptions extends Flags {
  agent?: string;
  model?: string;
}

export const AGENT_HELP = `${RUNNABLE_HOSTS.slice(0, -1).join(", ")} or ${RUNNABLE_HOSTS.at(-1)} (default: the setting agent.host)`;

export function withAgentOptions(command: Command): Command {
  return command
    .option("--agent <host>", AGENT_HELP)
    .option("--model <name>", "the model (default: the setting agent.model)")
    .option("--dry-run", "print what would be sent, and send nothing")
    .option("-y, --yes", "send it without asking")
    .option("--json", "print JSON");
}

/** Shows all that would be sent, and asks. Returns the agent to send it to, or nothing if it is not to be sent. */
export async function consentTo(vault: Vault, prompt: string, options: AgentOptions): Promise<Agent | undefined> {
  if (options.dryRun) {
    if (options.json) printJson({ prompt });
    else print(prompt);
    return undefined;
  }
  const { host, model, ...limits } = vault.settings.agent;
  const agent = chooseAgent({ ...limits, host: options.agent ?? host, model: options.model ?? model });
  const say = narrator(options);
  say(`This goes to ${agent.host}, in one call (${counted(prompt.length, "character")}):\n`);
  say(`${prompt.replace(/^/gm, "│ ")}\n`);
  if (await confirm(`Send it to ${agent.host}?`, options)) {
    say(`Waiting for ${agent.host}, for up to ${agent.timeoutSeconds} s.`);
    return agent;
  }
  say("Nothing was sent.");
  return undefined;
}
