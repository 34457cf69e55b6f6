// One run of a hook: which host called, about what, for which vault.
import { fstatSync, readSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { HookEvent } from "../hosts/host.ts";
import { canRunHooks, DEFAULT_HOST, HOST_NAMES, HOSTS, type HostName } from "../hosts/index.ts";
import { errorCode } from "../vault/files.ts";
import type { Located } from "../vault/machine-state.ts";
import { vaultDir } from "../vault/vault.ts";

const MAX_INPUT_BYTES = 16 * 1024 * 1024;
const PATIENCE_MS = 2000;

export interface Call {
  vault: Located;
  host: HostName;
  /** It comes from the Claude Code plugin. */
  plugin: boolean;
  event: HookEvent;
  /** The host's own name for it. */
  eventName: string;
  session: string;
  cwd: string;
  transcript: string | undefined;
  /** What the tool was asked to run. */
  command: string | undefined;
  /** A field of the host's input, if it is text. */
  text: (field: string) => string | undefined;
  input: Record<string, unknown>;
}

/** Input past the limit is read to its end and dropped, so that the host's write does not fail. */
function readInput(): string {
  if (fstatSync(0).isCharacterDevice()) return "";
  // Memory that is never written to costs nothing.
  const [buffer, deadline] = [Buffer.allocUnsafe(MAX_INPUT_BYTES + 1), Date.now() + PATIENCE_MS];
  let total = 0;
  while (Date.now() < deadline || total <= MAX_INPUT_BYTES) {
    try {
      const offset = total <= MAX_INPUT_BYTES ? total : 0;
      const length = readSync(0, buffer, offset, buffer.length - offset, null);
      if (length === 0) break;
      total += length;
    } catch (error) {
      if (errorCode(error) !== "EAGAIN" || Date.now() > deadline) break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return total <= MAX_INPUT_BYTES ? buffer.toString("utf8", 0, total).trim() : "";
}

function parseInput(): Record<string, unknown> {
  try {
    return { ...JSON.parse(readInput()) };
  } catch {
    return {};
  }
}

function option(args: string[], name: string): string | undefined {
  const joined = args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
  return args.includes(name) ? args[args.indexOf(name) + 1] : joined;
}

/** Some hosts run hooks that were wired for another, so the input counts for more than `--host`. */
function hostOf(input: Record<string, unknown>, args: string[]): HostName | undefined {
  const named = HOST_NAMES.find((host) => host === option(args, "--host"));
  const callers = HOST_NAMES.filter((host) => HOSTS[host].isCaller?.(input, named));
  // The table's first hosts have the loosest signs.
  const host = callers.at(-1) ?? named ?? DEFAULT_HOST;
  const isBorrowed = HOSTS[host].hooks?.borrowsHooks && host !== named && !args.includes("--plugin");
  return callers.every(canRunHooks) && !isBorrowed ? host : undefined;
}

/** Nothing for input that makes no sense, and for a session that is not ours to join. */
export function readCall(args: string[]): Call | undefined {
  const given = parseInput();
  const host = hostOf(given, args);
  // Our own runs of an agent are no evidence.
  if (!host || process.env.WELLWORN_RUN) return undefined;
  const { events = {}, plainInput } = HOSTS[host].hooks ?? {};
  const input = plainInput?.(given) ?? given;
  const text = (field: string): string | undefined => (typeof input[field] === "string" ? input[field] : undefined);
  const path = (field: string): string | undefined => {
    const value = text(field) ?? "";
    return isAbsolute(value) && value.length < 4096 && !value.includes("\0") ? resolve(value) : undefined;
  };
  const eventName = text("hook_event_name") ?? "";
  // A hook names its event itself where the host's input leaves that open.
  const wired = option(args, "--event");
  const event = (Object.keys(events) as HookEvent[]).find((known) =>
    wired ? known === wired : events[known]?.name === eventName,
  );
  const { command } = Object(input.tool_input);
  return (
    event && {
      vault: { dir: vaultDir(option(args, "--vault")) },
      host,
      plugin: args.includes("--plugin"),
      event,
      eventName: eventName || event,
      session: text("session_id")?.slice(0, 200) ?? "",
      cwd: path("cwd") ?? process.cwd(),
      transcript: path("transcript_path"),
      command: typeof command === "string" ? command : undefined,
      text,
      input,
    }
  );
}
