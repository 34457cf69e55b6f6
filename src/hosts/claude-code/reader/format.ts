// The parts of a Claude Code transcript line that are read. The format is internal, so every one may be missing.

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  content?: Content;
  is_error?: boolean;
}

export type Content = string | Block[];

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

export function blocksOf(content: Content | undefined): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function textOf(content: Content | undefined): string {
  if (typeof content === "string") return content;
  const blocks = (content ?? []).filter(({ type, text }) => type === "text" && typeof text === "string");
  return blocks.map(({ text }) => text).join("\n");
}

export function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? undefined : text.slice(start + tag.length + 2, end);
}
