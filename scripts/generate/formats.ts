// The same made-up sessions in each kind of input that a scan reads, with little besides the work itself.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { zstdCompressSync } from "node:zlib";
import { Transcript } from "../../src/demo/transcript.ts";
import type { Action, Session } from "./sessions.ts";

type Line = Record<string, unknown>;
type Command = Extract<Action, { command: string }>;

/** Writes the sessions into a folder, and returns the path to scan. */
export type Format = (folder: string, sessions: Session[]) => string;

interface Dialect {
  header: (id: string, cwd: string) => Line[];
  prompt: (text: string) => Line;
  edit: (path: string) => Line[];
  run: (command: string, output: string, exitCode: number) => Line[];
  reply: (text: string) => Line;
  lacksTimes?: true;
}

const LINE_MS = 5000;
/** About as much as a build or a test prints. */
const OUTPUT = "   compiled src/cart/total.ts in 12 ms\n".repeat(20);

const folderOf = ({ project }: Session): string => `/home/dev/${project.folder}`;
const printed = ({ output = "" }: Command): string => OUTPUT + output;
const text = (said: string): Line[] => [{ type: "text", text: said }];
const message = (role: string, content: unknown, more: Line = {}): Line => ({
  type: "message",
  message: { role, content, ...more },
});

function save(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function inDialect(dialect: Dialect, fileOf = (session: Session): string => `${session.id}.jsonl`): Format {
  return (folder, sessions) => {
    for (const session of sessions) {
      const { id, start, tasks } = session;
      const act = (action: Action): Line[] =>
        "edit" in action
          ? dialect.edit(`${folderOf(session)}/${action.edit}`)
          : dialect.run(action.command, printed(action), action.fails ? 1 : 0);
      const work = tasks.flatMap(({ prompt, actions, answer }) => [
        dialect.prompt(prompt),
        ...actions.flatMap(act),
        dialect.reply(answer),
      ]);
      const lines = [...dialect.header(id, folderOf(session)), ...work].map((line, index) => {
        const parentId = index > 1 ? `${id}-${index - 1}` : null;
        const stamp = { id: `${id}-${index}`, parentId, timestamp: new Date(start + index * LINE_MS) };
        return `${JSON.stringify(dialect.lacksTimes ? line : { ...stamp, ...line })}\n`;
      });
      save(join(folder, fileOf(session)), lines.join(""));
    }
    return folder;
  };
}

function copilotCall(toolName: string, input: Line, content: string): Line[] {
  return [
    { type: "tool.execution_start", data: { toolCallId: "c", toolName, arguments: input } },
    { type: "tool.execution_complete", data: { toolCallId: "c", success: true, result: { content } } },
  ];
}

const copilot: Dialect = {
  header: (sessionId, cwd) => [{ type: "session.start", data: { sessionId, context: { cwd } } }],
  prompt: (content) => ({ type: "user.message", data: { content } }),
  edit: (path) => copilotCall("edit", { path }, "Updated."),
  run: (command, output, code) => copilotCall("bash", { command }, `${output}\n<exited with exit code ${code}>`),
  reply: (content) => ({ type: "assistant.message", data: { content } }),
};

function piCall(name: string, input: Line, output: string, isError = false): Line[] {
  return [
    message("assistant", [{ type: "toolCall", id: "c", name, arguments: input }], { stopReason: "toolUse" }),
    message("toolResult", text(output), { toolCallId: "c", toolName: name, isError }),
  ];
}

const pi: Dialect = {
  header: (id, cwd) => [{ type: "session", version: 3, id, cwd }],
  prompt: (said) => message("user", said),
  edit: (path) => piCall("edit", { path }, "Updated."),
  run: (command, output, code) =>
    piCall("bash", { command }, code ? `${output}\n\nCommand exited with code ${code}` : output, code !== 0),
  reply: (said) => message("assistant", text(said), { stopReason: "stop" }),
};

function droidCall(name: string, input: Line, content: string, is_error = false): Line[] {
  return [
    message("assistant", [{ type: "tool_use", id: "c", name, input }]),
    message("user", [{ type: "tool_result", tool_use_id: "c", content, is_error }]),
  ];
}

const droid: Dialect = {
  header: (id, cwd) => [{ type: "session_start", id, cwd }],
  prompt: (said) => message("user", text(said)),
  edit: (file_path) => droidCall("Edit", { file_path }, "Updated."),
  run(command, output, code) {
    const opening = code ? `Error: Command failed (exit code: ${code})\n` : "";
    return droidCall("Execute", { command }, `${opening}${output}\n\n[Process exited with code ${code}]`, code !== 0);
  },
  reply: (said) => message("assistant", text(said)),
};

const cursorLine = (role: string, content: Line[]): Line => ({ role, message: { content } });

const cursor: Dialect = {
  header: () => [],
  prompt: (said) => cursorLine("user", text(`<user_query>\n${said}\n</user_query>`)),
  edit: (path) => [cursorLine("assistant", [{ type: "tool_use", name: "StrReplace", input: { path } }])],
  run: (command) => [cursorLine("assistant", [{ type: "tool_use", name: "Shell", input: { command } }])],
  reply: (said) => cursorLine("assistant", text(said)),
  lacksTimes: true,
};

function cursorFile(session: Session): string {
  const workspace = folderOf(session).slice(1).replace(/\W/g, "-");
  return join(".cursor/projects", workspace, "agent-transcripts", session.id, `${session.id}.jsonl`);
}

function claudeCode({ inPowerShell = false, compressed = false } = {}): Format {
  return (folder, sessions) => {
    for (const session of sessions) {
      const { id, start, tasks } = session;
      const transcript = new Transcript({ session: id, folder: folderOf(session), at: new Date(start) });
      for (const { prompt, actions, answer } of tasks) {
        transcript.prompt(prompt);
        for (const action of actions) {
          if ("edit" in action) transcript.edit(action.edit);
          else {
            const piped = `$env:CI = '1'; ${action.command} 2>&1 | Select-Object -Last 40; if (-not $?) { exit 1 }`;
            const content = `${action.fails ? "Exit code 1\n" : ""}${printed(action)}`;
            const [tool, command] = inPowerShell ? ["PowerShell", piped] : ["Bash", action.command];
            transcript.tool(tool, { command }, { content, isError: action.fails });
          }
        }
        transcript.reply(answer);
      }
      if (compressed) save(join(folder, `${id}.jsonl.zst`), zstdCompressSync(transcript.text()));
      else transcript.save(folder);
    }
    return folder;
  };
}

const atuin: Format = (folder, sessions) => {
  const path = join(folder, "history.db");
  const database = new DatabaseSync(path);
  database.exec("BEGIN; CREATE TABLE history (id, timestamp, duration, exit, command, cwd, session, hostname)");
  const insert = database.prepare("INSERT INTO history VALUES (?, ?, 5, ?, ?, ?, ?, 'box:dev')");
  for (const session of sessions) {
    const { id, start, tasks } = session;
    for (const [index, action] of tasks.flatMap(({ actions }) => actions).entries()) {
      const { command, fails } = "edit" in action ? { command: `vim ${action.edit}`, fails: false } : action;
      const nanoseconds = BigInt(start + index * LINE_MS) * 1_000_000n;
      insert.run(`${id}-${index}`, nanoseconds, fails ? 1n : 0n, command, folderOf(session), id);
    }
  }
  database.exec("COMMIT");
  database.close();
  return path;
};

export const USUAL_FORMAT = claudeCode();

export const OTHER_FORMATS: Record<string, Format> = {
  "Copilot CLI": inDialect(copilot),
  Pi: inDialect(pi),
  Droid: inDialect(droid),
  Cursor: inDialect(cursor, cursorFile),
  Atuin: atuin,
  ".jsonl.zst": claudeCode({ compressed: true }),
  PowerShell: claudeCode({ inPowerShell: true }),
};
