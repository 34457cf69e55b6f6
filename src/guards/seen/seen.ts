// What an agent was shown in a session, and by whom. Capture's events leave out all that is no step, such as the files
// that were read and the reports of subagents, and the gate needs just that.
import type { Tool } from "../../capture/events.ts";

export interface ToolCall {
  tool: Tool;
  /** What the agent put into it, such as a file's new text. */
  input?: unknown;
}

export interface Seen {
  /**
   * `prompt`: the person's words. `given`: instructions and attached files. `report`: another agent's words.
   * `hidden`: something that the agent saw and the transcript has no text of, such as an image.
   * `elsewhere`: the session goes on from one that is not in this transcript.
   */
  kind: "prompt" | "given" | "reply" | "call" | "output" | "report" | "hidden" | "elsewhere";
  text: string;
  /** For a call and its output. */
  call?: ToolCall | undefined;
  /** ISO text, which puts a subagent's work in order with its parent's. */
  time: string;
  bySubagent?: boolean;
}

export interface Format {
  read(path: string): Seen[];
  /** The transcripts of the subagents that this session started. */
  subagentFiles(path: string): string[];
}

/** Every string and number in a value, a line each. */
export function textIn(value: unknown): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  return typeof value === "object" && value !== null ? Object.values(value).map(textIn).join("\n") : "";
}
