// The parts of a Claude Code transcript line that are read. The format is internal, so every one may be missing.
import type { Content } from "../../reading/blocks.ts";

export interface Line {
  type?: string;
  uuid?: string;
  parentUuid?: string | null;
  timestamp?: string;
  sessionId?: string;
  cwd?: string;
  gitBranch?: string;
  entrypoint?: string;
  version?: string;
  promptSource?: string;
  agentId?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isApiErrorMessage?: boolean;
  origin?: { kind?: string };
  attributionSkill?: string;
  toolDenialKind?: string;
  toolDenialByPerson?: boolean;
  message?: { content?: Content; model?: string };
  attachment?: { type?: string; prompt?: Content; commandMode?: string; origin?: { kind?: string } };
  parentToolUseID?: string;
  data?: { type?: string; agentId?: string; message?: Line };
}

/** Line types that tell nothing about the work. Several repeat a prompt or a tool's text. */
export const BOOKKEEPING = new Set([
  ...["agent-color", "agent-name", "agent-setting", "ai-title", "api-request", "api-request-blob"],
  ...["api-request-route", "api-request-shape", "atis-latch", "bridge-session", "call-started", "cost-state"],
  ...["custom-title", "declined-call", "file-history-delta", "file-history-snapshot", "last-prompt", "mode"],
  ...["attribution-snapshot", "content-replacement", "frame-link"],
  ...["permission-mode", "pr-link", "queue-operation", "summary", "system", "tag", "tools-used", "worktree-state"],
]);

export function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? undefined : text.slice(start + tag.length + 2, end);
}
