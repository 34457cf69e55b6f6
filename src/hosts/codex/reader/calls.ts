// A rollout may record a call twice: as the model made it, and in the client's own record of its end. The model's call
// makes the step, and whichever result comes first settles it.

import { type Replacement, replacementBy } from "../../reading/replacements.ts";
import { DONE, mcpTool, UNKNOWN, VOID } from "../../reading/tools.ts";
import { callsInScript, claimScriptCommand, readScriptOutput, startScript, waitForScript } from "./code-mode.ts";
import { type Arguments, type Ending, type Payload, textsOf } from "./format.ts";
import { reportCall, reportProcess } from "./processes.ts";
import {
  emitCall,
  emitImages,
  emitResult,
  emitShown,
  isAwaited,
  isFromScript,
  noteCall,
  type Rollout,
} from "./rollout.ts";
import {
  commandResult,
  framedResult,
  mcpResult,
  NO_STEP,
  refusalOf,
  scriptOf,
  sessionShell,
  toolOf,
  unframedResult,
} from "./tools.ts";

const RETURNS_REPORT = /_agents?$|^(?:send_input|send_message|followup_task|update_plan)$/;

export function wantsOutput(rollout: Rollout, callId: string): boolean {
  const isKnown = rollout.scripts.has(callId) || `poll ${callId}` in rollout.reading.memory;
  return isKnown || isFromScript(rollout, callId) || isAwaited(rollout, callId);
}

/** Arguments that the model garbled run nothing. */
function argumentsOf({ arguments: json, action, input }: Payload): Arguments {
  try {
    return json === undefined ? (action ?? { input }) : { ...JSON.parse(json) };
  } catch {
    return {};
  }
}

export function readCall(call: Payload, rollout: Rollout): void {
  const { memory, wantsShown } = rollout.reading;
  const { call_id: callId = "", name = "shell", namespace } = call;
  const args = argumentsOf(call);
  if (name === "exec") startScript(rollout, callId, args.input ?? "");
  else if (name === "wait") waitForScript(rollout, callId, String(args.cell_id));
  else if (name === "write_stdin" && `process ${args.session_id}` in memory) {
    memory[`poll ${callId}`] = String(args.session_id);
  }
  const fullName = namespace?.startsWith("mcp__") ? `${namespace}__${name}` : name;
  const scripted = name === "exec" && wantsShown ? callsInScript(args.input ?? "", sessionShell(memory)) : undefined;
  const tool = toolOf(fullName, args, rollout.reading);
  if (tool.kind === "other" && !NO_STEP.test(name)) rollout.reading.skip("unknownTools", name);
  noteCall(rollout, callId);
  emitCall(rollout, callId, tool, {
    input: args,
    scripted,
    returnsReport: RETURNS_REPORT.test(name),
  });
  if (fullName.startsWith("mcp__")) memory[`mcp ${callId}`] = "yes";
}

export function readOutput({ call_id: callId = "", output }: Payload, rollout: Rollout): void {
  const { memory } = rollout.reading;
  const text = textsOf(output).join("\n");
  const report = framedResult(text);
  const process = memory[`poll ${callId}`];
  emitShown(rollout, "output", report?.output ?? text, process === undefined ? callId : memory[`process ${process}`]);
  emitImages(rollout, output);
  if (rollout.scripts.has(callId)) {
    readScriptOutput(rollout, callId, textsOf(output));
    return;
  }
  const isMcp = `mcp ${callId}` in memory;
  delete memory[`poll ${callId}`];
  delete memory[`mcp ${callId}`];
  if (process !== undefined) {
    if (report) reportProcess(rollout, process, report);
    return;
  }
  const result = report ?? unframedResult(text);
  // An MCP server answers as it likes, and the model's copy has no error flag.
  const isAnswer = isMcp && result === VOID && !text.startsWith("unsupported call");
  reportCall(rollout, callId, isAnswer ? { status: "finished", output: "" } : result);
}

function folderOf(cwd: string | undefined): string | undefined {
  if (!cwd?.startsWith("file://")) return cwd;
  return decodeURIComponent(new URL(cwd).pathname).replace(/^\/(?=[a-z]:)/i, "");
}

export function readCommandEnd(ending: Ending, rollout: Rollout): void {
  // These record a single poll, or a command of the person's, which is read from its message instead.
  if (ending.source === "unified_exec_interaction" || ending.source === "user_shell") return;
  let callId = ending.call_id ?? ending.id ?? "";
  if (isFromScript(rollout, callId)) {
    const { command = [] } = ending;
    const claimed = claimScriptCommand(rollout, scriptOf(command));
    const args = { command, workdir: folderOf(ending.cwd) };
    if (claimed === undefined) emitCall(rollout, callId, toolOf("shell", args, rollout.reading));
    callId = claimed ?? callId;
  }
  const { status, exit_code: code, aggregated_output: output = "" } = ending;
  rollout.printed.delete(callId);
  if (status === "declined") emitResult(rollout, callId, refusalOf(output));
  else emitResult(rollout, callId, typeof code === "number" ? commandResult(code, output) : UNKNOWN);
}

export function readPatchEnd(ending: Ending, rollout: Rollout): void {
  const { call_id: callId = ending.id ?? "", changes = {}, status, success = status === "completed" } = ending;
  if (isFromScript(rollout, callId)) {
    const kind = Object.values(changes).every(({ type }) => type === "add") ? "write" : "edit";
    const replacements = (): Replacement[] =>
      Object.entries(changes).map(([path, { unified_diff: hunks }]) => replacementBy(path, String(hunks)));
    emitCall(rollout, callId, { kind, paths: Object.keys(changes).sort(), replacements });
  }
  if (status === "declined") emitResult(rollout, callId, refusalOf(ending.stderr ?? ""));
  else emitResult(rollout, callId, success ? DONE : VOID);
}

export function readMcpEnd(ending: Ending, rollout: Rollout): void {
  const callId = ending.call_id ?? ending.id ?? "";
  const { server = "", tool = "", arguments: input } = ending.invocation ?? ending;
  if (isFromScript(rollout, callId)) emitCall(rollout, callId, mcpTool(server, tool, Object(input)), { input });
  delete rollout.reading.memory[`mcp ${callId}`];
  emitResult(rollout, callId, mcpResult(ending));
}
