// Our hooks in a settings file of Claude Code's shape, which Codex and Gemini CLI share.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../../../vault-schema/settings.ts";
import { guardEvents } from "../guards.ts";
import { HOSTS, type HookEvent, type HostName } from "../hosts.ts";
import { HOOK_SCRIPT } from "../own-command.ts";
import type { Addition, Target } from "./addition.ts";
import { add, type JsonFile, type JsonPath, remove, valueAt } from "./json-text.ts";
import { hookCommand } from "./program.ts";

const ALWAYS: HookEvent[] = ["session-start", "stop", "shell-failure"];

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
function wantedHooks(host: HostName, command: string, settings: Settings): Record<string, Group> {
  const { events = {}, second = 1 } = HOSTS[host].hooks ?? {};
  const groups = [...ALWAYS, ...guardEvents(settings)].flatMap((event): [string, Group][] => {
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
}

function findOurs(file: JsonFile): Found[] {
  return Object.entries(valueAt(file, ["hooks"]) ?? {}).flatMap(([event, groups]) =>
    listAt(groups).flatMap((group, index) =>
      listAt(group.hooks).flatMap(({ command }, position, all) => {
        const path = ["hooks", event, index, ...(all.length > 1 ? ["hooks", position] : [])];
        return String(command).includes(HOOK_SCRIPT) ? [{ event, group, path }] : [];
      }),
    ),
  );
}

/** Ours go last, since Codex knows each trusted hook by its position. */
function withHooks(path: string, original: string, wanted: Record<string, Group>): string {
  const found = findOurs({ path, text: original });
  const right = Object.entries(wanted).flatMap(
    ([event, group]) => found.find((one) => one.event === event && isDeepStrictEqual(one.group, group)) ?? [],
  );
  let text = original;
  for (const one of found.toReversed()) if (!right.includes(one)) text = remove({ path, text }, one.path);
  for (const [event, group] of Object.entries(wanted)) {
    if (!right.some((one) => one.event === event)) text = add({ path, text }, ["hooks", event, -1], group);
  }
  return text;
}

export function hookAdditions({ connection: { host, folder, root }, program, settings }: Target): Addition[] {
  const { hooks } = HOSTS[host];
  if (!hooks) return [];
  const file = join(folder, root ? hooks.projectFile : hooks.file);
  const wanted = wantedHooks(host, hookCommand(program, host), settings);
  return [{ file, add: (text) => withHooks(file, text, wanted), remove: (text) => withHooks(file, text, {}) }];
}
