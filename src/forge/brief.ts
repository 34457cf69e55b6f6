// The trigger and the criteria of a forge: as the person gives them, or else as the draft and its evidence have them.
import type { Lesson } from "../../vault-schema/contents.ts";
import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { triggerOf } from "../lifecycle/trigger.ts";
import { entryAt } from "../lookup/find-entry.ts";
import { cleaned } from "../redact/agent-text.ts";
import type { Vault } from "../vault/vault.ts";

const MAX_LENGTH = 4000;
const MOST_CRITERIA = 10;

export interface GivenBrief {
  trigger?: string | undefined;
  kind?: ForgeRecord["trigger_kind"];
  criteria?: string[] | undefined;
}

type Trigger = Pick<ForgeRecord, "trigger" | "trigger_from">;

function checked(what: string, text: string): string {
  if (text.length > MAX_LENGTH) throw new UserError(`${what} is over 4,000 characters`, 2);
  const result = cleaned(text).trim();
  if (!result) throw new UserError(`${what} is empty`, 2);
  return result;
}

/** What the person said in a run, where the skill is one that is asked for. A habit or a recovery follows any prompt. */
async function recordedTrigger(vault: Vault, lesson: Lesson): Promise<Trigger> {
  const phrases = [...lesson.description.matchAll(/"([^"]+)"/g)].map(([, phrase = ""]) => phrase.toLowerCase());
  for (const { path } of lesson.runs) {
    const entry = await entryAt(vault, path);
    const said = entry?.turns.flatMap(({ request, prompt }) => [request, prompt]) ?? [];
    const asking = said.find((text) => phrases.some((phrase) => text?.toLowerCase().includes(phrase)));
    const trigger = asking ?? (lesson.origin === "requested" ? said.find(Boolean) : undefined);
    if (trigger) return { trigger, trigger_from: path };
  }
  return { trigger: cleaned(triggerOf(lesson)) };
}

/** Of the drafts that an agent writes, only those of the session review cite runs. */
function kindOf({ origin, runs }: Lesson): ForgeRecord["trigger_kind"] {
  if (origin !== "agent") return "person";
  return runs.length > 0 ? "review" : "agent";
}

function statedCriteria(lesson: Lesson): string[] {
  const checks = withRole(lesson, "verification").map(({ markdown }) => `The skill's verification holds: ${markdown}`);
  return [`Following the skill alone achieves this: ${lesson.description}`, ...checks].slice(0, MOST_CRITERIA);
}

export async function briefFor(
  vault: Vault,
  lesson: Lesson,
  { trigger, kind, criteria = statedCriteria(lesson) }: GivenBrief,
): Promise<Trigger & Pick<ForgeRecord, "criteria" | "trigger_kind">> {
  if (criteria.length > MOST_CRITERIA) throw new UserError(`give at most ${MOST_CRITERIA} criteria`, 2);
  return {
    ...(trigger === undefined ? await recordedTrigger(vault, lesson) : { trigger: checked("the trigger", trigger) }),
    trigger_kind: kind ?? (trigger === undefined ? kindOf(lesson) : "person"),
    criteria: criteria.map((criterion) => checked("a criterion", criterion).replace(/\s+/g, " ")),
  };
}
