// Asks an SQLite file a question without a native module: through Node's own SQLite, or else a program that has one.
import { devNull, homedir } from "node:os";
import { spawnSync } from "cross-spawn";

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

/** OpenCode's program is built on Bun, and with this variable runs a script as Bun does. */
const AS_BUN = { BUN_BE_BUN: "1" };
const BUN_SCRIPT = [
  "const { path, sql } = await Bun.stdin.json()",
  "const database = new (require('bun:sqlite').Database)(path, { readonly: true })",
  `database.run('PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}')`,
  "await Bun.write(Bun.stdout, JSON.stringify(database.query(sql).all()))",
].join("; ");

function askProgram<Row>(path: string, sql: string): Row[] {
  const options = ["-batch", "-readonly", "-init", devNull, "-cmd", `.timeout ${BUSY_TIMEOUT_MS}`];
  const programs = [
    { program: "sqlite3", args: [...options, "-json", path, sql] },
    { program: "opencode", args: ["-e", BUN_SCRIPT], input: JSON.stringify({ path, sql }) },
  ];
  // In the home folder, so that no project's settings or programs take part.
  const place = { env: { ...process.env, ...AS_BUN }, cwd: homedir() };
  const limits = { timeout: PROGRAM_TIMEOUT_MS, maxBuffer: MAX_ANSWER_BYTES, windowsHide: true };
  let failure: Error = new NoSqlite();
  for (const { program, args, input } of programs) {
    const { status, stdout, error } = spawnSync(program, args, { ...limits, ...place, input, encoding: "utf8" });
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
