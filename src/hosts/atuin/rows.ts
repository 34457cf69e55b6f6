// The commands in Atuin's database that a person typed, and has not deleted.
import { query } from "../sqlite.ts";

export interface Row {
  id: string;
  /** Milliseconds, of which Atuin keeps millionths. */
  time: number;
  duration: number;
  /** -1 while the command runs, and for ever if its terminal was closed. */
  exit: number;
  command: string;
  cwd: string;
  /** One terminal's. */
  session: string;
  shell: string | null;
}

/** Atuin's hooks for agents record their commands too. Before rows had a kind of author, these names told them. */
const AGENTS = "'claude-code', 'codex', 'copilot', 'opencode', 'pi'";
const AGENT_KIND = 2;
const NOT_FOUND = 127;

export function historyColumns(path: string): string[] {
  return query<{ name: string }>(path, "SELECT name FROM pragma_table_info('history')").map(({ name }) => name);
}

/** By terminal, and in the order in which they ran. */
export function typedRows(path: string): Row[] {
  const columns = historyColumns(path);
  const ifThere = (column: string): string => (columns.includes(column) ? column : "NULL");
  const author = ifThere("author");
  const hasAgentsName = `${author} IN (${AGENTS}) AND hostname NOT LIKE '%:' || ${author}`;
  const sql = [
    "SELECT id, timestamp / 1000000 AS time, max(duration, 0) / 1000000 AS duration, exit, command, cwd, session,",
    `${ifThere("shell")} AS shell FROM history WHERE ${ifThere("deleted_at")} IS NULL`,
    `AND NOT coalesce(${ifThere("author_kind")} = ${AGENT_KIND}, ${hasAgentsName}, 0)`,
    // One word that is no command is a slip, or a password that was typed too late.
    `AND (exit <> ${NOT_FOUND} OR trim(command) LIKE '% %')`,
    // What Atuin imported from a shell's own history has no folder, and so no project.
    "AND cwd NOT IN ('unknown', '') ORDER BY session, timestamp, id",
  ];
  return query<Row>(path, sql.join(" "));
}
