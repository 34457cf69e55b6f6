// OpenCode 2's messages, put into the shape of OpenCode 1's, so that one reader serves both and a session that was
// begun in one and went on in the other.
import { type Reading, readEach } from "../../reading/reader.ts";
import { type Message, type Part, type SessionInfo, type ToolState, TYPED_COMMAND_NOTICE } from "./format.ts";

type Metadata = NonNullable<ToolState["metadata"]> & {
  /** Of a command in the background, and of the notice that it has ended. */
  shellID?: string;
  signal?: string;
  timeout?: boolean;
  /** What a script of the `execute` tool called, each named `server.tool`. */
  toolCalls?: { tool: string; status: string; input?: Record<string, unknown> }[];
};

interface Content {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  state?: Pick<ToolState, "status" | "input"> & {
    content?: { text?: string }[];
    error?: { type?: string; message?: string };
    metadata?: Metadata;
  };
  time?: { completed?: number };
}

export interface Message2 {
  type: string;
  time?: { created?: number; completed?: number };
  text?: string;
  metadata?: Metadata;
  /** Of a prompt. */
  files?: unknown[];
  skills?: { id: string; text?: string }[];
  /** Of the model's message. */
  content?: Content[];
  error?: { type?: string };
  /** Of a skill that the person chose. */
  skill?: string;
  /** Of a command that the person typed. */
  command?: string;
  exit?: number;
  output?: { output?: string };
  /** Of a compaction. */
  status?: string;
  summary?: string;
  /** Of a session's move to another folder. */
  location?: { directory?: string };
  previous?: { location?: { directory?: string } };
}

/** As an export or the database has it. */
export interface StoredSession {
  info: SessionInfo;
  messages: (Message | Message2)[];
}

const BOOKKEEPING = /^(?:idle|agent-switched|model-switched)$/;
const EXIT_NOTE = /\s*^Exited with code \d+$(?![\s\S])/m;
const NOTICE_FRAME = /^<shell id=.*? command=".*?">\n|\n<\/shell>$/gs;
const SUBAGENT_PREAMBLE = /^You are a subagent spawned by another session\.\n/;

/** A command that was cut off, or still runs, has no exit code. */
function ended(output: string, metadata: Metadata = {}): Pick<ToolState, "output" | "metadata"> {
  const isOpen = metadata.timeout || metadata.signal || (metadata.shellID && metadata.exit === undefined);
  return { output: output.replace(EXIT_NOTE, ""), metadata: isOpen ? { ...metadata, exit: null } : metadata };
}

function toolParts({ id, name, state = {}, time }: Content, background: Map<string, ToolState>): Part[] {
  const { status, input, content = [], error, metadata } = state;
  const output = content.flatMap(({ text }) => text ?? []).join("\n");
  const own: ToolState = {
    status,
    // While the model is still writing it, it is text.
    input: typeof input === "object" ? input : {},
    ...ended(output, metadata),
    error: error?.message,
    errorType: error?.type,
    time: { end: time?.completed },
  };
  if (metadata?.shellID) background.set(metadata.shellID, own);
  const scripted = (metadata?.toolCalls ?? []).map(
    (call, index): Part => ({
      type: "tool",
      tool: call.tool,
      callID: `${id} ${index}`,
      state: { ...own, status: call.status, input: call.input, error: own.error ?? output },
    }),
  );
  return [...scripted, { type: "tool", tool: name, callID: id, state: own }];
}

function given(text: string | undefined): Part {
  return { type: "text", synthetic: true, text };
}

/** Nothing for a type that is not known. `background` has the state of each call whose command went there. */
function translate(message: Message2, background: Map<string, ToolState>): Message[] | undefined {
  const { type, time, text, metadata } = message;
  const user = (...parts: Part[]): Message => ({ info: { role: "user", time }, parts });
  const model = (parts: Part[], info = {}): Message => ({ info: { role: "assistant", time, ...info }, parts });
  switch (type) {
    case "user": {
      const skills = (message.skills ?? []).flatMap(({ id, text }) => [{ type: "skill", command: id }, given(text)]);
      const files = (message.files ?? []).map(() => ({ type: "file" }));
      return [user({ type: "text", text: text?.replace(SUBAGENT_PREAMBLE, "") }, ...skills, ...files)];
    }
    case "skill":
      return [user({ type: "skill", command: message.skill }, given(text))];
    case "assistant": {
      const parts = (message.content ?? []).flatMap((one): Part[] =>
        one.type === "tool" ? toolParts(one, background) : [{ type: one.type, text: one.text }],
      );
      return [model(parts, message.error?.type === "aborted" ? { error: { name: "MessageAbortedError" } } : {})];
    }
    case "shell": {
      const { command, exit = null, output } = message;
      const state = { status: "completed", input: { command }, output: output?.output, metadata: { exit } };
      const typed: Part = { type: "tool", tool: "shell", callID: `typed ${time?.created}`, state };
      return [user(given(TYPED_COMMAND_NOTICE)), model([typed]), user()];
    }
    case "synthetic":
    case "system": {
      const waiting = background.get(metadata?.shellID ?? "");
      if (waiting) Object.assign(waiting, ended(text?.replace(NOTICE_FRAME, "") ?? "", metadata));
      return [user(given(text))];
    }
    case "compaction":
      if (message.status !== "completed") return [];
      return [user({ type: "compaction" }), model([{ type: "text", text: message.summary }], { summary: true })];
    case "location-switched":
      return [
        {
          info: { time, move: { from: message.previous?.location?.directory, to: message.location?.directory } },
          parts: [],
        },
      ];
    default:
      return BOOKKEEPING.test(type) ? [] : undefined;
  }
}

/** Those of OpenCode 1 pass as they are. */
export function asVersion1(messages: StoredSession["messages"], skip: Reading["skip"]): Message[] {
  const background = new Map<string, ToolState>();
  const translated: Message[] = [];
  readEach(messages, skip, (message) => {
    if (!("type" in message)) translated.push(message);
    else {
      const known = translate(message, background);
      if (known) translated.push(...known);
      else skip("unknownLines", message.type);
    }
  });
  return translated;
}
