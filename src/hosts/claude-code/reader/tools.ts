// Claude Code's tools and their results, in the terms that all hosts share.
import { anyOf } from "../../../tools/index.ts";
import type { Result, Tool } from "../../events.ts";
import { type Block, textOf } from "../../reading/blocks.ts";
import { mcpTool, refused, shellNamed, shellTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import type { Line } from "./format.ts";

const FILE_TOOLS = new Map<string, "edit" | "write">([
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
  ["NotebookEdit", "edit"],
  ["Write", "write"],
]);

/** The tools that are known to make no step. */
export const NO_STEP = anyOf([
  // Reading and searching.
  /^(?:Read|NotebookRead|Glob|Grep|LS|LSP|Web(?:Fetch|Search)|\w+Search|\w+McpResource\w*|RefreshMcpTools)$/,
  // Planning, and other agents.
  /^(?:(?:Enter|Exit)(?:PlanMode|Worktree)|exit_plan_mode|Skill|SlashCommand|Todo\w+|Task\w*|Agent|Team\w+|SendMessage|Workflow)$/,
  // Waiting, and work for later.
  /^(?:\w+Output|Kill(?:Shell|Bash)|Monitor|Sleep|ScheduleWakeup|Cron\w+|RemoteTrigger|ReadNotifications)$/,
  // Talking to the person.
  /^(?:AskUserQuestion|SendUser\w+|PushNotification|ReportFindings|Propose(?:Skills|Goal)|Artifact)$/,
]);

export const RETURNS_REPORT = /^(?:Agent|Task|SendMessage|Workflow|Todo\w+|Task(?:Create|Update|Get|List))$/;

const BY_PERSON = /^(?:The user doesn't want to|User rejected)/;
/** The client adds a note of its own after the person's words, and speaks for them when they want to talk a question over. */
const SAID = /(?:[Tt]he user said|reason for the rejection):\s+(?!\s|The user )(.+?)(?:\n\nNote: .*)?$/s;
/** All that the client puts before a hook's own words, the hook's command included. */
const BY_HOOK =
  /^(?:(?:Hook )?PreToolUse(?::\S+)?(?: \[.*?\])?(?: hook)?(?: blocking)?(?: error| denied this tool)?|\w+ operation blocked by hook|Blocked by hook):?\s*(?:(?:- )?\[.*?\]: )?(?:No stderr output)?/;
const BY_RULE =
  /^(?:Permission (?:to use|for this)|Claude requested permissions|This (?:Bash |PowerShell )?command (?:requires approval|contains multiple operations)|[^\n]{0,200}(?:was blocked\. For security|denied by your permission settings))/;
const ERROR_FRAME = /^(?:<tool_use_error>)?(?:Error: )?|<\/tool_use_error>$/g;
/** From this version on the client frames what the person says, so words with no frame are a hook's. */
const FRAMES_PERSON = /^(?:2\.[1-9]|[3-9])/;
const FAILED_LOAD = /^<tool_use_error>((?:Unknown skill|Skill |Could not load skill|(?:Shell|Bash) command )[^<]*)/;
const MISUSE = /^(?:<tool_use_error>|InputValidationError|MCP error -32602)/;
const NO_RESULT =
  /^(?:Exit code -?\d+\n)?(?:\[Request interrupted|Interrupted by user|Command (?:running in background|was manually backgrounded|did not complete within))/;
const EXIT_CODE = /^(?:Error: )?Exit code:? (-?\d+)\r?\n?/;

export function toolOf({ name = "", input = {} }: Block): Tool {
  const { command, skill } = input;
  if ((name === "Bash" || name === "PowerShell") && typeof command === "string") {
    return shellTool(command, undefined, input.description, shellNamed(name));
  }

  const kind = FILE_TOOLS.get(name);
  const path = input.file_path ?? input.notebook_path;
  if (kind && typeof path === "string") return { kind, paths: [path] };

  const invoked = skill ?? command;
  if ((name === "Skill" || name === "SlashCommand") && typeof invoked === "string") {
    return { kind: "skill", name: invoked.replace(/^\/|\s.*/gs, "") };
  }
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return server && tool ? mcpTool(server, tool, input) : { kind: "other" };
}

/** A person or a hook may word a refusal as they like. It is told by its lack of an exit code, where clients print one. */
function isRefusalInOwnWords(output: string, { version = "" }: Line): boolean {
  if (/timed out/.test(output)) return false;
  if (/^(?:2\.0\.(?:[3-9]\d|\d{3})|2\.[1-9]|[3-9])/.test(version)) return true;
  return /^(?:\S+ ){3}.*$/.test(output) && !/: |error|fail|not |no |denied|invalid/i.test(output);
}

function refusalOf(output: string, { toolDenialKind: kind, toolDenialByPerson }: Line): Result | undefined {
  const text = output.replace(ERROR_FRAME, "");
  if (toolDenialByPerson || kind === "user-rejected" || BY_PERSON.test(text))
    return { ...refused("person", text), said: SAID.exec(text)?.[1] };
  if (BY_HOOK.test(text)) return refused("hook", text.replace(BY_HOOK, ""));
  if (BY_RULE.test(text) || kind?.startsWith("automode")) return refused(undefined, text);
  return kind ? { ...refused("hook", text), isRefuserInferred: true } : undefined;
}

export function resultOf(block: Block, line: Line): Result {
  const output = textOf(block.content);
  if (NO_RESULT.test(output)) return UNKNOWN;
  if (!block.is_error) return { status: "ok", output };

  const exit = EXIT_CODE.exec(output);
  if (exit) return { status: "error", exitCode: Number(exit[1]), output: output.slice(exit[0].length) };
  const refusal = refusalOf(output, line);
  if (refusal) return refusal;
  const failedLoad = FAILED_LOAD.exec(output)?.[1];
  if (failedLoad) return { status: "error", output: failedLoad };
  if (MISUSE.test(output)) return VOID;
  if (!isRefusalInOwnWords(output, line)) return { status: "error", output };
  return { status: "blocked", refusedBy: FRAMES_PERSON.test(line.version ?? "") ? "hook" : "person", output };
}
