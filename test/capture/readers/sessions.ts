// Small sessions in each host's own format, and what the ledger makes of them.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { exclusionFrom } from "../../../src/capture/exclusion.ts";
import { readHistory } from "../../../src/capture/index.ts";
import { describeSkipped } from "../../../src/capture/skipped.ts";
import { readTranscript } from "../../../src/capture/transcript.ts";

export const FOLDER = "/srv/work/shop";
export const START = Date.parse("2026-12-01T09:00:00Z");

export const scratch = () => mkdtempSync(join(tmpdir(), "sessions-"));
export const jsonl = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

export function save(text, path = join(scratch(), "session.jsonl")) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

export const entriesIn = (...paths) => readHistory(paths).sort((a, b) => (a.started < b.started ? -1 : 1));
export const entriesOf = (...texts) => entriesIn(...texts.map((text) => save(text)));
export const skippedIn = (text) =>
  describeSkipped(readTranscript(save(text), exclusionFrom({ projects: [], paths: [] })).skipped);
export const promptsOf = (entries) => entries.flatMap(({ turns }) => turns.map(({ prompt }) => prompt));
export const stepsOf = (entries) => entries.flatMap(({ turns }) => turns.flatMap(({ steps }) => steps));
export const told = (entries) => stepsOf(entries).map(({ kind, text, outcome }) => `${kind} ${text}: ${outcome}`);

const event = (type, fields = {}) => ({ type: "event_msg", payload: { type, ...fields } });
const response = (type, fields) => ({ type: "response_item", payload: { type, ...fields } });
const output = (call_id, output) => response("function_call_output", { call_id, output });
const call = (call_id, name, args, more = {}) =>
  response("function_call", { name, arguments: JSON.stringify(args), call_id, ...more });
const frame = (state, text) =>
  `Chunk ID: 1f\nWall time: 0.1 seconds\n${state}\nOriginal token count: 3\nOutput:\n${text}`;

export const codex = {
  event,
  call,
  output,
  header: (fields = {}) => ({ type: "session_meta", payload: { id: "main", cwd: FOLDER, source: "cli", ...fields } }),
  turn: (turn_id) => event("task_started", { turn_id }),
  prompt: (message) => event("user_message", { message }),
  reply: (message) => event("agent_message", { message }),
  injected: (text) => response("message", { role: "user", content: [{ type: "input_text", text }] }),
  item: (type, fields) => event("item_completed", { item: { type, ...fields } }),
  custom: (call_id, name, input) => response("custom_tool_call", { call_id, name, input }),
  exited: (code, text = "") => frame(`Process exited with code ${code}`, text),
  running: (id, text = "") => frame(`Process running with session ID ${id}`, text),
  run: (id, cmd, code = 0, text = "") => [call(id, "exec_command", { cmd }), output(id, codex.exited(code, text))],
  printed: (id, ...texts) =>
    output(
      id,
      ["Script completed\nWall time 0.2 seconds\nOutput:\n", ...texts].map((text) => ({ text })),
    ),
  rollout: (lines, at = START, pace = 1000) =>
    jsonl(lines.flat().map((line, index) => ({ timestamp: new Date(at + index * pace).toISOString(), ...line }))),
};

export const gemini = {
  header: (fields = {}) => ({ sessionId: "chat", projectHash: "ab12cd34ef", kind: "main", ...fields }),
  user: (id, text, more = {}) => ({ id, type: "user", content: [{ text }], ...more }),
  model: (id, content, ...toolCalls) => ({ id, type: "gemini", content, ...(toolCalls.length > 0 && { toolCalls }) }),
  tool: (name, args, response = { output: "" }, status = "success") => ({
    ...{ id: name, name, args, status },
    result: [{ functionResponse: { id: name, name, response } }],
  }),
  run: (command, code = 0, text = "(empty)") =>
    gemini.tool(
      "run_shell_command",
      { command },
      {
        output: `<untrusted_context>\nOutput: ${text}\n${code ? `Exit Code: ${code}\n` : ""}Process Group PGID: 7\n</untrusted_context>`,
      },
    ),
  stamped: (lines, at = START) =>
    lines.map((line, index) => (line.id ? { ...line, timestamp: new Date(at + index * 1000).toISOString() } : line)),
  log: (lines, at = START) => jsonl(gemini.stamped(lines, at)),
  document: (messages, fields = {}) =>
    JSON.stringify({ ...gemini.header(fields), messages: gemini.stamped(messages) }, null, 2),
};

export const opencode = {
  user: (text, ...parts) => ({ info: { role: "user" }, parts: [...(text ? [{ type: "text", text }] : []), ...parts] }),
  model: (...parts) => ({
    info: { role: "assistant" },
    parts: parts.map((part) => (typeof part === "string" ? { type: "text", text: part } : part)),
  }),
  tool: (tool, input, state = {}) => ({
    type: "tool",
    tool,
    callID: tool,
    state: { status: "completed", input, ...state },
  }),
  run: (command, exit = 0, output = "") => opencode.tool("bash", { command }, { output, metadata: { exit } }),
  session: (messages, info = {}, at = START) => ({
    info: { id: "ses_main", directory: FOLDER, ...info },
    messages: messages.map(({ info, parts }, index) => ({
      info: { ...info, time: { created: at + index * 1000 } },
      parts,
    })),
  }),
  exported: (...args) => JSON.stringify(opencode.session(...args), null, 2),
};

/** Left open, as a running OpenCode leaves it, so that what is stored stays in the write-ahead log. */
export function opencodeDatabase(path) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE session (id PRIMARY KEY, parent_id, directory, permission, time_created, time_updated);
    CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
    CREATE TABLE part (id PRIMARY KEY, message_id, session_id, time_updated, data);`);
  const put = (table, ...row) =>
    database.prepare(`REPLACE INTO ${table} VALUES (${row.map(() => "?").join()})`).run(...row);
  function store({ info, messages }, now = 1) {
    put("session", info.id, info.parentID ?? null, info.directory, JSON.stringify(info.permission ?? null), 1, 1);
    for (const { info: data, parts } of messages) {
      const id = `${info.id} ${data.time.created}`;
      put("message", id, info.id, data.time.created, 1, JSON.stringify(data));
      for (const [index, part] of parts.entries())
        put("part", `${id} ${index}`, id, info.id, now, JSON.stringify(part));
    }
  }
  return { path, store, database };
}
