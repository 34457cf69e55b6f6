// The parts of a Codex rollout that are read.

export type Content = string | { text?: string; image_url?: unknown }[];

export interface Line {
  timestamp?: string;
  ordinal?: number;
  type?: string;
  payload?: Payload;
}

export interface Header {
  id?: string;
  session_id?: string;
  cwd?: string;
  originator?: string;
  source?: string | { subagent?: string | { thread_spawn?: { parent_thread_id?: string }; other?: string } };
  parent_thread_id?: string;
  forked_from_id?: string;
  /** Set when a fork points at its parent's lines instead of copying them. */
  history_base?: unknown;
  subagent_history_start_ordinal?: number;
  git?: { branch?: string; repository_url?: string };
}

/** A call as the model made it, or what it was told in return. */
export interface RawCall {
  call_id?: string;
  name?: string;
  namespace?: string;
  /** JSON text. */
  arguments?: string;
  input?: string;
  action?: Arguments;
  output?: Content;
}

export interface Arguments {
  cmd?: string;
  command?: string | string[];
  workdir?: string;
  working_directory?: string;
  /** The program, if not the session's. */
  shell?: string;
  session_id?: number | string;
  cell_id?: number | string;
  yield_time_ms?: number;
  input?: string;
}

/** The client's own record of a finished command, patch or MCP call: an `…_end` event, or a completed item. */
export interface Ending {
  id?: string;
  call_id?: string;
  status?: string;
  command?: string[];
  cwd?: string;
  source?: unknown;
  exit_code?: number | null;
  aggregated_output?: string;
  stderr?: string;
  changes?: Record<string, { type?: string; unified_diff?: string }>;
  success?: boolean;
  server?: string;
  tool?: string;
  arguments?: unknown;
  invocation?: Pick<Ending, "server" | "tool" | "arguments">;
  result?: McpResult & { Ok?: McpResult; Err?: string };
  error?: { message?: string };
}

interface McpResult {
  content?: Content;
  isError?: boolean;
}

export interface Payload extends RawCall, Omit<Ending, "source" | "arguments">, Header {
  type?: string;
  role?: string;
  turn_id?: string;
  message?: string;
  content?: Content;
  item?: Payload;
}

export function textsOf(content: Content = []): string[] {
  return typeof content === "string" ? [content] : content.map(({ text }) => text ?? "");
}
