// Atuin keeps a person's shell history. It is no host: nothing is wired or looked for, and its database is read only when named.
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { DAY } from "../../../vault-schema/time.ts";
import { argvOf, parseShell, stepOf } from "../../steps/index.ts";
import type { Tool } from "../events.ts";
import type { DatabaseReader, Emit } from "../reading/reader.ts";
import { readEach } from "../reading/reader.ts";
import { exited, shellNamed, shellTool, shellUsualIn } from "../reading/tools.ts";
import { NoSqlite } from "../sqlite.ts";
import { historyColumns, type Row, typedRows } from "./rows.ts";
import { type Sitting, sittingsOf } from "./sittings.ts";

const COLUMNS = ["timestamp", "duration", "exit", "command", "cwd", "session", "hostname"];
/** Stopped with Ctrl-Z, on macOS and on Linux. */
const SUSPENDED = new Set([146, 148]);

/** An agent that followed the step would wait in these for ever. */
const EDITOR = /^(?:n?vim?|nano|micro|hx|kak|emacs(?:client)?|code|cursor|zed|subl|notepad|\$(?:EDITOR|VISUAL))$/;
const FULL_SCREEN = /^(?:tmux|screen|zellij|[hb]?top|man|less|more|lazygit|tig|k9s|ranger|yazi|atuin)$/;

/** Nothing for what only moves and looks around, which is most of a shell's history. */
function toolOf({ command, shell: named, cwd }: Row): Tool | undefined {
  const shell = named ? shellNamed(named) : shellUsualIn(cwd);
  const { commands } = parseShell(command, shell);
  const [program = "", ...words] = commands.length === 1 ? commands.flatMap(argvOf) : [];
  if (EDITOR.test(program)) {
    const paths = words.filter((word) => /^[^+-].*[^./]$/.test(word));
    return paths.length > 0 ? { kind: "edit", paths } : undefined;
  }
  const doesWork = !FULL_SCREEN.test(program) && commands.some(({ text }) => stepOf({ kind: "shell", text }).key);
  return doesWork ? shellTool(command, undefined, undefined, shell) : undefined;
}

function readRow(row: Row, emit: Emit): void {
  const [{ id, time, duration, exit, cwd }, tool] = [row, toolOf(row)];
  if (!tool) return;
  emit({ type: "context", cwd });
  emit({ id, time, type: "call", callId: id, tool, byPerson: true });
  // No output is kept, so what a pipe hid stays unknown.
  const result = { ...exited(SUSPENDED.has(exit) ? -1 : exit, ""), isCut: true };
  emit({ id, time: time + duration, type: "result", callId: id, ...result });
}

/** Work recurs across sessions, so each day in a terminal is one. */
function sessionOf({ rows: [{ session, time }] }: Sitting): string {
  return shortHash(`${session} ${Math.floor(time / DAY)}`);
}

export const reader: DatabaseReader = {
  host: "atuin",
  // The tables may still lie in the log beside the file, so it has to be asked.
  recognises(head, path) {
    try {
      const columns = path && head.startsWith("SQLite format 3\0") ? historyColumns(path) : [];
      return COLUMNS.every((column) => columns.includes(column));
    } catch (error) {
      if (error instanceof NoSqlite) return false;
      throw error;
    }
  },
  *readSessions({ path, skip }) {
    for (const sitting of sittingsOf(typedRows(path))) {
      yield (emit) => {
        emit({ type: "context", session: sessionOf(sitting), cwd: sitting.root });
        readEach(sitting.rows, skip, (row) => readRow(row, emit));
      };
    }
  },
};
