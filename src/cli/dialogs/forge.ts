import { isCancel, text } from "@clack/prompts";
import type { ForgeRecord } from "../../../vault-schema/forge-record.ts";
import type { GivenBrief } from "../../forge/brief.ts";
import { print, textOf } from "../terminal.ts";

async function askCriteria(suggested: string[]): Promise<string[] | undefined> {
  print(`Unless you give criteria, these hold:\n${suggested.map((criterion) => `- ${criterion}`).join("\n")}`);
  const criteria: string[] = [];
  for (;;) {
    const message =
      criteria.length === 0 ? "What must it achieve? Enter keeps those." : "And what else? Enter goes on.";
    const typed = await text({ message });
    if (isCancel(typed)) return undefined;
    if (!typed?.trim()) return criteria;
    criteria.push(typed);
  }
}

/** Asks for what was not given, and returns what the person typed. Nothing if they cancel. */
export async function askBrief(suggested: ForgeRecord, given: GivenBrief): Promise<GivenBrief | undefined> {
  const message = "Which words asked for this skill? Enter keeps these.";
  const trigger =
    given.trigger ?? (await text({ message, placeholder: textOf(suggested.trigger).replace(/\s+/g, " ") }));
  if (isCancel(trigger)) return undefined;
  const criteria = given.criteria ?? (await askCriteria(suggested.criteria));
  return (
    criteria && { trigger: trigger?.trim() ? trigger : undefined, criteria: criteria.length > 0 ? criteria : undefined }
  );
}
