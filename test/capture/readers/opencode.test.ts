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
  scratch,
  stepsOf,
  told,
} from "./sessions.ts";

const { user, model, tool, run, session, exported } = opencode;
const ask = user("Fix the cart total");
const work = (...parts) => entriesOf(exported([ask, model(...parts)]));
const HEADLESS = { permission: [{ permission: "question", action: "deny" }] };
const MESSAGES = [
  user('"Fix the \\"cart\\" total"', { type: "text", synthetic: true, text: "Called the Read tool" }),
  model({ type: "reasoning", text: "Hm" }, run("npm test", 127, "sh: vitest: command not found")),
  model(tool("apply_patch", { patchText: "*** Begin Patch\n*** Update File: a.ts\n*** End Patch" })),
  model(tool("edit", { filePath: "b.ts" }, { status: "error", error: "oldString not found" })),
  model(tool("tracker_close_issue", {}), tool("skill", { name: "ship-it" }), "Fixed."),
];
const newDatabase = () => opencodeDatabase(join(scratch(), "opencode.db"));
const read = (path, bookmark, projects = []) => readTranscript(path, exclusionFrom({ projects, paths: [] }), bookmark);

test("an export gives its prompt, steps and answer", () => {
  const entries = entriesOf(`Exporting session: ses_main\n${exported(MESSAGES, HEADLESS)}`);
  expect(entries).toMatchObject([
    { host: "opencode", session: "ses_main", folder: FOLDER, headless: true, answer: "Fixed." },
  ]);
  expect(promptsOf(entries)).toEqual(['Fix the "cart" total']);
  expect(told(entries)).toEqual([
    "shell npm test: failed",
    "edit a.ts: ok",
    "mcp tracker/close_issue: ok",
    "skill ship-it: ok",
  ]);
});

test.each([
  [{ status: "error", error: "The user rejected permission to use this specific tool call." }, "refused"],
  [{ status: "error", error: "Tool execution aborted" }, "unknown"],
  [{ output: "cc a.c", metadata: { exit: null } }, "unknown"],
  [{ status: "running" }, "unknown"],
])("%j is no failure", (state, outcome) => {
  expect(told(work(tool("bash", { command: "make" }, state)))).toEqual([`shell make: ${outcome}`]);
});

test("fetching a skill from our own server is a use of it", () => {
  expect(told(work(tool("wellworn_get_skill", { name: "ship-it" })))).toEqual(["skill ship-it: ok"]);
});

test("the known fix that the plugin appends is no part of the error", () => {
  const [step] = stepsOf(work(run("make", 2, "no luck\n\nWellworn knows this error: run `npm ci`.")));
  expect(step.errors).toEqual(["no luck"]);
});

test("a skill typed as a command, the person's own command and a compaction are no prompts", () => {
  const entries = entriesOf(
    exported([
      user(
        "Body\n\nBase directory for this skill: /x/skills/ship-it\nRelative paths in this skill are so.\n\nthe cart",
      ),
      model(run("make")),
      user("", { type: "text", synthetic: true, text: "The following tool was executed by the user" }),
      model(run("npm ci")),
      user("", { type: "compaction" }),
      { ...model("A summary"), info: { role: "assistant", summary: true } },
    ]),
  );
  expect(entries).toMatchObject([{ answer: "", turns: [{ prompt: "the cart", command: "ship-it" }] }]);
  expect(stepsOf(entries)).toMatchObject([{ under: "ship-it" }, { by: "person" }]);
});

test("a fork's copied history counts once, and a subagent belongs to its parent's session", () => {
  const shared = [ask, model(run("make"), "Done.")];
  const entries = entriesOf(
    exported(shared),
    exported([...shared, user("Now update the dependencies"), model(run("npm update"))], { id: "ses_fork" }),
    exported([user("Run the tests"), model(run("npm test"))], { id: "ses_child", parentID: "ses_main" }, START + 9000),
  );
  expect(told(entries)).toEqual(["shell make: ok", "shell npm update: ok", "shell npm test: ok"]);
  expect(entries[2]).toMatchObject({ session: "ses_main", subagent: "ses_child" });
});

test("the database gives the same entries as an export", () => {
  const { path, store } = newDatabase();
  store(session(MESSAGES, HEADLESS));
  expect(entriesIn(path)).toEqual(entriesOf(exported(MESSAGES, HEADLESS)));
});

test("only sessions that changed are read again, also when a call ended and nothing was added", () => {
  const { path, store } = newDatabase();
  store(session(MESSAGES, { id: "ses_old" }, START - 99_000));
  store(session([ask, model(tool("bash", { command: "make" }, { status: "running" }))]));
  const first = read(path);
  expect(first.episodes).toHaveLength(2);
  expect(read(path, first.bookmark).episodes).toEqual([]);
  store(session([ask, model(run("make", 2))]), 2);
  expect(told(read(path, first.bookmark).episodes)).toEqual(["shell make: failed"]);
});

test("a damaged row or an excluded session costs only itself", () => {
  const { path, store, database } = newDatabase();
  store(session(MESSAGES, { id: "ses_secret", directory: "/srv/work/secret" }, START - 99_000));
  store(session([ask, model(run("npm ci"), run("make"))]));
  database.exec("UPDATE part SET data = '{\"cut' WHERE data LIKE '%npm ci%'");
  const { episodes, skipped } = read(path, undefined, ["secret"]);
  expect(told(episodes)).toEqual(["shell make: ok"]);
  expect(skipped).toEqual({ brokenLines: 1 });
});
