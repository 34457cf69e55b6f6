// Finds the commands that a script of code mode spells out. The script is never run.
import type { Arguments } from "./format.ts";

/** Strings and comments come first, so that a call quoted in a patch is none. An unclosed one runs to the end. */
const TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|`[^`\\]*(?:\\.[^`\\]*)*`?|\/\/[^\n]*|\/\*.*?(?:\*\/|$)|[\w$.]+|\S/gs;
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(.))/gis;
const ESCAPED: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };
const SHELL_CALL = /^tools\.(exec_command|shell_command|write_stdin)$/;
const FIELD = /^(?:cmd|command|workdir|session_id|yield_time_ms)$/;
const MAX_CALLS = 100;

export interface ScriptCall {
  name: string;
  /** Those that the script gives as literals or constants. */
  args: Arguments;
}

function literalOf(token = ""): string | undefined {
  if (/^\d+$/.test(token)) return token;
  if (!/^["'`]/.test(token) || (token.startsWith("`") && /(?<!\\)\$\{/.test(token))) return undefined;
  return token.slice(1, -1).replace(ESCAPE, (_, braced, long, short, plain) => {
    const code = braced ?? long ?? short;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPED[plain] ?? plain);
  });
}

/** `open` is the place of the object's brace. */
function readFields(tokens: string[], open: number, constants: Map<string, string>): Arguments {
  const fields: Record<string, string | undefined> = {};
  let depth = 1;
  for (let at = open + 1; at < tokens.length && depth > 0; at++) {
    const token = tokens[at] ?? "";
    if ("{[(".includes(token)) depth++;
    else if ("}])".includes(token)) depth--;
    if (depth !== 1 || !"{,".includes(tokens[at - 1] ?? "")) continue;
    const key = literalOf(token) ?? token;
    const valueAt = tokens[at + 1] === ":" ? at + 2 : at;
    const value = tokens[valueAt] ?? "";
    if (FIELD.test(key) && /^[,}]$/.test(tokens[valueAt + 1] ?? ""))
      fields[key] = literalOf(value) ?? constants.get(value);
  }
  return { ...fields, yield_time_ms: Number(fields.yield_time_ms) || undefined };
}

export function findScriptCalls(script: string): ScriptCall[] {
  const tokens = (script.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  const constants = new Map<string, string>();
  const calls: ScriptCall[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token === "const" && tokens[at + 2] === "=" && /^(?:;|\w+)$/.test(tokens[at + 4] ?? "")) {
      const value = literalOf(tokens[at + 3]);
      if (value !== undefined) constants.set(tokens[at + 1] ?? "", value);
    }
    const name = SHELL_CALL.exec(token)?.[1];
    if (name === undefined || tokens[at + 1] !== "(" || calls.length === MAX_CALLS) continue;
    calls.push({ name, args: tokens[at + 2] === "{" ? readFields(tokens, at + 2, constants) : {} });
  }
  return calls;
}
