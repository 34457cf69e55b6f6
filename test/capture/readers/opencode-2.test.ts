import { join } from "node:path";
import { expect, test } from "vitest";
import { exclusionFrom } from "../../../src/capture/exclusion.ts";
import { readTranscript } from "../../../src/capture/transcript.ts";
import {
  entriesIn,
  entriesOf,
  FOLDER,
  opencode,
  opencodeDatabase,
  promptsOf,
  START,
  save,
  scratch,
  stepsOf,
  told,
} from "./sessions.ts";

const user = (text, more = {}) => ({ type: "user", text, ...more });
const model = (...content) => ({
  type: "assistant",
  content: content.map((one) => (one.type ? one : { type: "text", text: one })),
});
const tool = (name, input, state = {}) => ({
  type: "tool",
  id: name,
  name,
  state: { status: "completed", input, ...state },
});
const printing = (...texts) => texts.map((text) => ({ type: "text", text }));
const run = (command, metadata = { exit: 0 }, ...texts) =>
  tool("shell", { command }, { metadata, content: printing(...texts) });
const failing = (type, message) => ({ status: "error", error: { type, message } });

const stamped = (messages, at = START) =>
  messages.map((one, index) => ({ ...one, time: { created: at + index * 1000 } }));
const exported = (messages) =>
  JSON.stringify({ messages: stamped(messages), info: { location: { directory: FOLDER }, id: "main" } });
const read = (path, bookmark) => readTranscript(path, exclusionFrom({ projects: [], paths: [] }), bookmark);
const ask = user("Fix the cart total");

/** With OpenCode 1's tables too, as after an upgrade. */
function upgradedDatabase() {
  const made = opencodeDatabase(join(scratch(), "opencode.db"));
  made.database.exec(`CREATE TABLE session_v2 (id PRIMARY KEY, parent_id, directory, time_created, time_updated);
    CREATE TABLE session_message (id PRIMARY KEY, session_id, type, seq, time_created, time_updated, data);
    CREATE TABLE session_part (message_id, ordinal, data);`);
  function store2(session, messages) {
    made.database.prepare("REPLACE INTO session_v2 VALUES (?, NULL, ?, 1, 1)").run(session, FOLDER);
    const put = made.database.prepare("REPLACE INTO session_message VALUES (?, ?, ?, ?, ?, 1, ?)");
    for (const [seq, { type, ...data }] of messages.entries())
      put.run(`${session} ${data.time.created}`, session, type, seq, data.time.created, JSON.stringify(data));
  }
  return { ...made, store2 };
}

const MESSAGES = [
  ask,
  { type: "system", text: "The catalog has changed." },
  model(
    { type: "reasoning", text: "Hm" },
    run("npm test", { exit: 127 }, "sh: vitest: command not found\n", "Exited with code 127"),
  ),
  model(tool("write", { path: "a.ts", content: "x" }), tool("skill", { id: "ship-it" })),
  model(
    tool("execute", {}, { metadata: { toolCalls: [{ tool: "bug_tracker.close_issue", status: "completed" }] } }),
    "Fixed.",
  ),
  { type: "shell", command: "npm ci", exit: 0 },
  { type: "idle", outcome: "succeeded" },
];

test("an export and the database give the same prompt, steps and answer", () => {
  const entries = entriesOf(exported(MESSAGES));
  expect(entries).toMatchObject([{ host: "opencode", session: "main", folder: FOLDER }]);
  expect(promptsOf(entries)).toEqual(["Fix the cart total"]);
  expect(told(entries)).toEqual([
    "shell npm test: failed",
    "write a.ts: ok",
    "skill ship-it: ok",
    "mcp bug_tracker/close_issue: ok",
    "shell npm ci: ok",
  ]);
  expect(stepsOf(entries)[0].errors).toEqual(["vitest: command not found"]);
  expect(stepsOf(entries).at(-1).by).toBe("person");
  const { path, store2, database } = upgradedDatabase();
  database.exec("DROP TABLE session; DROP TABLE message; DROP TABLE part; DROP TABLE session_part");
  store2("main", stamped(MESSAGES));
  expect(entriesIn(path)).toEqual(entries);
});

test.each([
  [failing("permission.rejected", "Permission denied: shell"), "refused"],
  [failing("aborted", "The user declined this tool call"), "refused"],
  [failing("aborted", "Tool execution interrupted"), "unknown"],
  [{ metadata: { timeout: true } }, "unknown"],
  [{ metadata: { shellID: "sh_1" } }, "unknown"],
  [{ status: "running" }, "unknown"],
])("%j is neither a failure nor a success", (state, outcome) => {
  expect(told(entriesOf(exported([ask, model(tool("shell", { command: "make" }, state))])))).toEqual([
    `shell make: ${outcome}`,
  ]);
});

test("a command in the background gets the result that comes later", () => {
  const text = '<shell id="sh_1" state="completed" command="make">\nerror: no linker\n\nExited with code 2\n</shell>';
  const notice = { type: "synthetic", text, metadata: { shellID: "sh_1", exit: 2 } };
  const entries = entriesOf(exported([ask, model(run("make", { shellID: "sh_1" }, "Moved.")), notice]));
  expect(stepsOf(entries)).toMatchObject([{ outcome: "failed", errors: ["error: no linker"] }]);
  expect(promptsOf(entries)).toEqual(["Fix the cart total"]);
});

test("a skill that the person chose is the prompt's command", () => {
  const chosen = user("the cart", { skills: [{ id: "ship-it", text: "Body" }] });
  expect(entriesOf(exported([chosen, model(run("make"))]))).toMatchObject([
    { turns: [{ prompt: "the cart", command: "ship-it" }] },
  ]);
});

test("an upgrade repeats nothing, and the session goes on in the new tables", () => {
  const { path, store, store2, database } = upgradedDatabase();
  store(opencode.session([opencode.user(ask.text), opencode.model(opencode.run("make"), "Done.")]));
  const before = read(path);
  const copied = [ask, model(run("make"), "Done.")];
  store2("ses_main", stamped(copied));
  expect(read(path).episodes).toEqual(before.episodes);

  store2("ses_main", stamped([...copied, user("Now update the dependencies"), model()]));
  database
    .prepare("INSERT INTO session_part VALUES (?, 0, ?)")
    .run(`ses_main ${START + 3000}`, JSON.stringify(run("npm update")));
  const after = read(path, before.bookmark);
  expect(told(after.episodes)).toEqual(["shell make: ok", "shell npm update: ok"]);
  expect(after.episodes[0].id).toBe(before.episodes[0].id);
  expect(read(path, after.bookmark).episodes).toEqual([]);
});

test("an unknown tool or type of message is counted", () => {
  const { skipped } = read(save(exported([ask, { type: "hologram" }, model(tool("teleport", {}), run("make"))])));
  expect(JSON.stringify(skipped)).toMatch(/^(?=.*unknownLines)(?=.*unknownTools)/);
});

test("the unknown tools of a database's excluded session are not named", () => {
  const { path, store2 } = upgradedDatabase();
  store2("main", stamped([ask, model(tool("teleport", {}), run("make"))]));
  expect(read(path).skipped.names).toEqual({ unknownTools: ["teleport"] });
  expect(readTranscript(path, exclusionFrom({ projects: [], paths: [FOLDER] })).skipped).toEqual({});
});
