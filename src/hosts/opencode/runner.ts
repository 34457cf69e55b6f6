import { join } from "node:path";
import * as z from "zod";
import { eventsLike, type HostRunner, modelOption, type Tools } from "../runner.ts";

const TEXT = z.object({ type: z.literal("text"), part: z.object({ text: z.string() }) });
const FAILURE = z.object({
  type: z.literal("error"),
  error: z.object({ name: z.string(), data: z.object({ message: z.string().optional() }).optional() }),
});
const SKILL_CALL = z.object({
  part: z.object({
    tool: z.literal("skill"),
    state: z.object({ status: z.literal("completed"), input: z.object({ name: z.string() }) }),
  }),
});
const STEP = z.object({ type: z.literal("step_finish"), part: z.object({ cost: z.number() }) });
const CONFIG = z.object({ mcp: z.record(z.string(), z.unknown()).optional() });

const AGENT = "wellworn-run";
/** OpenCode has no sandbox and by default asks nothing, so it is given no shell. */
const PERMISSIONS: Record<Tools, Record<string, string>> = {
  none: { "*": "deny" },
  folder: { "*": "deny", read: "allow", glob: "allow", grep: "allow", edit: "allow" },
  skills: { "*": "deny", read: "allow", glob: "allow", grep: "allow", skill: "allow" },
};

export const runner: HostRunner = {
  login: "opencode auth login",
  skillFolder: ".opencode/skills",
  reportsCost: true,
  whyNoShell: () => "OpenCode is given no shell, since it has no sandbox",
  async launch({ tools, model, settingsFolder, query }) {
    const env = { OPENCODE_DB: join(settingsFolder, "opencode.db"), OPENCODE_DISABLE_CLAUDE_CODE_PROMPT: "1" };
    const { mcp = {} } = await query({ args: ["debug", "config", "--pure"], env }, CONFIG);
    const config = {
      share: "disabled",
      mcp: Object.fromEntries(Object.keys(mcp).map((name) => [name, { enabled: false }])),
      agent: { [AGENT]: { mode: "primary", permission: PERMISSIONS[tools] } },
    };
    return {
      // Without a title, it would send the prompt a second time to have one made.
      args: ["run", "--pure", "--format=json", `--agent=${AGENT}`, "--title=wellworn", ...modelOption(model)],
      // A linked skill could hide the folder's of the same name.
      env: { ...env, OPENCODE_DISABLE_EXTERNAL_SKILLS: "1", OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },
  readEvents(events) {
    const failure = eventsLike(events, FAILURE).at(-1)?.error;
    return {
      text: eventsLike(events, TEXT).at(-1)?.part.text,
      error: failure?.data?.message ?? failure?.name,
      commands: [],
      loaded: eventsLike(events, SKILL_CALL).map(({ part }) => part.state.input.name),
      costUsd: eventsLike(events, STEP).reduce((sum, { part }) => sum + part.cost, 0),
    };
  },
};
