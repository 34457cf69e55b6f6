// Our hooks in a settings file of Claude Code's shape, which other hosts share.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Addition, HookSettings } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import type { HookEvent } from "../../hosts/host.ts";
import { HOSTS, type HostName } from "../../hosts/index.ts";
import { add, type JsonFile, type JsonPath, remove, replaceString, valueAt } from "../../hosts/json-text.ts";
import { guardEvents } from "../guards.ts";
import { HOOK_SCRIPT, shellQuote } from "../own-command.ts";
import { type Chain, findInChain, withoutOurs } from "./chained.ts";
import { hookWords } from "./program.ts";
import type { Target } from "./target.ts";

export const ALWAYS: HookEvent[] = ["session-start", "subagent-start", "stop", "shell-failure"];

const USUAL_SECONDS = 10;
const SECONDS: Partial<Record<HookEvent, number>> = {
  // After an upgrade, the first start may have to read the whole ledger again.
  "session-start": 60,
  // Codex allows no more.
  "session-end": 3,
};

interface Group {
  matcher?: string;
  hooks: { type: "command"; command: string; timeout: number }[];
}

/** For the shell in which the host runs hooks. */
function hookCommand(words: string[], { hasPosixShellOnWindows }: HookSettings): string {
  // Hosts replace `$NAME` in a setting before any shell sees the quotes around it.
  if (process.platform !== "win32") return words.map((word) => shellQuote(word).replaceAll("$", "$$''")).join(" ");
  if (hasPosixShellOnWindows) return words.map((word) => shellQuote(word.replaceAll("\\", "/"))).join(" ");
  return `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(" ")}`;
}

/** By the host's name for each event. */
function wantedHooks(host: HostName, command: string, second: number, wired: HookEvent[]): Record<string, Group> {
  const { events = {} } = HOSTS[host].hooks ?? {};
  const groups = wired.flatMap((event): [string, Group][] => {
    const seconds = SECONDS[event] ?? USUAL_SECONDS;
    const { name, matcher } = events[event] ?? {};
    const hooks: Group["hooks"] = [{ type: "command", command, timeout: seconds * second }];
    return name ? [[name, { ...(matcher && { matcher }), hooks }]] : [];
  });
  return Object.fromEntries(groups.toSorted(([a], [b]) => a.localeCompare(b)));
}

function listAt(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.map((item) => ({ ...item })) : [];
}

interface Found {
  event: string;
  group: unknown;
  /** The whole group, unless another tool's hook shares it. */
  path: JsonPath;
  commandPath: JsonPath;
  chain: Chain;
}

function findOurs(file: JsonFile): Found[] {
  return Object.entries(valueAt(file, ["hooks"]) ?? {}).flatMap(([event, groups]) =>
    listAt(groups).flatMap((group, index) =>
      listAt(group.hooks).flatMap(({ command }, position, all) => {
        const own = ["hooks", event, index, "hooks", position];
        const path = all.length > 1 ? own : own.slice(0, -2);
        const chain = findInChain(String(command), HOOK_SCRIPT);
        return chain ? [{ event, group, path, commandPath: [...own, "command"], chain }] : [];
      }),
    ),
  );
}

function isChained({ chain }: Found): boolean {
  return (chain.before + chain.after).trim() !== "";
}

/** Ours go last, since Codex knows each trusted hook by its position. One that the person has built on stays in place. */
function withHooks(path: string, original: string, wanted: Record<string, Group>, command: string): string {
  const found = findOurs({ path, text: original });
  const kept = Object.entries(wanted).flatMap(([event, group]) => {
    const own = found.filter((one) => one.event === event);
    const withCommand = ({ chain }: Found): Group => ({
      ...group,
      hooks: group.hooks.map((hook) => ({ ...hook, command: chain.ours })),
    });
    return own.find(isChained) ?? own.find((one) => isDeepStrictEqual(one.group, withCommand(one))) ?? [];
  });
  let text = original;
  for (const one of found.toReversed()) {
    const line = kept.includes(one) ? one.chain.before + command + one.chain.after : withoutOurs(one.chain);
    text = line === "" ? remove({ path, text }, one.path) : replaceString({ path, text }, one.commandPath, line);
  }
  for (const [event, group] of Object.entries(wanted)) {
    if (!kept.some((one) => one.event === event)) text = add({ path, text }, ["hooks", event, -1], group);
  }
  return text;
}

export function hookAdditions({
  connection: { host, folder, root },
  program,
  settings,
  events = ALWAYS,
}: Target): Addition[] {
  const { hooks } = wiringOf(host);
  if (!hooks) return [];
  const file = join(folder, root ? hooks.projectFile : hooks.file);
  const command = hookCommand(hookWords(program, host), hooks);
  const wanted = wantedHooks(host, command, hooks.second, [...events, ...guardEvents(settings)]);
  return [
    {
      file,
      add: (text) => withHooks(file, text, wanted, command),
      remove: (text) => withHooks(file, text, {}, command),
    },
  ];
}
