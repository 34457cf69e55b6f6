import { planPolish, polish } from "../../authoring/polish.ts";
import { skillPart } from "../../authoring/polish-prompt.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, printJson, styled } from "../terminal.ts";
import { printChanges } from "../views/changes.ts";
import { lessonJson } from "../views/lesson-json.ts";
import { type AgentOptions, consentTo } from "./consent.ts";

/** Asks, has the draft rewritten, and shows what changed. Returns the draft's name if anything did. */
export async function polishAndShow(
  vault: Vault,
  name: string,
  options: AgentOptions & { note?: string },
): Promise<string | undefined> {
  const plan = await planPolish(vault, name, options.note);
  const agent = await consentTo(vault, plan.prompt, options);
  if (!agent) return undefined;
  const { before, after } = await polish(vault, plan, agent);
  const changed = after !== before;
  if (options.json) printJson({ ...lessonJson(after), changed });
  else if (changed) {
    print();
    printChanges(skillPart(before), skillPart(after));
    print("\nPolished ", styled("bold", after.name), ". It waits for you.");
  } else print(`${agent.host} left ${after.name} as it was.`);
  return changed ? after.name : undefined;
}
