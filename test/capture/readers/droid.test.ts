import { join } from "node:path";
import { expect, test } from "vitest";
import {
  entriesIn,
  entriesOf,
  FOLDER,
  jsonl,
  promptsOf,
  START,
  save,
  scratch,
  skippedIn,
  stepsOf,
  told,
} from "./sessions.ts";

const message = (role, content, more = {}) => ({ type: "message", message: { role, content, ...more } });
const user = (text, more) => message("user", [{ type: "text", text }], more);
const tool = (name, input, content = "", between = []) => [
  message("assistant", [{ type: "tool_use", id: "c", name, input }]),
  ...between,
  message("user", [{ type: "tool_result", tool_use_id: "c", content, is_error: content.startsWith("Error: ") }]),
];
const run = (command, content = "[Process exited with code 0]", between = []) =>
  tool("Execute", { command, summary: "Run it" }, content, between);

function session(lines, header = {}, prefix = "e") {
  const stamped = lines
    .flat()
    .map((line, index) => ({ id: prefix + index, timestamp: new Date(START + index * 1000), ...line }));
  return jsonl([{ type: "session_start", id: "s", cwd: FOLDER, ...header }, ...stamped]);
}
const ask = user("Fix the cart total");

test("a command failed, went to the background, or was refused by a hook, the person or the level of autonomy", () => {
  const hook = message("user", [], {
    hookEventName: "PreToolUse",
    hookToolCallId: "c",
    hookResults: [{ exitCode: 2 }],
  });
  const lines = [
    run("make", "Error: Command failed (exit code: 2)\nerror: no rule\n\n[Process exited with code 2]"),
    run("npm start", "Background process started (PID: 7)"),
    run("npm install", "Error: Use pnpm here", [hook]),
    run("git push", "Error: Tool execution cancelled by user"),
    run("make deploy", "Error: tool execution cancelled"),
    run("make dist", 'Error: Execute call rejected: missing required parameters "riskLevel".'),
  ];
  const steps = stepsOf(entriesOf(session([ask, ...lines])));
  expect(steps.map(({ outcome, refusedBy, errors }) => [outcome, refusedBy, errors])).toEqual([
    ["failed", undefined, ["error: no rule"]],
    ["unknown", undefined, undefined],
    ["refused", "hook", ["Use pnpm here"]],
    ["refused", "person", undefined],
    ["refused", undefined, undefined],
  ]);
  expect(steps[0].description).toBe("Run it");
});

test("only what was typed is a prompt", () => {
  const skill =
    '<system-notification>\nSkills.\n<skill filePath="/x">\n<name>ship-it</name>\n</skill>\n</system-notification>';
  const entries = entriesOf(
    session([
      user("<system-reminder>\nAvailable skills\n</system-reminder>"),
      ask,
      user("Background task completed.", { visibility: "llm_only" }),
      user(JSON.stringify({ type: "bash_result", command: "git gc", stdout: "", stderr: "", exitCode: 0 })),
      user("Request interrupted by user"),
      user(`${skill}\nthe cart`),
      run("make"),
    ]),
  );
  expect(promptsOf(entries)).toEqual(["Fix the cart total", "the cart"]);
  expect(stepsOf(entries)).toMatchObject([{ text: "git gc", by: "person" }, { under: "ship-it" }]);
});

test("a subagent belongs to its parent's session, a fork repeats nothing, and a compaction cuts", () => {
  const folder = scratch();
  const main = [ask, run("make"), { type: "compaction_state", summaryText: "So far" }, run("make dist")];
  const task = user("# Task\n---BEGIN TASK FROM PARENT AGENT---\nTidy up\n---END TASK FROM PARENT AGENT---");
  save('{ "tags": [{ "name": "exec" }] }', join(folder, "s.settings.json"));
  const entries = entriesIn(
    save(session(main), join(folder, "s.jsonl")),
    save(session(main.slice(0, 1), { id: "t", parent: "s" })),
    save(session([task, run("git gc")], { id: "helper", callingSessionId: "s" }, "h")),
  );
  expect(entries).toHaveLength(3);
  expect(entries.filter(({ subagent }) => subagent)).toMatchObject([{ session: "s", turns: [{ prompt: "Tidy up" }] }]);
  expect(entries.filter(({ subagent }) => !subagent)).toMatchObject([{ headless: true }, { headless: true }]);
});

test("on Windows a command is PowerShell, and what is not known is named", () => {
  const text = session([ask, run("& .\\tools\\pack.exe"), tool("Teleport", {}), { type: "weather" }], {
    cwd: "C:\\shop",
  });
  expect(told(entriesOf(text))).toEqual([expect.stringMatching(/tools[\\/]pack\.exe: ok$/)]);
  expect(skippedIn(text)).toMatch(/Teleport.*weather|weather.*Teleport/);
});
