// The parts of an OpenCode session that are read, as OpenCode 1 exports them.

/** What stands before a command that the person typed. */
export const TYPED_COMMAND_NOTICE = "The following tool was executed by the user";

export interface SessionInfo {
  id: string;
  /** Of a subagent's session. */
  parentID?: string;
  directory?: string;
  /** Where OpenCode 2 exports the folder. */
  location?: { directory?: string };
  permission?: { permission?: string; action?: string }[];
}

export interface MessageInfo {
  role?: string;
  time?: { created?: number };
  /** True for the summary that a compaction writes. */
  summary?: unknown;
  error?: { name?: string };
  /** In OpenCode 2, a session can go on in another folder. */
  move?: { from?: string; to?: string };
}

export interface ToolState {
  status?: string;
  input?: Record<string, unknown>;
  output?: string;
  error?: string;
  /** Only OpenCode 2 tells it. */
  errorType?: string;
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
  /** Of a slash command that starts a subagent, or a skill that the person chose. */
  command?: string;
}

export interface Message {
  info: MessageInfo;
  parts: Part[];
}
