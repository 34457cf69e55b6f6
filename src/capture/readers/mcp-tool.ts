import type { Tool } from "../events.ts";

/** Fetching a skill from Wellworn's own server is how a cold skill is used, so it counts as that. */
export function mcpTool(server: string, tool: string, input: Record<string, unknown> = {}): Tool {
  const fetchesSkill = server.includes("wellworn") && /^(?:get|show|read|load|use)(?:[-_]skill)?$/.test(tool);
  if (fetchesSkill && typeof input.name === "string") return { kind: "skill", name: input.name };
  return { kind: "mcp", name: `${server}/${tool}` };
}
