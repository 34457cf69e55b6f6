// The parts of an OpenCode session that are read, as `opencode export` prints them.

export interface SessionInfo {
  id: string;
  /** Of a subagent's session. */
  parentID?: string;
  directory?: string;
  permission?: { permission?: string; action?: string }[];
}

export interface MessageInfo {
  role?: string;
  time?: { created?: number };
  /** True for the summary that a compaction writes. */
  summary?: unknown;
  error?: { name?: string };
}

export interface ToolState {
  status?: string;
  input?: Record<string, unknown>;
  output?: string;
  error?: string;
  metadata?: { exit?: number | null; interrupted?: boolean };
  time?: { end?: number };
}

export interface Part {
  type?: string;
  text?: string;
  /** Added by the client. */
  synthetic?: boolean;
  ignored?: boolean;
  tool?: string;
  callID?: string;
  state?: ToolState;
  /** Of a slash command that starts a subagent. */
  command?: string;
}

export interface Message {
  info: MessageInfo;
  parts: Part[];
}

export interface Session {
  info: SessionInfo;
  messages: Message[];
}
