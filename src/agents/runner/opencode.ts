import { join } from "node:path";
import * as z from "zod";
import { eventsLike, type HostRunner, modelOption, type Tools } from "./host.ts";

const TEXT = z.object({ type: z.literal("text"), part: z.object({ text: z.string() }) });
const FAILURE = z.object({
  type: z.literal("error"),
  error: z.object({ name: z.string(), data: z.object({ message: z.string().optional() }).optional() }),
});
const CONFIG = z.object({ mcp: z.record(z.string(), z.unknown()).optional() });

const AGENT = "wellworn-run";
/** OpenCode has no sandbox and by default asks nothing, so its shell is left to `ask`, which a headless run refuses. */
const PERMISSIONS: Record<Tools, Record<string, string>> = {
  none: { "*": "deny" },
  folder: { "*": "deny", read: "allow", glob: "allow", grep: "allow", edit: "allow", skill: "allow", bash: "ask" },
};

export const opencode: HostRunner = {
  program: "opencode",
  login: "opencode auth login",
  async launch({ tools, model, folder, aside, query }) {
    const env = { OPENCODE_DB: join(aside, "opencode.db"), OPENCODE_DISABLE_CLAUDE_CODE_PROMPT: "1", PWD: folder };
    const { mcp = {} } = await query({ args: ["debug", "config", "--pure"], env }, CONFIG);
    const config = {
      share: "disabled",
      mcp: Object.fromEntries(Object.keys(mcp).map((name) => [name, { enabled: false }])),
      agent: { [AGENT]: { mode: "primary", permission: PERMISSIONS[tools] } },
    };
    return {
      // Without a title, it would send the prompt a second time to have one made.
      args: ["run", "--pure", "--format=json", `--agent=${AGENT}`, "--title=wellworn", ...modelOption(model)],
      env: { ...env, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },
  outcome(events) {
    const failure = eventsLike(events, FAILURE).at(-1)?.error;
    return { text: eventsLike(events, TEXT).at(-1)?.part.text, error: failure?.data?.message ?? failure?.name };
  },
};
