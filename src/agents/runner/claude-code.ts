import * as z from "zod";
import { eventsLike, type HostRunner, modelOption, type Tools } from "./host.ts";

const RESULT = z.object({
  type: z.literal("result"),
  is_error: z.boolean(),
  subtype: z.string(),
  result: z.string().optional(),
});

const HEADLESS = ["--print", "--output-format=stream-json", "--verbose"];
const ALONE = ["--no-session-persistence", "--strict-mcp-config"];
const TOOLS: Record<Tools, string[]> = {
  // Safe mode leaves out CLAUDE.md and plugins. `--bare` would too, but it ignores a subscription's login.
  none: ["--tools=", "--disable-slash-commands", "--safe-mode"],
  // Named, so that a default of bypassPermissions in the person's settings does not apply.
  folder: ["--permission-mode=acceptEdits"],
};

export const claudeCode: HostRunner = {
  program: "claude",
  login: "claude auth login",
  launch: ({ tools, model }) => ({
    args: [...HEADLESS, ...ALONE, '--settings={"disableAllHooks":true}', ...TOOLS[tools], ...modelOption(model)],
    env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" },
  }),
  outcome(events) {
    const last = eventsLike(events, RESULT).at(-1);
    return last?.is_error ? { error: last.result ?? last.subtype } : { text: last?.result };
  },
};
