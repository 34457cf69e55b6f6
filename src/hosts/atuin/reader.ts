// Atuin keeps a person's shell history. It is no host: nothing is wired or looked for, and its database is read only when named.
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { DAY } from "../../../vault-schema/time.ts";
import { parseShell, stepOf } from "../../steps/index.ts";
import type { DatabaseReader, Emit } from "../reading/reader.ts";
import { readEach } from "../reading/reader.ts";
import { exited, shellNamed, shellTool, shellUsualIn } from "../reading/tools.ts";
import { NoSqlite } from "../sqlite.ts";
import { historyColumns, type Row, typedRows } from "./rows.ts";
import { type Sitting, sittingsOf } from "./sittings.ts";

const COLUMNS = ["timestamp", "duration", "exit", "command", "cwd", "session", "hostname"];
/** Stopped with Ctrl-Z, on macOS and on Linux. */
const SUSPENDED = new Set([146, 148]);

function shellOf({ shell, cwd }: Row): ReturnType<typeof shellNamed> {
  return shell ? shellNamed(shell) : shellUsualIn(cwd);
}

/** Most of a shell's history only moves and looks around. */
function doesWork(row: Row): boolean {
  return parseShell(row.command, shellOf(row)).commands.some(({ text }) => stepOf({ kind: "shell", text }).key);
}

function readRow(row: Row, emit: Emit): void {
  const { id, time, duration, exit, command, cwd } = row;
  emit({ type: "context", cwd });
  emit({
    id,
    time,
    type: "call",
    callId: id,
    tool: shellTool(command, undefined, undefined, shellOf(row)),
    byPerson: true,
  });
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
    for (const sitting of sittingsOf(typedRows(path)).filter(({ rows }) => rows.some(doesWork))) {
      yield (emit) => {
        emit({ type: "context", session: sessionOf(sitting), cwd: sitting.root });
        readEach(sitting.rows, skip, (row) => readRow(row, emit));
      };
    }
  },
};
