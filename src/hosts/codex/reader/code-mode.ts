// In code mode the model calls one tool with a script, and the script runs the commands. Newer clients record each of
// them. For older ones they are taken from the script's text, and their results from what it printed.
import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { shortHash } from "../../../../vault-schema/short-hash.ts";
import type { Result, ToolCall } from "../../events.ts";
import { exited, patchTool, UNKNOWN } from "../../reading/tools.ts";
import { reportCall, reportProcess } from "./processes.ts";
import { emitCall, type Rollout, type Script } from "./rollout.ts";
import { findScriptCalls, type ScriptCall } from "./script-calls.ts";
import { type Running, resultInJson, toolOf, unframedResult } from "./tools.ts";

const FRAME = /^Script (?:running with cell ID (\w+)|(\w+))[^\n]*\nWall time:? ([\d.]+) seconds\nOutput:\n?/;
/** Scripts that care for the exit code print it before or after the output. */
const PRINTED_CODE = /^\s*exit(?:[_ ]code)?[=: ]+(\d+)\n|(?:^|\n)exit(?:[_ ]code)?[=: ]+(\d+)\s*$/i;
/** After this long a command's call returns, whether it has ended or not. */
const DEFAULT_YIELD = 10_000;

export function startScript({ scripts }: Rollout, callId: string, source: string): void {
  scripts.set(callId, { callId, source, texts: [], milliseconds: 0, isRecorded: false });
}

/** Its patches, and then one command line of all that it runs, since what it prints may come from any of them. */
export function callsInScript(source: string, shell: WindowsShell | undefined): ToolCall[] {
  const commands = findScriptCalls(source).flatMap(({ args }) => args.cmd ?? args.command ?? []);
  const patch = source.replaceAll("\\n", "\n");
  const edits = source.includes("*** Begin Patch") ? [{ tool: patchTool(patch), input: patch }] : [];
  return [...edits, { tool: { kind: "shell", command: commands.join("\n"), shell } }];
}

export function waitForScript({ scripts }: Rollout, callId: string, cell: string): void {
  const script = scripts.get(`cell ${cell}`);
  scripts.delete(`cell ${cell}`);
  if (script) scripts.set(callId, script);
}

/** The call already made for this command, if it outlasted its script and the client's record came only now. */
export function claimScriptCommand({ scripts, reading }: Rollout, command: string): string | undefined {
  const { memory, awaits } = reading;
  const key = `command ${shortHash(command)}`;
  const callId = memory[key];
  delete memory[key];
  const runsIt = ({ source }: Script): boolean =>
    findScriptCalls(source).some(({ args }) => (args.cmd ?? args.command) === command);
  if (callId !== undefined && awaits(callId) && ![...scripts.values()].some(runsIt)) return callId;
  for (const script of scripts.values()) script.isRecorded = true;
  return undefined;
}

/** One text for each call, if it can be told which is whose. */
function textsByCall({ texts }: Script, count: number): string[] {
  if (count === 1) return [texts.join("\n")];
  return texts.length === count ? texts : [];
}

function reportOf({ name, args }: ScriptCall, text: string | undefined, script: Script): Result | Running {
  if (text === undefined) return UNKNOWN;
  const inJson = resultInJson(text);
  if (inJson) return inJson;
  const code = script.source.includes("exit_code") ? PRINTED_CODE.exec(text) : null;
  if (code) return exited(Number(code[1] ?? code[2]), text.replace(PRINTED_CODE, ""));
  if (name === "write_stdin") return { process: String(args.session_id), output: text };
  const mayStillRun = name === "exec_command" && script.milliseconds >= (args.yield_time_ms ?? DEFAULT_YIELD);
  return mayStillRun ? UNKNOWN : { status: "finished", output: text };
}

/** `failure` stands for every result when the script did not run to its end. */
function endScript(rollout: Rollout, script: Script, failure?: Result): void {
  if (script.isRecorded) return;
  const calls = findScriptCalls(script.source);
  const texts = textsByCall(script, calls.length);
  for (const [index, call] of calls.entries()) {
    const report = failure ?? reportOf(call, texts[index], script);
    if (call.name === "write_stdin") {
      if (!failure && report !== UNKNOWN) reportProcess(rollout, String(call.args.session_id), report);
      continue;
    }
    const tool = toolOf(call.name, call.args, rollout.reading);
    if (tool.kind !== "shell") continue;
    const callId = `${script.callId} ${index}`;
    emitCall(rollout, callId, tool);
    if (report !== UNKNOWN) reportCall(rollout, callId, report);
    if (rollout.reading.awaits(callId)) rollout.reading.memory[`command ${shortHash(tool.command)}`] = callId;
  }
}

export function readScriptOutput(rollout: Rollout, callId: string, [first = "", ...texts]: string[]): void {
  const script = rollout.scripts.get(callId);
  if (!script) return;
  rollout.scripts.delete(callId);
  const [frame = "", cell, state, seconds = "0"] = FRAME.exec(first) ?? [];
  script.texts.push(...(first.length > frame.length ? [first.slice(frame.length)] : []), ...texts);
  script.milliseconds += Number(seconds) * 1000;
  if (cell !== undefined) rollout.scripts.set(`cell ${cell}`, script);
  else if (state === "completed") endScript(rollout, script);
  else {
    const result = unframedResult(script.texts.at(-1) ?? "");
    endScript(rollout, script, result.status === "refused" ? result : UNKNOWN);
  }
}

/** The turn is over, and no one will ask how these went. */
export function endScripts(rollout: Rollout): void {
  const scripts = [...rollout.scripts.values()];
  rollout.scripts.clear();
  for (const script of scripts) endScript(rollout, script, UNKNOWN);
}
