// The parts of a Gemini CLI session that are read.

export interface Part {
  text?: string;
  thought?: boolean;
  /** An image or a PDF. */
  inlineData?: unknown;
  functionResponse?: { id?: string; response?: { output?: unknown; error?: unknown } };
}

export type Content = string | Part | (string | Part)[];

export interface ToolCall {
  id?: string;
  name?: string;
  displayName?: string;
  args?: Record<string, unknown>;
  status?: string;
  timestamp?: string;
  result?: Content | null;
}

export interface Message {
  id: string;
  timestamp?: string;
  type?: string;
  content?: Content;
  /** What the person typed, before files and commands were expanded in it. */
  displayContent?: Content;
  toolCalls?: ToolCall[];
}

export interface Session {
  sessionId?: string;
  /** The SHA-256 of the project's path. */
  projectHash?: string;
  kind?: string;
  messages: Message[];
}

export function partsOf(content: Content | null | undefined): Part[] {
  return [content ?? []].flat().map((part) => (typeof part === "string" ? { text: part } : part));
}

export function textOf(content: Content | undefined): string {
  return partsOf(content)
    .map(({ text = "", thought }) => (thought ? "" : text))
    .join("");
}
