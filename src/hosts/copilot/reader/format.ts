// The parts of a line of Copilot CLI's events that are read. Its package has the whole schema.
import { anyOf } from "../../../tools/index.ts";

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

/** Line types that tell nothing about the work. A refusal is repeated in its call's result. */
export const BOOKKEEPING = anyOf([
  /^(?:hook|permission|mcp|external_tool|human_response|tool_search)\.\w+$/,
  /^assistant\.(?:turn_start|turn_end|reasoning|fusion_\w+)$/,
  /^skill\.context_delivered(?:_ref)?$/,
  /^subagent\.(?:started|configured|selected|deselected)$/,
  /^session\.(?:canvas\.|fusion_|mode_|model_|permission|request_body_|schedule_|usage_)\w+$/,
  /^session\.(?:autopilot_objective|plan|remote_steerable|session_limits|title|workspace_file)_changed$/,
  /^session\.(?:auto_mode_resolved|binary_asset|compaction_start|completion_receipt|import_legacy)$/,
  /^session\.(?:error|handoff|idle|info|shutdown|truncation|warning)$/,
]);
