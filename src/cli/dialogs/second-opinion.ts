import { askOpinion, planQuestion, retireWith } from "../../forge/ask-second-opinion.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm } from "../ask.ts";
import { narrator } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";
import { type AgentOptions, consentTo } from "./consent.ts";

/** The person decides. An answer other than theirs only has them asked once more. */
export async function retireAfterOpinion(vault: Vault, name: string, options: AgentOptions): Promise<void> {
  const question = await planQuestion(vault, name);
  const agent = await consentTo(vault, question.prompt, options);
  if (!agent) return;
  const [opinion, say] = [await askOpinion(question, agent), narrator(options)];
  say(`\n${opinion.answer}\n`);
  if (
    opinion.verdict !== "retire" &&
    !(await confirm(`It would ${opinion.verdict} the skill. Archive it all the same?`, options))
  ) {
    return say(`${question.skill.name} stays.`);
  }
  printDecided([await retireWith(vault, question.skill, opinion)], options.json);
}
