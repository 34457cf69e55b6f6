// What every host's reader turns a transcript into, for capture and for the guards. Events hold raw text, so they are never stored.
import type { Refuser, WindowsShell } from "../../vault-schema/episode.ts";
import type { Replacement } from "./reading/replacements.ts";

/** Begins the made-up folder of a session whose own cannot be told. */
export const UNKNOWN_FOLDER = "/unknown/";

/** Where the events that follow take place. A field that is left out keeps its value. */
export interface ContextEvent {
  type: "context";
  /** For a subagent's transcript, the parent's session. */
  session?: string;
  /** The working folder. The first one is taken for the project's root, unless git says otherwise. */
  cwd?: string;
  branch?: string;
  headless?: boolean;
  /** The URL of the repository's `origin`, where the host records it. */
  remote?: string;
}

export interface EventBase {
  /** The same in every copy and fork of the transcript, and in no other session. An episode's id comes from it. */
  id: string;
  /** Anything that `Date` reads. */
  time: string | number;
  /** The subagent to which it belongs. */
  agent?: string;
}

export interface PromptEvent extends EventBase {
  type: "prompt";
  /** As the host stored it: wrappers and machine-made notices are recognised later, for all hosts alike. */
  text: string;
  /** The slash command or skill that it invoked. It counts only if the agent then acts. */
  command?: string;
  /** Typed while the agent was working. */
  queued?: boolean;
}

export interface ReplyEvent extends EventBase {
  type: "reply";
  text: string;
  /** A subagent's report, after which it does no more. */
  final?: boolean;
}

export type Tool =
  /** The description is the model's own, where the host's tool asks for one. */
  | { kind: "shell"; command: string; cwd?: string; description?: string; shell?: WindowsShell }
  /** A patch says what it replaces. Of any other edit, the call's `input` does. */
  | { kind: "edit" | "write"; paths: string[]; replacements?: () => Replacement[] }
  /** Named `server/tool` for MCP. */
  | { kind: "mcp" | "skill"; name: string }
  /** Reading, searching, planning: a sign that work goes on, but no step. It needs no result. */
  | { kind: "other" };

export interface ToolCall {
  tool: Tool;
  /** The arguments as the model wrote them. A call that the person or a script made has none. */
  input?: unknown;
}

export interface CallEvent extends EventBase, ToolCall {
  type: "call";
  callId: string;
  /** The answer will be an agent's words: a subagent's report, or the agent's own to-do list. */
  returnsReport?: boolean;
  /** For a script, the calls that its text spells out. Only on a reading that `wantsShown`. */
  scripted?: ToolCall[];
  byPerson?: boolean;
  /** The skill to which the host attributes it. */
  under?: string;
}

/**
 * `ok` and `error` are the host's own flag; for a command, the output is read as well. `finished`: it ran, and the
 * host gives no flag. `unknown`: it was interrupted or sent to the background. `void`: the agent misused the tool.
 * `blocked`: an error that came with no exit code from a host that gives them, so for a command it is a refusal.
 */
export type ResultStatus = "ok" | "error" | "finished" | "refused" | "blocked" | "unknown" | "void";

export interface Result {
  status: ResultStatus;
  exitCode?: number;
  /** Of a refusal, where the transcript tells. If it was a hook, the output is the hook's own words. */
  refusedBy?: Refuser;
  /** What the person typed as they refused. */
  said?: string;
  /** The host did not say who refused. For an MCP tool it may have been the tool's own guard. */
  isRefuserInferred?: boolean;
  /** Both streams, without the host's framing. */
  output: string;
  /** The output lacks its end, so it cannot show that a command passed. */
  isCut?: boolean;
  /** The command went to the background, and a later result for the same call may tell more. */
  isProvisional?: boolean;
}

export interface ResultEvent extends EventBase, Result {
  type: "result";
  callId: string;
  /** It counts only if its call turns out to wait for it. */
  ifAwaited?: boolean;
}

/** The conversation was summarised, or the person stopped the agent. */
export interface BreakEvent extends EventBase {
  type: "compaction" | "interrupt";
}

/** Something that was put before the agent, word for word. Only on a reading that `wantsShown`. */
export interface ShownEvent extends EventBase {
  type: "shown";
  /**
   * `prompt`: a message of the person's. `given`: instructions and attached files. `output`: the answer to a call.
   * `report`: another agent's words. `summary`: what stands for the conversation after a compaction.
   * `hidden`: something of which the transcript has no text, such as an image.
   * `elsewhere`: the start of the session, which lies in another transcript.
   */
  kind: "prompt" | "given" | "output" | "report" | "summary" | "hidden" | "elsewhere";
  text?: string;
  /** The call that it answers. */
  callId?: string;
}

export type WorkEvent = PromptEvent | ReplyEvent | CallEvent | ResultEvent | BreakEvent;
export type TranscriptEvent = ContextEvent | WorkEvent | ShownEvent;
