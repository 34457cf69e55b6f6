import * as z from "zod";
import { count, flag, oneOf, percent, strings, text } from "./field-types.ts";
import { FORMAT } from "./layout.ts";

/** Each description is the setting's comment in a new `config.yaml`, and its row in the manual. */
export const settingsSchema = z.strictObject({
  format: count().default(FORMAT).describe("The vault's format. Leave it as it is."),
  promotion: oneOf(["auto", "ask"]).default("auto").describe("auto promotes ready drafts; ask holds them for you."),
  exclude: z
    .strictObject({
      projects: strings().default([]).describe("Projects that are never captured, by name."),
      paths: strings("\n").default([]).describe("Folders or globs that are never captured, such as ~/clients/**."),
    })
    .prefault({}),
  curator: z
    .strictObject({
      paused: flag().default(false).describe("While true, the curator decides nothing. Scans go on."),
      ready_confidence: percent().default(80).describe("The confidence at which a draft is ready."),
      ready_occurrences: count().default(3).describe("The sessions that a ready draft needs, unless it is a recovery."),
      archive_confidence: percent().default(50).describe("A draft under this confidence is archived."),
      archive_days: count().default(14).describe("A draft with no new evidence or edit for longer is archived."),
      max_promotions: count().default(3).describe("The most automatic promotions per project in promotion_days."),
      promotion_days: count().default(7).describe("The days over which max_promotions is counted."),
      max_skills: count().default(20).describe("No automatic promotion while a project sees this many of our skills."),
      duplicate_keywords: count()
        .default(4)
        .describe("Shared description keywords that make a duplicate, without steps."),
      remind_days: count()
        .default(14)
        .describe("Days after you dismiss a draft before you hear, once, that the work goes on."),
      remind_sessions: count().default(3).describe("The new sessions that this reminder needs."),
    })
    .prefault({}),
  skills: z
    .strictObject({
      trust_sessions: count()
        .default(3)
        .describe("The sessions in which a skill must work, with no misfire, to be trusted."),
      misfire_sessions: count()
        .default(2)
        .describe("Misfires in this many sessions take trust back and ask for review."),
      drift_sessions: count()
        .default(3)
        .describe("An update is proposed when this many latest sessions depart alike. 0 is never."),
      idle_days: count().default(30).describe("Days of work on its project after which an unused skill is idle."),
      cold_days: count().default(90).describe("Days of work after which an unused skill goes cold. 0 is never."),
    })
    .prefault({}),
  ledger: z
    .strictObject({
      expire_days: count()
        .default(0)
        .describe("Months older than this lose the entries that support nothing. 0 keeps all."),
    })
    .prefault({}),
  hosts: z
    .strictObject({
      announce_days: count().default(3).describe("The least days between two words on waiting drafts; 0 for none."),
      codefuse_skills: text().default("~/.codefuse/fuse/skills").describe("Where skills are linked for CodeFuse."),
      statusline: flag()
        .default(false)
        .describe("Whether install adds forges and waiting drafts to Claude Code's status line."),
    })
    .prefault({}),
  share: z
    .strictObject({
      repository: text().default("").describe("The team's repository that share proposes to, such as acme/skills."),
    })
    .prefault({}),
  guards: z
    .strictObject({
      claims: flag().default(false).describe("Refuse a closing or commit message whose figures have no source."),
      reminders: flag().default(false).describe("Name the skills that match a prompt, and ask for skill candidates."),
      review: flag().default(false).describe("Have your agent read a long session, at most once a day, for a draft."),
    })
    .prefault({}),
  agent: z
    .strictObject({
      host: oneOf(["auto", "claude-code", "codex", "gemini", "opencode"])
        .default("auto")
        .describe("The agent for polish, sift, forge and session review. auto picks one that is installed."),
      model: text().default("").describe("The model that it uses. Empty for the agent's own default."),
      timeout_seconds: count().default(180).describe("How long one call of it may take."),
    })
    .prefault({}),
  forge: z
    .strictObject({
      model: text().default("").describe("The model of every role and probe. Empty for agent.model."),
      max_usd: count()
        .default(10)
        .describe("The most dollars that one forge may spend, where the agent reports costs."),
      timeout_seconds: count().default(600).describe("How long one role or probe may take."),
    })
    .prefault({}),
});

export type Settings = z.output<typeof settingsSchema>;

export interface SettingInfo {
  /** With dots, as `wellworn config` takes it. */
  key: string;
  description: string;
  fallback: unknown;
}

function flatten(schema: z.ZodObject, prefix: string): SettingInfo[] {
  return Object.entries<z.ZodType>(schema.shape).flatMap(([name, field]) =>
    field instanceof z.ZodPrefault
      ? flatten(field.unwrap() as z.ZodObject, `${prefix}${name}.`)
      : { key: prefix + name, description: field.description ?? "", fallback: field.parse(undefined) },
  );
}

/** `key` is one that `listSettings` gives. */
export function settingAt(settings: Settings, key: string): unknown {
  return key.split(".").reduce<unknown>((group, name) => (group as Record<string, unknown>)[name], settings);
}

export function listSettings(): SettingInfo[] {
  return flatten(settingsSchema, "");
}
