// The texts of a session that a figure may come from.
import { stripControl } from "../../redact/control.ts";
import { GATE_MARK } from "../../text/gate-mark.ts";
import { textIn } from "../../text/text-in.ts";
import { changesCode } from "../edits.ts";
import type { Seen } from "../session.ts";

export interface Source {
  seen: Seen;
  text: string;
  /** Its place in the session. */
  index: number;
  /** How many outputs the agent has had since. */
  age: number;
}

/** A message's own text comes back in what these print. */
const PUBLISHES =
  /\bgit\b[^\n|;&]{0,200}\bcommit\b|\bgh (?:pr|issue|release) (?:create|comment|edit|review)\b|\becho\b/;

function withoutColours(text: string): string {
  return text.includes("\x1b") ? stripControl(text) : text;
}

/** A number that the agent put into code, or ran a command with, is a fact of the session. One in its prose is not. */
function textOf({ kind, text, call }: Seen): string {
  if (kind !== "call" || !call) return text.slice(0, 300).includes(GATE_MARK) ? "" : withoutColours(text);
  if (call.tool.kind === "shell") return PUBLISHES.test(call.tool.command) ? "" : call.tool.command;
  return call.tool.kind === "mcp" || changesCode(call.tool) ? textIn(call.input) : "";
}

/** The latest first. */
export function* sourcesIn(session: Seen[]): Generator<Source> {
  for (let index = session.length - 1, age = 0; index >= 0; index--) {
    const seen = session[index] as Seen;
    const text = textOf(seen);
    if (text !== "") yield { seen, text, index, age };
    if (seen.kind === "output" && !seen.bySubagent) age++;
  }
}

/** The person's own words, in which any number counts. A longer prompt holds something pasted. */
export function isTyped({ seen, text }: Source): boolean {
  return seen.kind === "prompt" && text.length <= 1000;
}

/** An agent's words are no evidence. They do tell what a number that has a source was about. */
export function isHearsay({ seen }: Source): boolean {
  return seen.kind === "reply" || seen.kind === "report";
}
