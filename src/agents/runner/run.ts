// One call of the person's own agent: a fresh process in a scratch folder, with no hooks, MCP servers or transcript.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ZodType } from "zod";
import { UserError } from "../../../vault-schema/user-error.ts";
import { RUN_FOLDER_PREFIX } from "../../capture/own-runs.ts";
import { ADAPTERS, runnerOf } from "../../hosts/adapters.ts";
import { HOSTS } from "../../hosts/index.ts";
import type { HostRunner, Launch, Limits, Observed, Tools } from "../../hosts/runner.ts";
import { redact } from "../../redact/redact.ts";
import type { Agent } from "./choose.ts";
import { type GroupResult, runGroup } from "./process-group.ts";

export interface Task extends Limits {
  /** Sent as it is, so redact it first. */
  prompt: string;
  tools?: Tools;
  /** From `inScratchFolder`, for a run whose files matter before or after it. */
  folder?: string;
}

export interface Answer extends Observed {
  /** Empty only for a run that was offered skills, which counts for what it loaded. */
  text: string;
}

/** The agent is logged out, failed, hung or answered nothing of use. */
export class AgentFailure extends UserError {
  /** What the run cost before it failed, where the host tells. */
  costUsd: number | undefined;
}

/** The person stopped it. */
export class Interrupted extends AgentFailure {}

const LOGGED_OUT = /\b(?:log ?in|logged (?:in|out)|sign in|api[ _-]?key|auth(?:entication)?|unauthori[sz]ed|401)\b/i;
/** These would tell it the repository or the folder that the person works in. */
const PLACE_VARIABLES = /^(?:GIT_\w+|OLDPWD|INIT_CWD|npm_package_\w+|npm_config_local_prefix)$/;
const WITHHELD_VARIABLES = [PLACE_VARIABLES, ...Object.values(ADAPTERS).flatMap((one) => one.sessionVariables ?? [])];

/** Capture knows these folders by their name, so whatever a host records of them is never evidence. */
export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), RUN_FOLDER_PREFIX)));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Nothing for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function failure({ host }: Agent, { login }: HostRunner, said: string): AgentFailure {
  const reason = redact(said).trim().replace(/\s+/g, " ").slice(0, 300);
  const hint = LOGGED_OUT.test(reason) ? `; if it is logged out, run \`${login}\`` : "";
  return new AgentFailure(`${HOSTS[host].program} failed: ${reason}${hint}`);
}

function lastWords({ stderr, status }: GroupResult): string {
  const lines = stderr.split("\n").filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  return lines.slice(-2).join(" ") || `it ended with ${status === null ? "a signal" : `code ${status}`}`;
}

async function start(agent: Agent, { args, env }: Launch, cwd: string, input: string): Promise<GroupResult> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !WITHHELD_VARIABLES.some((pattern) => pattern.test(name)),
  );
  const result = await runGroup(agent.file, args, {
    cwd,
    input,
    env: { ...Object.fromEntries(inherited), ...env, PWD: cwd, WELLWORN_RUN: "1", NO_COLOR: "1" },
    timeoutMs: Math.min(agent.timeoutSeconds * 1000, 2 ** 31 - 1),
  });
  if (!result.stopped) return result;
  const reasons = {
    timeout: `gave no answer in ${agent.timeoutSeconds} s and was stopped; ${agent.timeoutSetting} sets the limit`,
    interrupt: "was interrupted",
    flood: "printed without end and was stopped",
  };
  const Failure = result.stopped === "interrupt" ? Interrupted : AgentFailure;
  throw new Failure(`${HOSTS[agent.host].program} ${reasons[result.stopped]}`);
}

/** Hosts read `@path` in a prompt as an order to attach that file. An invisible joiner after the sign stops them. */
const JOINER = "\u2060";

async function runIn(agent: Agent, task: Task, folder: string, settingsFolder: string): Promise<Answer> {
  const { prompt, tools = "none" } = task;
  const runner = await runnerOf(agent.host);
  async function printed(launch: Launch): Promise<string> {
    const result = await start(agent, launch, folder, "");
    if (result.status !== 0) throw failure(agent, runner, lastWords(result));
    return result.stdout;
  }
  async function query<T>(launch: Launch, shape: ZodType<T>): Promise<T> {
    const { data } = shape.safeParse(parseJson(await printed(launch)));
    if (data === undefined)
      throw failure(agent, runner, `what \`${launch.args.slice(0, 2).join(" ")}\` printed cannot be read`);
    return data;
  }
  const launch = await runner.launch({ ...task, tools, model: agent.model, folder, settingsFolder, query, printed });
  try {
    const result = await start(agent, launch, folder, prompt.replaceAll("@", `@${JOINER}`));
    const events = result.stdout.split("\n").flatMap((line) => parseJson(line) ?? []);
    const { text = "", error, isOutOfTurns, ...observed } = runner.readEvents(events);
    const paid = (failed: AgentFailure): AgentFailure => Object.assign(failed, { costUsd: observed.costUsd });
    if (error || (result.status !== 0 && !isOutOfTurns)) throw paid(failure(agent, runner, error ?? lastWords(result)));
    if (!text.trim() && !isOutOfTurns && observed.loaded.length === 0) {
      throw paid(new AgentFailure(`${HOSTS[agent.host].program} gave no answer that can be read`));
    }
    return { ...observed, text: text.replaceAll(JOINER, "") };
  } finally {
    runner.removeTraces?.(folder);
    if (launch.afterwards) await start(agent, launch.afterwards, folder, "");
  }
}

/** Throws an AgentFailure, and leaves no process behind either way. */
export function runAgent(agent: Agent, task: Task): Promise<Answer> {
  return inScratchFolder((settingsFolder) =>
    task.folder
      ? runIn(agent, task, task.folder, settingsFolder)
      : inScratchFolder((folder) => runIn(agent, task, folder, settingsFolder)),
  );
}
