import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type CommandRun, eventsLike, type HostRunner, modelOption, type Setup } from "../runner.ts";

const MESSAGE = z.object({ item: z.object({ type: z.literal("agent_message"), text: z.string() }) });
const FAILURE = z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) });
const COMMAND = z.object({
  type: z.literal("item.completed"),
  item: z.object({
    type: z.literal("command_execution"),
    command: z.string(),
    aggregated_output: z.string(),
    status: z.string(),
  }),
});
const SERVERS = z.array(z.object({ name: z.string() }));
const CATALOG = z.object({ models: z.array(z.looseObject({})) });

function withoutFeatures(names: string): string[] {
  return names.split(" ").map((name) => `features.${name}=false`);
}

// Given as settings, since `--disable` fails on a feature that the installed version does not know.
const ISOLATED = [
  ...withoutFeatures("hooks plugins apps memories multi_agent goals browser_use computer_use image_generation"),
  ...withoutFeatures("daemon_auto_start unbounded_connection_retries"),
  "notify=[]",
  'web_search="disabled"',
  'approval_policy="never"',
];
const NO_TOOLS = [
  ...withoutFeatures("shell_tool unified_exec view_image sleep_tool tool_suggest"),
  "skills.include_instructions=false",
];

/** Settings are merged, so the person's servers can only be switched off one by one. */
async function withoutServers(query: Setup["query"]): Promise<string[]> {
  const servers = await query({ args: ["mcp", "list", "--json", "-c", "features.plugins=false"] }, SERVERS);
  return [`mcp_servers={${servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`).join(",")}}`];
}

/** Patching, subagents and code mode come with a model's entry in the catalog, and no setting turns them off. */
const PLAIN_MODEL = {
  apply_patch_tool_type: null,
  multi_agent_version: null,
  tool_mode: null,
  supports_search_tool: false,
  experimental_supported_tools: [],
};

async function withoutTools({ query, settingsFolder }: Setup): Promise<string[]> {
  const { models } = await query({ args: ["debug", "models"] }, CATALOG);
  const file = join(settingsFolder, "models.json");
  writeFileSync(file, JSON.stringify({ models: models.map((model) => ({ ...model, ...PLAIN_MODEL })) }));
  return [...NO_TOOLS, `model_catalog_json=${JSON.stringify(file)}`];
}

const OUTCOMES: Record<string, CommandRun["outcome"]> = { completed: "ok", declined: "refused" };
/** Codex has no tool for skills: the model reads the file. */
const SKILL_PATH = /([\w.-]+)[\\/]SKILL\.md/g;

/** The sandbox `workspace-write` would let it read the whole disk, and keep it from committing in its own folder. */
function confinedTo({ folder, hidden = [] }: Setup): string[] {
  const access = [
    [":root", "read"],
    ...[folder, join(folder, ".git")].map((path) => [path, "write"]),
    ...hidden.map((path) => [path, "none"]),
  ];
  const table = access.map(([path, right]) => `${JSON.stringify(path)}="${right}"`).join(",");
  return [
    'default_permissions="wellworn"',
    `permissions.wellworn.filesystem={${table}}`,
    "permissions.wellworn.network.enabled=false",
    `shell_environment_policy.set.TMPDIR=${JSON.stringify(folder)}`,
    "skills.include_instructions=false",
  ];
}

export const runner: HostRunner = {
  login: "codex login",
  skillFolder: ".agents/skills",
  reportsCost: false,
  async launch(setup) {
    const { tools, model, query } = setup;
    const settings = [
      ...ISOLATED,
      ...(await withoutServers(query)),
      ...(tools === "none" ? await withoutTools(setup) : []),
      ...(tools === "folder" ? confinedTo(setup) : []),
    ];
    const sandbox = tools === "folder" ? [] : ["--sandbox=read-only"];
    const options = ["--json", "--ephemeral", "--skip-git-repo-check", ...sandbox, ...modelOption(model)];
    return { args: ["exec", ...options, ...settings.flatMap((setting) => ["-c", setting]), "-"] };
  },
  readEvents(events) {
    const commands = eventsLike(events, COMMAND).map(
      ({ item }): CommandRun => ({
        command: item.command,
        outcome: OUTCOMES[item.status] ?? "failed",
        output: item.aggregated_output,
      }),
    );
    const reads = commands.filter(({ output }) => /^description:/m.test(output));
    return {
      text: eventsLike(events, MESSAGE).at(-1)?.item.text,
      error: eventsLike(events, FAILURE).at(-1)?.error.message,
      commands,
      loaded: reads.flatMap(({ command }) => [...command.matchAll(SKILL_PATH)].map(([, name = ""]) => name)),
    };
  },
};
