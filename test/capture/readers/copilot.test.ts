import { expect, test } from "vitest";
import { entriesOf, FOLDER, jsonl, promptsOf, START, skippedIn, stepsOf, told } from "./sessions.ts";

const line = (type, data = {}, more = {}) => ({ type, data, ...more });
const start = (context = {}) => line("session.start", { sessionId: "s", context: { cwd: FOLDER, ...context } });
const user = (content, data = {}, more = {}) => line("user.message", { content, ...data }, more);
const reply = (content, more) => line("assistant.message", { content }, more);
const tool = (toolCallId, toolName, input, ending, { data, ...more } = {}) => [
  line("tool.execution_start", { toolCallId, toolName, arguments: input, ...data }, more),
  line("tool.execution_complete", { toolCallId, success: !ending.error, ...ending, ...data }, more),
];
const said = (content) => ({ result: { content } });
const run = (command, code = 0, output = "", more = {}) =>
  tool(command, "bash", { command }, said(`${output}\n<shellId: 1 completed with exit code ${code}>`), more);
const denied = (command, message) => tool(command, "bash", { command }, { error: { code: "denied", message } });
const events = (...lines) =>
  jsonl(lines.flat().map((one, index) => ({ id: `e${index}`, timestamp: new Date(START + index * 1000), ...one })));
const work = (...lines) => entriesOf(events(start(), user("Fix the cart total"), ...lines));

test("a command's exit code counts, though its call succeeded, and what a hook added is no part of its error", () => {
  const advice = '\n\nTool "bash" succeeded. Additional guidance from postToolUse hooks:\nerror: advice';
  const entries = work(
    tool(
      "a",
      "bash",
      { command: "make", description: "Build it" },
      said(`error: no rule\n<exited with exit code 2>${advice}`),
    ),
    tool("b", "bash", { command: "make all" }, { ...said("error: no compiler"), shellExecution: { exitCode: 1 } }),
    run("make clean", 0, "<exited with exit code 9> is what it printed"),
  );
  expect(stepsOf(entries)).toMatchObject([
    { outcome: "failed", description: "Build it", errors: ["error: no rule"] },
    { outcome: "failed", errors: ["error: no compiler"] },
    { outcome: "ok" },
  ]);
});

test("a command in the background gets the result that is read later, and stays unknown without one", () => {
  const entries = work(
    tool("a", "bash", { command: "make" }, said("<command started in background with shellId: bg>")),
    tool(
      "b",
      "bash",
      { command: "npm start" },
      said("<command with shellId: 2 is still running after 30 seconds. Wait.>"),
    ),
    line("system.notification", { kind: { type: "shell_completed", shellId: "bg", exitCode: 2 } }),
    tool("c", "read_bash", { shellId: "bg" }, said("error: no rule\n<shellId: bg completed with exit code 2>")),
  );
  expect(stepsOf(entries)).toMatchObject([{ outcome: "failed", errors: ["error: no rule"] }, { outcome: "unknown" }]);
});

test("a refusal names who refused", () => {
  const steps = stepsOf(
    work(
      denied("npm install", "Denied by preToolUse hook: Use pnpm here"),
      denied("git push", "The user rejected this tool call. User feedback: Never push for me"),
      denied("make deploy", "Permission to run this tool was denied due to the following rules: `shell(make)`"),
    ),
  );
  expect(steps.map(({ outcome, refusedBy, errors }) => [outcome, refusedBy, errors])).toEqual([
    ["refused", "hook", ["Use pnpm here"]],
    ["refused", "person", ["Never push for me"]],
    ["refused", undefined, undefined],
  ]);
});

test("patches, a typed skill, the person's own command and PowerShell are steps", () => {
  const typed = { toolCallId: "t", toolName: "local_shell", arguments: { command: "git gc" } };
  const entries = work(
    line("skill.invoked", { name: "ship-it", trigger: "user-invoked" }),
    user("<skill-context>Ship.</skill-context>", { source: "skill-ship-it" }),
    tool("p", "apply_patch", "*** Begin Patch\n*** Update File: src/cart.ts\n*** End Patch", said("Done")),
    tool("w", "powershell", { command: "& .\\tools\\pack.exe" }, { ...said(""), shellExecution: { exitCode: 0 } }),
    line("tool.user_requested", typed),
    tool("t", "local_shell", typed.arguments, said("<exited with exit code 0>")),
  );
  expect(promptsOf(entries)).toEqual(["Fix the cart total"]);
  expect(told(entries)).toEqual([
    "skill ship-it: ok",
    "edit src/cart.ts: ok",
    expect.stringMatching(/^shell .*tools[\\/]pack\.exe: ok$/),
    "shell git gc: ok",
  ]);
  expect(stepsOf(entries).at(-1).by).toBe("person");
});

test("a subagent's work is an entry of its own, also from a client that names only its call, and a compaction cuts", () => {
  const entries = work(
    user("Tidy up", { source: "agent-s" }, { agentId: "helper" }),
    run("git gc", 0, "", { agentId: "helper" }),
    line("subagent.completed", { toolCallId: "x" }, { agentId: "helper" }),
    run("git prune", 0, "", { data: { parentToolCallId: "y" } }),
    line("subagent.completed", { toolCallId: "y" }),
    line("session.compaction_complete", { success: true }),
    run("make"),
  );
  expect(entries.map((entry) => [entry.subagent, ...told([entry])])).toEqual([
    [undefined],
    ["helper", "shell git gc: ok"],
    ["y", "shell git prune: ok"],
    [undefined, "shell make: ok"],
  ]);
});

test("the repository and a start by a script are known, and what is not known is named", () => {
  const text = events(
    start({ cwd: `${FOLDER}/api`, gitRoot: FOLDER, repository: "acme/shop", branch: "cart" }),
    user("Fix the cart total"),
    line("system.message", { content: "You are the GitHub Copilot CLI. You are running in non-interactive mode." }),
    line("session.weather"),
    tool("a", "teleport", {}, said("")),
    run("make"),
    reply("Fixed."),
  );
  const entries = entriesOf(text);
  expect(entries).toMatchObject([
    { folder: FOLDER, remotes: ["github.com/acme/shop"], branch: "cart", headless: true },
  ]);
  expect(stepsOf(entries)).toMatchObject([{ folder: "api" }]);
  expect(skippedIn(text)).toMatch(/session\.weather.*teleport|teleport.*session\.weather/);
  expect(entriesOf(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(entries);
});
