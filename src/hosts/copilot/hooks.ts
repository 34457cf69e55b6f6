// Our hooks in Copilot CLI's own shape, which has a command for each kind of shell.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { posixQuoted, powerShellQuoted } from "../../text/shell-words.ts";
import type { Addition, PluginSetup, WiredFolder } from "../adapter.ts";
import type { HookEvent } from "../host.ts";
import { add, type JsonFile, type JsonPath, remove, valueAt } from "../json-text.ts";
import { copilot } from "./host.ts";

const ALWAYS: HookEvent[] = ["session-start", "subagent-start", "stop", "shell-failure"];
const OURS = /wellworn-hook\.cjs.*--event/;
/** After an upgrade, the first start may have to read the whole ledger again. */
const START_SECONDS = 60;
const USUAL_SECONDS = 10;
/** A file of hooks, unlike settings, must say which format it has. */
const EMPTY_FILE = '{\n  "version": 1\n}\n';

/**
 * The event is every command's, so the shell looks at the exit code, and Node starts only after a failure. PowerShell
 * itself takes longer to start than that would save, so it gets no such hook.
 */
function onlyAfterFailure(command: string): string {
  return `input=$(cat); case "$input" in *'with exit code '[1-9]*) printf %s "$input" | ${command};; esac`;
}

function entryFor(event: HookEvent, hook: string[]): object {
  const words = [...hook, "--event", event];
  const bash = words.map(posixQuoted).join(" ");
  const powershell = `& ${words.map(powerShellQuoted).join(" ")}`;
  const { matcher } = copilot.hooks?.events[event] ?? {};
  return {
    type: "command",
    ...(matcher && { matcher }),
    ...(event === "shell-failure" ? { bash: onlyAfterFailure(bash) } : { bash, powershell }),
    timeoutSec: event === "session-start" ? START_SECONDS : USUAL_SECONDS,
  };
}

type Placed = [name: string, entry: unknown];

function findOurs(file: JsonFile): { placed: Placed; path: JsonPath }[] {
  return Object.entries(valueAt(file, ["hooks"]) ?? {}).flatMap(([name, entries]) =>
    [entries].flat().flatMap((entry, index) => {
      return OURS.test(String(entry?.bash)) ? [{ placed: [name, entry] as Placed, path: ["hooks", name, index] }] : [];
    }),
  );
}

function withHooks(path: string, original: string, wanted: Placed[]): string {
  const found = findOurs({ path, text: original });
  const isIn = (list: Placed[], one: Placed): boolean => list.some((other) => isDeepStrictEqual(other, one));
  const present = found.map(({ placed }) => placed);
  const rest = found
    .filter(({ placed }) => !isIn(wanted, placed))
    .reduceRight((text, outdated) => remove({ path, text }, outdated.path), original);
  return wanted
    .filter((placed) => !isIn(present, placed))
    .reduce((text, [name, entry]) => add({ path, text }, ["hooks", name, -1], entry), rest);
}

export function hookFile({ folder, root }: WiredFolder, { hook, events }: PluginSetup): Addition {
  // The commands hold this machine's paths, so they stay out of the `hooks/` that a team shares.
  const file = root ? join(folder, "copilot", "settings.local.json") : join(folder, "hooks", "wellworn.json");
  const empty = root ? "" : EMPTY_FILE;
  const wanted = [...ALWAYS, ...events].map(
    (event): Placed => [copilot.hooks?.events[event]?.name ?? event, entryFor(event, hook)],
  );
  return {
    file,
    add: (text) => withHooks(file, text || empty, wanted),
    remove(text) {
      const rest = withHooks(file, text, []);
      return rest === empty ? "" : rest;
    },
  };
}
