// Most messages and commands can be let through by a glance, before the gate is loaded.
import { HOSTS } from "../hosts/index.ts";
import type { Call } from "./call.ts";
import { isOn } from "./guard-switch.ts";
import type { Reply } from "./reply.ts";

const THREE_DIGITS = /\d[.,]?\d[.,]?\d/;

export async function gateClosingMessage(call: Call): Promise<Reply | undefined> {
  const message = call.text("last_assistant_message") ?? call.text("prompt_response");
  // A subagent's turn ends with a report, which its parent's transcript does not end with.
  const mayClaim =
    message === undefined
      ? HOSTS[call.host].hooks?.withholdsReply && !call.text("agent_id")
      : THREE_DIGITS.test(message);
  if (!mayClaim || !(await isOn(call.vault, "claims"))) return undefined;
  return (await import("./claim-gate.lazy.ts")).judgeClosing(call, message);
}

export async function gateCommit(call: Call): Promise<Reply | undefined> {
  const { command = "" } = call;
  if (!/\bgit\b/.test(command) || !/\bcommit\b/.test(command) || !(await isOn(call.vault, "claims"))) return undefined;
  return (await import("./claim-gate.lazy.ts")).judgeCommit(call, command);
}
