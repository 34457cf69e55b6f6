import { randomUUID } from "node:crypto";
import { join } from "node:path";
import * as z from "zod";
import { namesAt } from "../disk.ts";
import { eventsLike, type HostRunner, type Launch, modelOption, type Setup, type Tools } from "../runner.ts";

const TEXT = z.object({ type: z.literal("text"), part: z.object({ text: z.string() }) });
const FAILURE = z.object({
  type: z.literal("error"),
  error: z.object({
    name: z.string().optional(),
    message: z.string().optional(),
    data: z.object({ message: z.string().optional() }).optional(),
  }),
});
const SKILL_CALL = z.object({
  part: z.object({
    tool: z.literal("skill"),
    state: z.object({
      status: z.literal("completed"),
      input: z.object({ name: z.string().optional(), id: z.string().optional() }),
    }),
  }),
});
const STEP = z.object({ type: z.literal("step_finish"), part: z.object({ cost: z.number() }) });
const SERVERS = z.record(z.string(), z.unknown()).optional();
const CONFIG_1 = z.object({ mcp: SERVERS });
const CONFIG_2 = z.array(z.object({ info: z.object({ mcp: z.object({ servers: SERVERS }).optional() }).optional() }));

const AGENT = "wellworn-run";
const SKILL_FOLDER = ".opencode/skills";
/** OpenCode has no sandbox and by default asks nothing, so it is given no shell. */
const ALLOWED: Record<Tools, string[]> = {
  none: [],
  folder: ["read", "glob", "grep", "edit"],
  skills: ["read", "glob", "grep", "skill"],
};
/** Without a title, it would send the prompt a second time to have one made. */
const RUN_OPTIONS = ["--format=json", `--agent=${AGENT}`, "--title=wellworn"];

function rulesFor(tools: Tools): [action: string, effect: string][] {
  return [["*", "deny"], ...ALLOWED[tools].map((action): [string, string] => [action, "allow"])];
}

async function launch1({ tools, model, settingsFolder, query }: Setup): Promise<Launch> {
  const env = { OPENCODE_DB: join(settingsFolder, "opencode.db"), OPENCODE_DISABLE_CLAUDE_CODE_PROMPT: "1" };
  const { mcp = {} } = await query({ args: ["debug", "config", "--pure"], env }, CONFIG_1);
  const config = {
    share: "disabled",
    mcp: Object.fromEntries(Object.keys(mcp).map((name) => [name, { enabled: false }])),
    agent: { [AGENT]: { mode: "primary", permission: Object.fromEntries(rulesFor(tools)) } },
  };
  return {
    args: ["run", "--pure", ...RUN_OPTIONS, ...modelOption(model)],
    // A linked skill could hide the folder's of the same name.
    env: { ...env, OPENCODE_DISABLE_EXTERNAL_SKILLS: "1", OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
  };
}

/** Its logins lie in its database, so the run cannot be given one of its own, and its session is deleted afterwards. */
async function launch2({ tools, model, folder, query }: Setup): Promise<Launch> {
  // Its own parts are plugins too. No permission takes the skill tool away, and `edit` would let it remove a worktree.
  const plugins = ["-*", "opencode.*", "-opencode.tools", ...(tools === "skills" ? [] : ["-opencode.tool.skill"])];
  const envWith = (config: object): Record<string, string> => ({
    OPENCODE_DISABLE_CLAUDE_CODE: "1",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ plugins, ...config }),
  });
  const sources = await query({ args: ["debug", "config", "--standalone"], env: envWith({}) }, CONFIG_2);
  const servers = sources.flatMap(({ info }) => Object.keys(info?.mcp?.servers ?? {}));
  // It cannot be kept from finding the person's skills, and lists only those that it may load.
  const permissions = rulesFor(tools).flatMap(([action, effect]) =>
    (action === "skill" ? namesAt(join(folder, SKILL_FOLDER)) : ["*"]).map((resource) => ({
      action,
      resource,
      effect,
    })),
  );
  const env = envWith({
    share: "disabled",
    mcp: { servers: Object.fromEntries(servers.map((name) => [name, { type: "local", command: [], disabled: true }])) },
    agents: { [AGENT]: { mode: "primary", permissions } },
  });
  const session = `ses_${randomUUID().replaceAll("-", "")}`;
  return {
    // Without `--standalone` it would go through the person's background server, or leave one running.
    args: ["run", "--standalone", `--session=${session}`, ...RUN_OPTIONS, ...modelOption(model)],
    env,
    afterwards: { args: ["session", "delete", "--standalone", session], env },
  };
}

export const runner: HostRunner = {
  login: "opencode auth login",
  skillFolder: SKILL_FOLDER,
  reportsCost: true,
  whyNoShell: () => "OpenCode is given no shell, since it has no sandbox",
  async launch(setup) {
    const major = Number(/(\d+)\.\d/.exec(await setup.printed({ args: ["--version"] }))?.[1]);
    return major >= 2 ? launch2(setup) : launch1(setup);
  },
  readEvents(events) {
    const failure = eventsLike(events, FAILURE).at(-1)?.error;
    return {
      text: eventsLike(events, TEXT).at(-1)?.part.text,
      error: failure?.data?.message ?? failure?.message ?? failure?.name,
      commands: [],
      loaded: eventsLike(events, SKILL_CALL).flatMap(({ part: { state } }) => state.input.name ?? state.input.id ?? []),
      costUsd: eventsLike(events, STEP).reduce((sum, { part }) => sum + part.cost, 0),
    };
  },
};
