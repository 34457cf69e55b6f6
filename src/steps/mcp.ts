import { groupBy } from "../../vault-schema/tally.ts";
import { wordsOf } from "./verbs.ts";

/** Words that an MCP tool and a command line use for one thing. */
const SYNONYMS: [RegExp, string][] = [
  [/\bgithub\b/g, "gh"],
  [/\bgitlab\b/g, "glab"],
  [/\b(?:kubernetes|k8s)\b/g, "kubectl"],
  [/\bpull requests?\b/g, "pr"],
  [/\bmerge requests?\b/g, "mr"],
  [/\bworkflow runs?\b/g, "run"],
  [/\b(?:get|read|show)\b/g, "view"],
  [/\badd (?=\w+ comment)|\b(?:mcp|server|plugin)\b/g, ""],
  [/(?<=\w{3})s\b/g, ""],
];

const TOOL_NAME = /^\w+(?:[.:-]{1,2}\w+)*\/[\w.:-]+$/;

/** Tools with which an agent looks around or talks to its user, as it does with its own. */
const LOOKS_AROUND =
  /\b(?:diff|question|todos?|think\w*|diagnostics|symbols?|memory|(?:read|list|search|find) (?:\w+ )?(?:files?|dir\w*|code|pattern)|library|docs|tabs)\b/;

/** Nothing for a call that could be no step of a procedure. */
export function mcpKey(name: string): string | undefined {
  return !TOOL_NAME.test(name) || LOOKS_AROUND.test(wordsOf(name).join(" ")) ? undefined : `mcp:${name}`;
}

function meaningOf(name: string): string {
  // A server that stands for several services puts the service's name before a dot.
  const spoken = name
    .replace(/^[\w-]+\/(?=\w+\.\w)/, "")
    .split(/[ /]/)
    .flatMap(wordsOf)
    .join(" ");
  const plain = SYNONYMS.reduce((text, [word, synonym]) => text.replace(word, synonym), spoken);
  return [...new Set(plain.split(" ").filter(Boolean))].sort().join(" ");
}

/** Gives an MCP call the key of a command that the history shows doing the same, as `gh pr create` does for `github/create_pull_request`. */
export function adoptCommandKeys(actions: { key: string; command?: unknown }[]): void {
  const calls = groupBy(
    actions.filter(({ key }) => key.startsWith("mcp:")),
    ({ key }) => key,
  );
  if (calls.size === 0) return;
  const commandKeys = new Set(actions.filter(({ command }) => command).map(({ key }) => key));
  const byMeaning = new Map([...commandKeys].map((key) => [meaningOf(key), key]));
  for (const [key, group] of calls) {
    const commandKey = byMeaning.get(meaningOf(key.slice("mcp:".length)));
    if (commandKey) for (const action of group) action.key = commandKey;
  }
}
