// Our hooks in a settings file of Claude Code's shape, which other hosts share.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Addition } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import type { HookEvent } from "../../hosts/host.ts";
import { HOSTS, type HostName } from "../../hosts/index.ts";
import { add, type JsonFile, type JsonPath, remove, replaceString, valueAt } from "../../hosts/json-text.ts";
import { mainCheckout } from "../../hosts/worktree.ts";
import { guardEvents } from "../guards.ts";
import { HOOK_SCRIPT } from "../own-command.ts";
import { type Chain, findInChain, withoutOurs } from "./chained.ts";
import { commandLine } from "./command-line.ts";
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

function findOurs(file: JsonFile, under: JsonPath): Found[] {
  return Object.entries(valueAt(file, under) ?? {}).flatMap(([event, groups]) =>
    listAt(groups).flatMap((group, index) =>
      listAt(group.hooks).flatMap(({ command }, position, all) => {
        const own = [...under, event, index, "hooks", position];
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
function withHooks(
  path: string,
  original: string,
  wanted: Record<string, Group>,
  command: string,
  under: JsonPath = ["hooks"],
): string {
  const found = findOurs({ path, text: original }, under);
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
    if (!kept.some((one) => one.event === event)) text = add({ path, text }, [...under, event, -1], group);
  }
  return text;
}

/** Ours join only the events that the file has. A new one there would turn off the person's hooks in the settings. */
function inOverridingFile(path: string, wanted: Record<string, Group>, command: string): Addition {
  const sharedWith = (text: string): Record<string, Group> =>
    Object.fromEntries(Object.entries(wanted).filter(([event]) => valueAt({ path, text }, [event]) !== undefined));
  return {
    file: path,
    add: (text) => withHooks(path, text, sharedWith(text), command, []),
    remove: (text) => withHooks(path, text, {}, command, []),
  };
}

export function hookAdditions({
  connection: { host, folder, root, repository },
  program,
  settings,
  events = ALWAYS,
}: Target): Addition[] {
  const { hooks } = wiringOf(host);
  if (!hooks) return [];
  const file = join(folder, root ? hooks.projectFile : hooks.file);
  const shells = { mayUseGitBash: hooks.hasPosixShellOnWindows, mayUseCmd: hooks.hasCmdOnWindows };
  const command = commandLine(hookWords(program, host), shells);
  const wanted = wantedHooks(host, command, hooks.second, [...events, ...guardEvents(settings)]);
  const main = root && hooks.isInMainCheckout && mainCheckout(root, repository);
  const loaded = main ? join(main, HOSTS[host].projectFolder, hooks.projectFile) : file;
  const inSettings = [...new Set([loaded, file])].map(
    (path): Addition => ({
      file: path,
      add: (text) => withHooks(path, text, path === loaded ? wanted : {}, command),
      remove: (text) => withHooks(path, text, {}, command),
    }),
  );
  const overriding = hooks.overridingFile?.(folder);
  return overriding ? [...inSettings, inOverridingFile(overriding, wanted, command)] : inSettings;
}
