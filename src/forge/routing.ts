// The prompts that must load a skill, those that must not, and what a probe of each shows.

import { toString as plainText } from "mdast-util-to-string";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Check } from "../../vault-schema/forge-record.ts";
import { addTo } from "../../vault-schema/tally.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import type { Observed } from "../hosts/runner.ts";
import { cleaned } from "../redact/agent-text.ts";
import { squeezed } from "../text/wording.ts";

export const ROUTING_FILE = "ROUTING.md";
export const PROMPTS_EACH_WAY = 3;
const MOST_EACH_WAY = 10;
const MAX_FILE_LENGTH = 30_000;
const HEADINGS = { "must load": true, "must not load": false };

export interface Probe {
  prompt: string;
  mustLoad: boolean;
}

function promptsUnder(path: string, text: string): Map<string, string[]> {
  const source = text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ");
  const lists = new Map<string, string[]>();
  let title = "";
  for (const block of unified().use(remarkParse).parse(source).children) {
    if (block.type === "heading") title = plainText(block).replace(/\s+/g, " ").replace(/:$/, "").trim().toLowerCase();
    if (block.type !== "list" || !Object.hasOwn(HEADINGS, title)) continue;
    for (const { children, position } of block.children) {
      const written = source.slice(children[0]?.position?.start.offset ?? source.length, position?.end.offset);
      const prompt = cleaned(squeezed(written)).replace(/^["“]([^"“”]*)["”]$/, "$1");
      if (/^(?:[/!]|\$[a-z])/.test(prompt)) {
        throw new NoteError(path, position?.start.line ?? 1, "a host would take this for a command; write a request");
      }
      if (prompt) addTo(lists, title, prompt);
    }
  }
  return lists;
}

/** Throws a NoteError. */
export function readProbes(path: string, text: string): Probe[] {
  if (text.includes("\0")) throw new NoteError(path, 1, "this is not UTF-8 text; save the file as UTF-8");
  if (text.length > MAX_FILE_LENGTH) throw new NoteError(path, 1, "the file is over 30,000 characters; shorten it");
  const lists = promptsUnder(path, text);
  return Object.entries(HEADINGS).flatMap(([title, mustLoad]) => {
    const prompts = lists.get(title) ?? [];
    if (prompts.length < PROMPTS_EACH_WAY || prompts.length > MOST_EACH_WAY) {
      const wanted = `a list of ${PROMPTS_EACH_WAY} to ${MOST_EACH_WAY} prompts`;
      throw new NoteError(path, 1, `\`## M${title.slice(1)}\` needs ${wanted}, and has ${prompts.length}`);
    }
    return prompts.map((prompt) => ({ prompt, mustLoad }));
  });
}

function checkOf({ prompt, mustLoad }: Probe, outcome: Check["outcome"], result: string): Check {
  return { outcome, text: `must ${mustLoad ? "load" : "not load"} for "${prompt}": ${result}` };
}

export function unmeasuredProbe(probe: Probe, why: string): Check {
  return checkOf(probe, "unmeasured", why);
}

export function judgeProbe(probe: Probe, name: string, { loaded, offered }: Observed): Check {
  // A skill that the model never saw would pass every probe that it must not answer.
  if (offered && !offered.includes(name)) return unmeasuredProbe(probe, "the host did not offer the skill");
  const outcome = loaded.includes(name) === probe.mustLoad ? "passed" : "failed";
  return checkOf(probe, outcome, `${[...new Set(loaded)].join(", ") || "no skill"} loaded`);
}
