import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { textAt } from "../disk.ts";
import { findProgram } from "../find-program.ts";
import { valueAt } from "../json-text.ts";
import { type HostRunner, type Launch, modelOption, type Setup, type Tools } from "../runner.ts";
import { claudeCode } from "./host.ts";
import { readEvents } from "./run-events.ts";

const HEADLESS = ["--print", "--output-format=stream-json", "--verbose"];
/** No transcript, and none of the person's MCP servers. */
const ISOLATED = ["--no-session-persistence", "--strict-mcp-config"];
// Safe mode leaves out CLAUDE.md and plugins. `--bare` would too, but it ignores a subscription's login.
const NO_EXTENSIONS = ["--disable-slash-commands", "--safe-mode"];
const TOOLS: Record<Tools, string[]> = {
  // Each mode is named, so that a default of bypassPermissions in the person's settings does not apply.
  none: ["--tools=", ...NO_EXTENSIONS, "--permission-mode=dontAsk"],
  // Restricted mode keeps the file tools in the folder, and ignores what the person or a project has allowed.
  folder: ["--tools=Bash,Read,Write,Edit,Glob,Grep", ...NO_EXTENSIONS, "--restricted", "--permission-mode=acceptEdits"],
  // A personal skill would hide the folder's of the same name. Offered nothing but skills, a model loads too many.
  skills: [
    "--tools=Skill,Read,Glob,Grep,Bash",
    "--setting-sources=project",
    "--permission-mode=dontAsk",
    "--max-turns=3",
  ],
};

/** What must still hold where the person's settings are left out: how the model is reached, and what they forbid. */
const KEPT_SETTINGS = z.object({
  env: z.record(z.string(), z.coerce.string()).optional().catch(undefined),
  permissions: z.object({ deny: z.array(z.string()).optional() }).optional(),
  ...Object.fromEntries(
    ["model", "apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "forceLoginMethod"].map(
      (key) => [key, z.string().optional().catch(undefined)],
    ),
  ),
});

function withSandboxSettings({ tools, settingsFolder, hidden = [], refused = [] }: Setup): Launch {
  const path = join(claudeCode.folder(), "settings.json");
  const own = valueAt({ path, text: textAt(path) ?? "" }, []);
  const { env, permissions, ...access } = KEPT_SETTINGS.safeParse(own).data ?? {};
  const settings = {
    ...access,
    disableAllHooks: true,
    permissions: { deny: [...(permissions?.deny ?? []), ...refused.map((start) => `Bash(${start}*)`)] },
    // Where the sandbox cannot start, each command that does more than look needs an approval that nobody gives.
    sandbox: {
      enabled: tools === "folder",
      autoAllowBashIfSandboxed: true,
      allowUnsandboxedCommands: false,
      filesystem: { denyRead: hidden },
      network: { allowedDomains: [] },
    },
  };
  const file = join(settingsFolder, "settings.json");
  writeFileSync(file, JSON.stringify(settings));
  return { args: [`--settings=${file}`], env };
}

function whyNoShell(): string | undefined {
  const consequence = "so it refuses most commands";
  if (process.platform === "win32") return `Claude Code has no sandbox on Windows, ${consequence}`;
  const isReady = process.platform === "darwin" || ["bwrap", "socat"].every(findProgram);
  return isReady ? undefined : `Claude Code's sandbox needs bubblewrap and socat installed, ${consequence}`;
}

export const runner: HostRunner = {
  login: "claude auth login",
  skillFolder: ".claude/skills",
  reportsCost: true,
  whyNoShell,
  launch(setup) {
    const { tools, model, maxUsd } = setup;
    const { args, env }: Launch =
      tools === "none" ? { args: ['--settings={"disableAllHooks":true}'] } : withSandboxSettings(setup);
    const budget = maxUsd === undefined ? [] : [`--max-budget-usd=${maxUsd}`];
    return {
      args: [...HEADLESS, ...ISOLATED, ...args, ...TOOLS[tools], ...budget, ...modelOption(model)],
      env: { ...env, CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" },
    };
  },
  readEvents,
};
