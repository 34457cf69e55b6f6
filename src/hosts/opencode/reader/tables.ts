// The questions that are put to each version's tables. An upgrade copies OpenCode 1's rows into new tables under the
// same ids and leaves the old ones, and either version may write on afterwards.

/** The sessions, each with how many rows it has and a stamp that any turn changes. They read indexes and last rows only. */
export const SESSIONS_1 = [
  "SELECT id, parent_id, directory, permission,",
  "(SELECT count(*) FROM part WHERE session_id = s.id) AS size,",
  "time_updated || ' ' || ifnull((SELECT time_updated || ' ' ||",
  "ifnull((SELECT max(time_updated) FROM part WHERE message_id = m.id), '')",
  "FROM message m WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1), '') AS stamp",
  "FROM session s ORDER BY time_created, id",
].join(" ");

export const SESSIONS_2 = [
  "SELECT id, parent_id, directory, NULL AS permission,",
  "(SELECT count(*) FROM session_message WHERE session_id = s.id) AS size,",
  "time_updated || ' ' ||",
  "ifnull((SELECT time_updated FROM session_message WHERE session_id = s.id ORDER BY seq DESC LIMIT 1), '') AS stamp",
  "FROM session_v2 s ORDER BY time_created, id",
].join(" ");

export const TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'";

/** Most of a database is diffs, attachments and files that were read. They stay in it. */
const UNREAD = ["url", "metadata", "native", "state.attachments", "state.input.content", "state.input.oldString"]
  .concat("state.input.newString", "state.metadata.output", "state.metadata.filediff", "state.metadata.files")
  .concat("state.metadata.diff", "state.metadata.diagnostics", "state.metadata.preview")
  .map((path) => `'$.${path}'`)
  .join(", ");

/** A part without what is not read. Of the tools' outputs, that leaves those of commands and scripts. */
function slimPart(data: string, nameKey: string, outputKey: string): string {
  const isRead = `json_extract(${data}, '$.${nameKey}') IN ('bash', 'shell', 'execute')`;
  return `iif(json_valid(${data}), json_remove(${data}, iif(${isRead}, '$.url', '$.state.${outputKey}'), ${UNREAD}), ${data})`;
}

function isWork(data: string): string {
  return `iif(json_valid(${data}), json_extract(${data}, '$.type'), '') NOT IN ('reasoning', 'step-start', 'step-finish')`;
}

function among(sessions: string[]): string {
  return `m.session_id IN (${sessions.map((id) => `'${id.replaceAll("'", "''")}'`).join(", ")})`;
}

/** A row for each part, with its message. */
export function parts1(sessions: string[]): string {
  return [
    "SELECT m.session_id AS session, m.id AS message, m.time_created AS time,",
    "iif(json_valid(m.data), json_remove(m.data, '$.summary.diffs', '$.system'), '') AS info,",
    `${slimPart("p.data", "tool", "output")} AS part`,
    `FROM message m LEFT JOIN part p ON p.message_id = m.id AND ${isWork("p.data")}`,
    `WHERE ${among(sessions)} ORDER BY m.session_id, m.time_created, m.id, p.id`,
  ].join(" ");
}

/** The same, without the copies that an upgrade made. A message's parts lie in it, or else in a table of their own. */
export function parts2(sessions: string[], tables: Set<string>): string {
  const inside = "iif(json_valid(m.data), json_extract(m.data, '$.content'), NULL)";
  const apart =
    "SELECT nullif(json_group_array(json(data)), '[]') FROM (SELECT data FROM session_part WHERE message_id = m.id ORDER BY ordinal)";
  const slim = "json_remove(m.data, '$.content', '$.native', '$.snapshot', '$.files[0].data')";
  return [
    "SELECT m.session_id AS session, m.id AS message, m.time_created AS time,",
    `iif(json_valid(m.data), json_set(${slim}, '$.type', m.type), '') AS info,`,
    `${slimPart("p.value", "name", "content")} AS part`,
    `FROM session_message m LEFT JOIN json_each(${tables.has("session_part") ? `ifnull((${apart}), ${inside})` : inside}) p`,
    `ON ${isWork("p.value")} WHERE ${among(sessions)}`,
    tables.has("message") ? "AND NOT EXISTS (SELECT 1 FROM message WHERE id = m.id)" : "",
    "ORDER BY m.session_id, m.seq, p.key",
  ].join(" ");
}
