// The parts of a line of a Pi session that are read. Its package describes them in docs/session-format.md.

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  arguments?: Record<string, unknown>;
}

/** A call that a script made. Only its error is kept. */
export interface NestedCall extends Block {
  status?: "ok" | "error" | "unfinished";
  error?: string;
}

export interface Message {
  role?: string;
  content?: string | Block[];
  sections?: Record<string, string | null>;
  stopReason?: string;
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
  nestedCalls?: { calls: NestedCall[] };
  /** Of a command that the person typed. */
  command?: string;
  output?: string;
  exitCode?: number;
  cancelled?: boolean;
}

export interface Line {
  type: string;
  id?: string;
  parentId?: string | null;
  timestamp: string;
  cwd?: string;
  message?: Message;
  content?: Message["content"];
  summary?: string;
}

export const BOOKKEEPING = /^(?:model_change|thinking_level_change|usage|context_edit|custom|label|session_info)$/;

/** What an extension adds comes after it. */
const EXIT_LINE = /(?:^|\n\n)Command exited with code (\d+)$/gm;

export function commandEnding(text: string): { exitCode: number | undefined; output: string } {
  const last = [...text.matchAll(EXIT_LINE)].at(-1);
  return { exitCode: last && Number(last[1]), output: text.slice(0, last?.index).replace(/^\(no output\)$/, "") };
}
