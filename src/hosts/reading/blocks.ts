// A message's content as a list of blocks, the form that most hosts have from Anthropic's API.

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

export function blocksOf(content: Content | undefined): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function textOf(content: Content | undefined): string {
  if (typeof content === "string") return content;
  const blocks = (content ?? []).filter(({ type, text }) => type === "text" && typeof text === "string");
  return blocks.map(({ text }) => text).join("\n");
}
