// The parts of a line of Copilot CLI's events that are read. Its package has the whole schema.

export interface Place {
  cwd?: string;
  gitRoot?: string;
  branch?: string;
  /** `owner/name` */
  repository?: string;
  repositoryHost?: string;
  hostType?: string;
}

export interface Data extends Place {
  sessionId?: string;
  context?: Place;
  content?: string;
  /** Of a message that no person typed. */
  source?: string;
  delivery?: string;
  isAutopilotContinuation?: boolean;
  attachments?: unknown[];
  toolCallId?: string;
  /** Older clients tell a subagent's lines only by the call that started it. */
  parentToolCallId?: string;
  toolName?: string;
  /** An object, or for a patch its text. */
  arguments?: unknown;
  mcpServerName?: string;
  mcpToolName?: string;
  success?: boolean;
  result?: { content?: string };
  error?: { message?: string; code?: string };
  shellExecution?: { exitCode?: number };
  /** A skill's. */
  name?: string;
  trigger?: string;
  summary?: string;
  summaryContent?: string;
  kind?: { type?: string; shellId?: string; exitCode?: number };
}

export interface Line {
  type: string;
  id: string;
  timestamp: string;
  agentId?: string;
  data: Data;
}

const SESSION_NOTES = [
  ...["auto_mode_resolved", "autopilot_objective_changed", "binary_asset", "canvas\\.\\w+", "compaction_start"],
  ...[
    "completion_receipt",
    "error",
    "fusion_\\w+",
    "handoff",
    "idle",
    "import_legacy",
    "info",
    "mode_\\w+",
    "model_\\w+",
  ],
  ...["permission\\w+", "plan_changed", "remote_steerable_changed", "request_body_\\w+", "schedule_\\w+", "shutdown"],
  ...["session_limits_changed", "title_changed", "truncation", "usage_\\w+", "warning", "workspace_file_changed"],
];

/** Line types that tell nothing about the work. A refusal is repeated in its call's result. */
export const BOOKKEEPING = new RegExp(
  `^(?:${[
    "(?:hook|permission|mcp|external_tool|human_response|tool_search)\\.\\w+",
    "assistant\\.(?:turn_start|turn_end|reasoning|fusion_\\w+)",
    "skill\\.context_delivered(?:_ref)?",
    "subagent\\.(?:started|configured|selected|deselected)",
    `session\\.(?:${SESSION_NOTES.join("|")})`,
  ].join("|")})$`,
);
