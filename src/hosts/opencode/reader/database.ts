// The sessions in OpenCode's database that have changed, in the shape of its exports.
import { shortHash } from "../../../../vault-schema/short-hash.ts";
import { type Reading, readEach } from "../../reading/reader.ts";
import { NoSqlite, query } from "../../sqlite.ts";
import type { Message, SessionInfo } from "./format.ts";
import { parts1, parts2, SESSIONS_1, SESSIONS_2, TABLES } from "./tables.ts";
import type { Message2, StoredSession } from "./version-2.ts";

/** A query may cost the start of a program, and its answer lies in memory. */
const ROWS_PER_QUERY = 20_000;
/** Windows allows a command line 8,191 characters. */
const SESSIONS_PER_QUERY = 150;

interface SessionRow {
  id: string;
  parent_id: string | null;
  directory: string;
  permission: string | null;
  size: number;
  stamp: string;
}

interface PartRow {
  session: string;
  message: string;
  time: number;
  info: string;
  part: string | null;
}

interface Version {
  table: string;
  sessions: string;
  parts: (sessions: string[], tables: Set<string>) => string;
  message: (info: string, parts: never[]) => Message | Message2;
}

const VERSIONS: Version[] = [
  { table: "part", sessions: SESSIONS_1, parts: parts1, message: (info, parts) => ({ info: JSON.parse(info), parts }) },
  {
    table: "session_v2",
    sessions: SESSIONS_2,
    parts: parts2,
    message: (info, content) => ({ ...JSON.parse(info), content }),
  },
];

interface Database {
  path: string;
  tables: Set<string>;
  /** Those whose tables it has. */
  versions: Version[];
}

function openDatabase(path: string): Database {
  const tables = new Set(query<{ name: string }>(path, TABLES).map(({ name }) => name));
  const versions = VERSIONS.filter(({ table }) => tables.has(table));
  if (versions.length === 0) throw new Error(`${path} has none of OpenCode's tables`);
  return { path, tables, versions };
}

/** A session that both versions have is one. */
function sessionRows({ path, versions }: Database): SessionRow[] {
  const rows = new Map<string, SessionRow>();
  for (const row of versions.flatMap(({ sessions }) => query<SessionRow>(path, sessions))) {
    const { permission = row.permission, size = 0, stamp = "" } = rows.get(row.id) ?? {};
    rows.set(row.id, { ...row, permission, size: size + row.size, stamp: stamp + row.stamp });
  }
  return [...rows.values()];
}

function* inBatches(sessions: SessionRow[]): Generator<SessionRow[]> {
  let batch: SessionRow[] = [];
  let rows = 0;
  for (const session of sessions) {
    batch.push(session);
    rows += session.size;
    if (rows < ROWS_PER_QUERY && batch.length < SESSIONS_PER_QUERY) continue;
    yield batch;
    [batch, rows] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function readBatch({ path, tables, versions }: Database, batch: SessionRow[], skip: Reading["skip"]): StoredSession[] {
  const sessions = new Map<string, StoredSession>();
  readEach(batch, skip, ({ id, parent_id, directory, permission }) => {
    const info: SessionInfo = { id, parentID: parent_id ?? undefined, directory };
    sessions.set(id, { info, messages: [] });
    info.permission = JSON.parse(permission ?? "[]");
  });
  const messages = new Map<string, { row: PartRow; message: Message | Message2; parts: unknown[] }>();
  for (const version of versions) {
    readEach(query<PartRow>(path, version.parts([...sessions.keys()], tables)), skip, (row) => {
      const parts: never[] = [];
      if (!messages.has(row.message))
        messages.set(row.message, { row, message: version.message(row.info, parts), parts });
      if (row.part !== null) messages.get(row.message)?.parts.push(JSON.parse(row.part));
    });
  }
  for (const { row, message } of [...messages.values()].sort((a, b) => a.row.time - b.row.time))
    sessions.get(row.session)?.messages.push(message);
  return [...sessions.values()];
}

export function* changedSessions({
  path,
  memory,
  skip,
}: Pick<Reading, "path" | "memory" | "skip">): Generator<StoredSession> {
  let database: Database;
  try {
    database = openDatabase(path);
  } catch (error) {
    if (!(error instanceof NoSqlite)) throw error;
    skip("closedDatabases");
    return;
  }
  const sessions = sessionRows(database);
  const stamps = new Map(sessions.map(({ id, size, stamp }) => [id, shortHash(`${size} ${stamp}`)]));
  const changed = sessions.filter(({ id }) => memory[id] !== stamps.get(id));
  for (const batch of inBatches(changed)) yield* readBatch(database, batch, skip);
  for (const id of Object.keys(memory)) delete memory[id];
  for (const [id, stamp] of stamps) memory[id] = stamp;
}
