import { expect, test } from "vitest";
import { entriesOf, FOLDER, jsonl, promptsOf, START, skippedIn, stepsOf, told } from "./sessions.ts";

const message = (role, fields, more) => ({ type: "message", message: { role, ...fields }, ...more });
const user = (content, more) => message("user", { content }, more);
const reply = (text) => message("assistant", { content: [{ type: "text", text }], stopReason: "stop" });
const tool = (name, input, text = "", isError = false, more = {}) => [
  message("assistant", { content: [{ type: "toolCall", id: "c", name, arguments: input }], stopReason: "toolUse" }),
  message("toolResult", { toolCallId: "c", toolName: name, content: [{ type: "text", text }], isError, ...more }),
];
const run = (command, error) => tool("bash", { command }, error, error !== undefined);

function session(lines, id = "s") {
  const entries = lines.flat().map((line, index) => {
    return {
      id: `e${index}`,
      parentId: index ? `e${index - 1}` : null,
      timestamp: new Date(START + index * 1000),
      ...line,
    };
  });
  return jsonl([{ type: "session", version: 3, id, cwd: FOLDER }, ...entries]);
}
const work = (...lines) => entriesOf(session([user("Fix the cart total"), ...lines]));

test("a command failed, timed out, was stopped by an extension, or was typed by the person", () => {
  const entries = work(
    run("make", "error: no rule\n\nCommand exited with code 2"),
    run("npm start", "listening\n\nCommand timed out after 5 seconds"),
    run("npm install", "Use pnpm here"),
    tool("powershell", { command: "& .\\tools\\pack.exe" }),
    message("bashExecution", { command: "git gc", output: "", exitCode: 0 }),
  );
  expect(stepsOf(entries)).toMatchObject([
    { outcome: "failed", errors: ["error: no rule"] },
    { outcome: "unknown" },
    { outcome: "refused", refusedBy: "hook", errors: ["Use pnpm here"] },
    { outcome: "ok", text: expect.stringMatching(/tools[\\/]pack\.exe$/) },
    { outcome: "ok", by: "person" },
  ]);
});

test("the calls inside a script are steps, and a project's own skill file is only read", () => {
  const calls = [
    { id: "c/1", name: "mcp__tracker__close_issue", arguments: { id: "7" }, status: "error", error: "No such issue" },
    { id: "c/2", name: "bash", arguments: { command: "make" }, status: "ok" },
  ];
  const entries = work(
    tool("codemode", { code: "" }, "", false, { nestedCalls: { calls } }),
    tool("read", { path: "skills/ship-it/SKILL.md" }),
    tool("read", { path: ".agents/skills/ship-it/SKILL.md" }),
  );
  expect(told(entries)).toEqual(["mcp tracker/close_issue: failed", "shell make: ok", "skill ship-it: ok"]);
});

test("a typed skill leaves the person's own words", () => {
  const typed = '<skill name="ship-it" location="/x/SKILL.md">\nShip.\n</skill>\n\nthe cart';
  expect(entriesOf(session([user(typed), run("make")]))[0].turns).toMatchObject([
    { command: "ship-it", prompt: "the cart" },
  ]);
});

test("each branch of the tree is an entry, and a fork repeats none", () => {
  const trunk = [user("Fix the cart total"), run("make"), reply("Shall I install it?")];
  const left = [user("yes"), run("make install"), reply("Installed. Anything else?")];
  const tree = session([...trunk, ...left, user("go ahead", { parentId: "e3" }), run("make dist"), reply("Packed.")]);
  const entries = entriesOf(tree, session(trunk, "fork"));
  expect(entries.map((entry) => promptsOf([entry]))).toEqual([["Fix the cart total", "yes"], ["go ahead"]]);
  expect(told(entries)).toEqual(["shell make: ok", "shell make install: ok", "shell make dist: ok"]);
});

test("an extension's tool and an unknown line are named", () => {
  const skipped = skippedIn(session([user("Fix it"), tool("teleport", {}), { type: "weather" }, { type: "label" }]));
  expect(skipped).toMatch(/teleport.*weather|weather.*teleport/);
  expect(skipped).not.toContain("label");
});
