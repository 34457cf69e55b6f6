import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { namesAt } from "../disk.ts";
import { eventsLike, type HostRunner, modelOption, type Tools } from "../runner.ts";
import { gemini } from "./host.ts";
import { markedRoot } from "./reader/folder.ts";

const PIECE = z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() });
const TOOL_RESULT = z.object({ type: z.literal("tool_result") });
const SKILL_CALL = z.object({
  tool_name: z.literal("activate_skill"),
  tool_id: z.string(),
  parameters: z.object({ name: z.string() }),
});
const SUCCESS = TOOL_RESULT.extend({ tool_id: z.string(), status: z.literal("success") });
const FAILURE = z.object({ type: z.literal("result"), error: z.object({ message: z.string() }) });

const ISOLATED = { hooksConfig: { enabled: false } };
const READING = ["read_file", "list_directory", "glob", "grep_search"];
/** Its file tools keep to the working folder. Its shell has no sandbox without a container, and is left out. */
const TOOLS: Record<Tools, object> = {
  none: { tools: { core: [] }, skills: { enabled: false } },
  folder: { tools: { core: [...READING, "write_file", "replace"] }, skills: { enabled: false } },
  skills: { tools: { core: [...READING, "activate_skill"], allowed: ["activate_skill"] } },
};

export const runner: HostRunner = {
  login: "gemini",
  skillFolder: ".agents/skills",
  reportsCost: false,
  whyNoShell: () => "Gemini CLI is given no shell, since it would run outside a sandbox",
  launch({ tools, model, folder }) {
    // A folder's settings outrank the person's, and leave an administrator's in force.
    mkdirSync(join(folder, ".gemini"), { recursive: true });
    const settings = { ...ISOLATED, ...TOOLS[tools] };
    writeFileSync(join(folder, ".gemini", "settings.json"), JSON.stringify(settings));
    const mode = `--approval-mode=${tools === "folder" ? "auto_edit" : "default"}`;
    // The list of allowed servers cannot be empty, so it names one that does not exist.
    const isolated = ["--extensions=none", "--allowed-mcp-server-names=wellworn-none"];
    return {
      args: ["--output-format=stream-json", mode, ...isolated, ...modelOption(model)],
      env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    };
  },
  readEvents(events) {
    const closing = events.slice(events.findLastIndex((event) => TOOL_RESULT.safeParse(event).success) + 1);
    const pieces = eventsLike(closing, PIECE).map(({ content }) => content);
    const succeeded = eventsLike(events, SUCCESS).map(({ tool_id }) => tool_id);
    const calls = eventsLike(events, SKILL_CALL).filter(({ tool_id }) => succeeded.includes(tool_id));
    return {
      text: pieces.join(""),
      error: eventsLike(events, FAILURE).at(-1)?.error.message,
      commands: [],
      loaded: calls.map(({ parameters }) => parameters.name),
    };
  },
  removeTraces(folder) {
    for (const kept of ["tmp", "history"]) {
      const root = join(gemini.folder(), kept);
      for (const name of namesAt(root)) {
        const project = markedRoot(join(root, name));
        if (project?.toLowerCase() === folder.toLowerCase()) rmSync(join(root, name), { recursive: true, force: true });
      }
    }
  },
};
