import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { ifPresent, readText } from "../../vault/files.ts";
import { eventsLike, type HostRunner, modelOption } from "./host.ts";

const PIECE = z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() });
const TOOL_RESULT = z.object({ type: z.literal("tool_result") });
const FAILURE = z.object({ type: z.literal("result"), error: z.object({ message: z.string() }) });

const ALONE = { hooksConfig: { enabled: false } };
const NO_TOOLS = { tools: { core: [] }, skills: { enabled: false } };

export const gemini: HostRunner = {
  program: "gemini",
  login: "gemini",
  launch({ tools, model, folder }) {
    // A folder's settings outrank the person's, and leave an administrator's in force.
    mkdirSync(join(folder, ".gemini"), { recursive: true });
    const settings = { ...ALONE, ...(tools === "none" && NO_TOOLS) };
    writeFileSync(join(folder, ".gemini", "settings.json"), JSON.stringify(settings));
    const mode = `--approval-mode=${tools === "none" ? "default" : "auto_edit"}`;
    // The list of allowed servers cannot be empty, so it names one that does not exist.
    const alone = ["--extensions=none", "--allowed-mcp-server-names=wellworn-none"];
    return {
      args: ["--output-format=stream-json", mode, ...alone, ...modelOption(model)],
      env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    };
  },
  outcome(events) {
    const closing = events.slice(events.findLastIndex((event) => TOOL_RESULT.safeParse(event).success) + 1);
    const pieces = eventsLike(closing, PIECE).map(({ content }) => content);
    return { text: pieces.join(""), error: eventsLike(events, FAILURE).at(-1)?.error.message };
  },
  removeTraces(folder) {
    for (const kept of ["tmp", "history"]) {
      const root = join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini", kept);
      for (const name of ifPresent(() => readdirSync(root)) ?? []) {
        const project = readText(root, name, ".project_root")?.trim();
        if (project?.toLowerCase() === folder.toLowerCase()) rmSync(join(root, name), { recursive: true, force: true });
      }
    }
  },
};
