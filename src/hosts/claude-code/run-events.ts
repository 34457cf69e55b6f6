import * as z from "zod";
import { type CommandRun, eventsLike, type RunResult } from "../runner.ts";

const RESULT = z.object({
  type: z.literal("result"),
  is_error: z.boolean(),
  subtype: z.string(),
  result: z.string().optional(),
  total_cost_usd: z.number().optional(),
  permission_denials: z.array(z.object({ tool_use_id: z.string() })).default([]),
});
const START = z.object({ subtype: z.literal("init"), skills: z.array(z.string()) });
const MESSAGE = z.object({ message: z.object({ content: z.array(z.unknown()) }) });
const SHELL_CALL = z.object({ id: z.string(), name: z.literal("Bash"), input: z.object({ command: z.string() }) });
const SKILL_CALL = z.object({ id: z.string(), name: z.literal("Skill"), input: z.object({ skill: z.string() }) });
const TOOL_RESULT = z.object({
  tool_use_id: z.string(),
  is_error: z.boolean().optional(),
  content: z.string().catch(""),
});

export function readEvents(events: unknown[]): RunResult {
  const blocks = eventsLike(events, MESSAGE).flatMap(({ message }) => message.content);
  const results = new Map(eventsLike(blocks, TOOL_RESULT).map((result) => [result.tool_use_id, result]));
  const last = eventsLike(events, RESULT).at(-1);
  function outcomeOf(id: string): CommandRun["outcome"] {
    if (last?.permission_denials.some(({ tool_use_id }) => tool_use_id === id)) return "refused";
    return results.has(id) && !results.get(id)?.is_error ? "ok" : "failed";
  }
  const isOutOfTurns = last?.subtype === "error_max_turns";
  const ending = last?.is_error ? { error: last.result ?? last.subtype } : { text: last?.result };
  return {
    ...(isOutOfTurns ? { isOutOfTurns } : ending),
    commands: eventsLike(blocks, SHELL_CALL).map(({ id, input: { command } }) => ({
      command,
      outcome: outcomeOf(id),
      output: results.get(id)?.content ?? "",
    })),
    loaded: eventsLike(blocks, SKILL_CALL).flatMap(({ id, input }) =>
      outcomeOf(id) === "ok" ? input.skill.replace(/^\//, "") : [],
    ),
    offered: eventsLike(events, START)[0]?.skills,
    costUsd: last?.total_cost_usd,
  };
}
