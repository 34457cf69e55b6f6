import { createHash } from "node:crypto";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { entriesIn, entriesOf, FOLDER, gemini, promptsOf, save, scratch, stepsOf, told } from "./sessions.ts";

const { header, user, model, tool, run, log, document } = gemini;
const ask = user("u", "Fix the cart total");
const work = (...calls) => entriesOf(log([header(), ask, model("m", "", ...calls)]));

test("a log and a document give the same entry, with each message once", () => {
  const failed = run("npm test", 127, "sh: vitest: command not found");
  const messages = [
    user("c", "<session_context>\nThis is the Gemini CLI.</session_context>"),
    user("u", "<hook_context>Be brief</hook_context>\n\nFix the cart total"),
    model("m", "Testing.", failed),
    { id: "r", type: "user", content: failed.result },
    user("n", "System: Please continue."),
    model("a", "Fixed."),
  ];
  const stamped = gemini.stamped(messages);
  const scheduled = { ...stamped[2], toolCalls: [{ ...failed, status: "scheduled", result: undefined }] };
  const lines = [header(), ...stamped.toSpliced(2, 0, scheduled, { $set: { lastUpdated: "now" } })];
  const entries = entriesOf(lines.map((line) => JSON.stringify(line)).join("\n"));
  expect(entries).toEqual(entriesOf(document(messages)));
  expect(entries).toMatchObject([{ host: "gemini", answer: "Fixed.", turns: [{ prompt: "Fix the cart total" }] }]);
  expect(stepsOf(entries)).toMatchObject([{ outcome: "failed", errors: ["vitest: command not found"] }]);
});

test("a prompt is what was typed, without the files that it names", () => {
  const entries = entriesOf(
    log([
      header(),
      user("a", "Shorten @README.md\n--- Content from referenced files ---\nLong text"),
      model("m", "Done."),
      user("b", "/stats"),
      user("c", "A long template", { displayContent: [{ text: "/git:ship the cart" }] }),
      model("n", "Done."),
    ]),
  );
  expect(promptsOf(entries)).toEqual(["Shorten @README.md", "the cart"]);
  expect(entries[1].turns[0].command).toBe("git:ship");
});

test("edits, skills and MCP calls are steps, and an edit that did not apply is none", () => {
  const entries = work(
    tool("write_file", { file_path: "a.ts" }),
    tool("replace", { file_path: "b.ts" }, { error: "0 occurrences found" }, "error"),
    { ...tool("mcp_my_tracker_list", {}), displayName: "list (my_tracker MCP Server)" },
    tool("activate_skill", { name: "ship-it" }),
  );
  expect(told(entries)).toEqual(["write a.ts: ok", "mcp my_tracker/list: ok", "skill ship-it: ok"]);
});

test.each([
  [
    { output: "Command: make\nDirectory: (root)\nOutput: x\nError: (none)\nExit Code: 2\nSignal: 0" },
    "success",
    "failed",
  ],
  [{ output: "Output: Exit Code: 2\nbuilt\nProcess Group PGID: 7" }, "success", "ok"],
  [{ output: "Output: (empty)\nSignal: 15\nProcess Group PGID: 7" }, "success", "unknown"],
  [{ output: "Command is running in background. PID: 7." }, "success", "unknown"],
  [{ error: "Tool execution denied by policy." }, "error", "refused"],
  [{ error: "[Operation Cancelled] Reason: User denied execution." }, "cancelled", "refused"],
])("%j with status %s is %s", (response, status, outcome) => {
  expect(told(work(tool("run_shell_command", { command: "make" }, response, status)))).toEqual([
    `shell make: ${outcome}`,
  ]);
});

describe("a change to the model's memory", () => {
  const before = [header(), ask, model("m", "", run("make", 2, "error: no rule"))];
  const after = [user("v", "Now update the dependencies"), model("n", "", run("npm update"))];
  const copies = [
    user("s", "<state_snapshot>Cart</state_snapshot>"),
    user("u2", "Fix the cart total"),
    model("m2", [{ text: "Ok" }]),
  ];
  const masked = { id: "m", toolCalls: [tool("run_shell_command", {}, { output: "<tool_output_masked>" })] };

  test.each([
    ["a rewind", [{ $rewindTo: "u" }]],
    ["masked output", [{ $patch: { updates: [masked] } }]],
    ["a compression", [...copies, { $patch: { removeIds: ["u", "m"] } }]],
    ["a new list of messages", [{ $set: { messages: gemini.stamped(copies) } }]],
  ])("%s neither removes nor repeats work", (_, change) => {
    const entries = entriesOf(log([...before, ...change, ...after]));
    expect(promptsOf(entries)).toEqual(["Fix the cart total", "Now update the dependencies"]);
    expect(told(entries)).toEqual(["shell make: failed", "shell npm update: ok"]);
  });

  test("a patch supplies a result that is missing", () => {
    const waiting = model("m", "", { ...run("make"), status: "scheduled", result: undefined });
    const patch = { $patch: { id: "m", toolCalls: [run("make", 2)] } };
    expect(told(entriesOf(log([header(), ask, waiting, patch])))).toEqual(["shell make: failed"]);
  });
});

describe("the project's folder", () => {
  const plain = [ask, model("m", "", run("make"))];

  test("is in .project_root, also for a subagent, who belongs to its parent's session", () => {
    const project = scratch();
    save(FOLDER, join(project, ".project_root"));
    const text = log([header({ sessionId: "child", kind: "subagent" }), ...plain]);
    const path = save(text, join(project, "chats/parent/child.jsonl"));
    expect(entriesIn(path)).toMatchObject([{ folder: FOLDER, session: "parent", subagent: "child" }]);
  });

  test("is the path whose hash the session has, in it or in its neighbour", () => {
    const folder = "/srv/my work/shop";
    const projectHash = createHash("sha256").update(folder).digest("hex");
    const chats = scratch();
    const telling = [user("v", "Build it"), model("n", "", run("make", 0, `wrote ${folder}/out/a.o and /etc/x`))];
    save(document(telling, { projectHash }), join(chats, "session-1.json"));
    save(document(plain, { projectHash, sessionId: "other" }), join(chats, "session-2.json"));
    expect(entriesIn(chats).map((entry) => entry.folder)).toEqual([folder, folder]);
  });

  test("is what a tool made of a relative path", () => {
    const answer = { output: `Successfully modified file: ${FOLDER}/src/a.ts (1 replacements).` };
    expect(work(tool("replace", { file_path: "src/a.ts" }, answer))[0].folder).toBe(FOLDER);
  });

  test("is named for the hash when nothing tells", () => {
    expect(work(run("make"))[0].project).toBe("gemini-ab12cd34");
  });
});
