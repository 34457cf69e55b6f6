import { checkMessage } from "../../src/guards/gate/check.ts";
import { readSession } from "../../src/guards/session.ts";
import { machine } from "./machine.ts";
import { transcript } from "./transcript.ts";

export const begun = () => transcript().prompt("Fix the cart");

/** What the claim gate doubts in a message that closes this session, as "412 stale". */
export function found(message, session, ...subagents) {
  const { home } = machine();
  for (const subagent of subagents) subagent.save(home);
  const read = () => readSession("claude-code", session.save(home));
  return checkMessage(message, read).map(({ figure, cause }) => `${figure.value} ${cause}`);
}
