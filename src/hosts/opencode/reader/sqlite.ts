// Asks an SQLite file a question without a native module: through Node's own SQLite, or else a program that has one.
import { devNull, homedir } from "node:os";
import { spawnSync } from "cross-spawn";
import { ownDatabase } from "./location.ts";

const BUSY_TIMEOUT_MS = 5000;
const PROGRAM_TIMEOUT_MS = 60_000;
const MAX_ANSWER_BYTES = 512 * 1024 * 1024;

/** Nothing on this machine reads SQLite. */
export class NoSqlite extends Error {}

/** Node 22 and 24 announce on loading it that the module is experimental, which is no concern of the person's. */
function builtInSqlite(): typeof import("node:sqlite") | undefined {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    return process.getBuiltinModule("node:sqlite");
  } finally {
    process.emitWarning = emitWarning;
  }
}

function commandLines(path: string, sql: string): [program: string, args: string[]][] {
  const options = ["-batch", "-readonly", "-init", devNull, "-cmd", `.timeout ${BUSY_TIMEOUT_MS}`];
  const lines: [string, string[]][] = [["sqlite3", [...options, "-json", path, sql]]];
  // OpenCode migrates a database that it opens, so it is given none but its own.
  if (path === ownDatabase()) lines.push(["opencode", ["db", "--pure", "--format", "json", sql]]);
  return lines;
}

function askProgram<Row>(path: string, sql: string): Row[] {
  const env = { ...process.env, OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" };
  const limits = { timeout: PROGRAM_TIMEOUT_MS, maxBuffer: MAX_ANSWER_BYTES, windowsHide: true };
  let failure: Error = new NoSqlite();
  for (const [program, args] of commandLines(path, sql)) {
    // In the home folder, so that no project's settings or programs take part.
    const { status, stdout, error } = spawnSync(program, args, { ...limits, env, cwd: homedir(), encoding: "utf8" });
    if (status === 0) return JSON.parse(stdout.trim() || "[]");
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ENOENT") failure = new Error(`${program} failed`);
  }
  throw failure;
}

/** Read-only. Throws if the file cannot be read just now. */
export function query<Row>(path: string, sql: string): Row[] {
  const sqlite = builtInSqlite();
  if (!sqlite) return askProgram(path, sql);
  const database = new sqlite.DatabaseSync(path, { readOnly: true });
  try {
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    return database.prepare(sql).all() as Row[];
  } finally {
    database.close();
  }
}
