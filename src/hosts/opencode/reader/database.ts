// The sessions in OpenCode's database that have changed, in the shape of its exports.
import { shortHash } from "../../../../vault-schema/short-hash.ts";
import { type Reading, readEach } from "../../reading/reader.ts";
import type { Message, Session } from "./format.ts";
import { NoSqlite, query } from "./sqlite.ts";

/** A query may cost the start of a program, and its answer lies in memory. */
const PARTS_PER_QUERY = 20_000;
/** Windows allows a command line 8,191 characters. */
const SESSIONS_PER_QUERY = 150;

interface SessionRow {
  id: string;
  parent_id: string | null;
  directory: string;
  permission: string | null;
  parts: number;
  /** Differs whenever a message or part was added, changed or removed. */
  stamp: string;
}

interface PartRow {
  session: string;
  message: string;
  info: string;
  part: string | null;
}

/** Reads indexes and the last rows only: a turn changes the newest message and its parts. */
const SESSIONS = [
  "SELECT id, parent_id, directory, permission,",
  "(SELECT count(*) FROM part WHERE session_id = s.id) AS parts,",
  "time_updated || ' ' || ifnull((SELECT time_updated || ' ' ||",
  "ifnull((SELECT max(time_updated) FROM part WHERE message_id = m.id), '')",
  "FROM message m WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1), '') AS stamp",
  "FROM session s ORDER BY time_created, id",
].join(" ");

/** Most of a database is diffs, attachments and files that were read. They stay in it. */
const UNREAD = ["url", "metadata", "state.attachments", "state.input.content", "state.input.oldString"]
  .concat("state.input.newString", "state.metadata.output", "state.metadata.filediff", "state.metadata.files")
  .concat("state.metadata.diff", "state.metadata.diagnostics", "state.metadata.preview")
  .map((path) => `'$.${path}'`);

function partsQuery(sessions: SessionRow[]): string {
  const ids = sessions.map(({ id }) => `'${id.replaceAll("'", "''")}'`);
  const output = "iif(json_extract(p.data, '$.tool') IN ('bash', 'shell'), '$.url', '$.state.output')";
  return [
    "SELECT m.session_id AS session, m.id AS message,",
    "iif(json_valid(m.data), json_remove(m.data, '$.summary.diffs', '$.system'), '') AS info,",
    `iif(json_valid(p.data), json_remove(p.data, ${output}, ${UNREAD.join(", ")}), p.data) AS part`,
    "FROM message m LEFT JOIN part p ON p.message_id = m.id",
    "AND iif(json_valid(p.data), json_extract(p.data, '$.type'), '') NOT IN ('reasoning', 'step-start', 'step-finish')",
    `WHERE m.session_id IN (${ids.join(", ")}) ORDER BY m.session_id, m.time_created, m.id, p.id`,
  ].join(" ");
}

function* inBatches(sessions: SessionRow[]): Generator<SessionRow[]> {
  let batch: SessionRow[] = [];
  let parts = 0;
  for (const session of sessions) {
    batch.push(session);
    parts += session.parts;
    if (parts < PARTS_PER_QUERY && batch.length < SESSIONS_PER_QUERY) continue;
    yield batch;
    [batch, parts] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function readBatch(path: string, batch: SessionRow[], skip: Reading["skip"]): Session[] {
  const sessions = new Map<string, Session>();
  readEach(batch, skip, ({ id, parent_id, directory, permission }) => {
    const session: Session = { info: { id, parentID: parent_id ?? undefined, directory }, messages: [] };
    sessions.set(id, session);
    session.info.permission = JSON.parse(permission ?? "[]");
  });
  const messages = new Map<string, Message>();
  readEach(query<PartRow>(path, partsQuery(batch)), skip, (row) => {
    let message = messages.get(row.message);
    if (!message) {
      message = { info: JSON.parse(row.info), parts: [] };
      messages.set(row.message, message);
      sessions.get(row.session)?.messages.push(message);
    }
    if (row.part !== null) message.parts.push(JSON.parse(row.part));
  });
  return [...sessions.values()];
}

export function* changedSessions({
  path,
  memory,
  skip,
}: Pick<Reading, "path" | "memory" | "skip">): Generator<Session> {
  let sessions: SessionRow[];
  try {
    sessions = query<SessionRow>(path, SESSIONS);
  } catch (error) {
    if (!(error instanceof NoSqlite)) throw error;
    skip("closedDatabases");
    return;
  }
  const stamps = new Map(sessions.map(({ id, parts, stamp }) => [id, shortHash(`${parts} ${stamp}`)]));
  const changed = sessions.filter(({ id }) => memory[id] !== stamps.get(id));
  for (const batch of inBatches(changed)) yield* readBatch(path, batch, skip);
  for (const id of Object.keys(memory)) delete memory[id];
  for (const [id, stamp] of stamps) memory[id] = stamp;
}
