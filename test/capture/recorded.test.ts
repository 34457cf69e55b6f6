// What a step holds besides its command and outcome: description, arguments, refuser and cost.
import { appendFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { readTranscript } from "../../src/capture/transcript.ts";
import * as hosts from "../capture/readers/sessions.ts";
import { fileOf, stepsOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const { codex, gemini, opencode } = hosts;
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const asked = () => transcript().prompt("Fix the cart");
const described = (session, command, description) => session.tool("Bash", { command, description }, { content: "" });
const stepsIn = (text) => hosts.stepsOf(hosts.entriesOf(text));
const byCodex = (...lines) => codex.rollout([codex.header(), codex.prompt("Ship the cart"), ...lines]);
const byGemini = (tool) => gemini.log([gemini.header(), gemini.user("u", "Ship it"), gemini.model("m", "", tool)]);
const byOpencode = (tool) => opencode.exported([opencode.user("Ship it"), opencode.model(tool)]);
const NOTHING = exclusionFrom({ projects: [], paths: [] });

describe("a description", () => {
  test("stands on the first step of its call, on one line", () => {
    const steps = stepsOf(described(asked(), "ls && make api && make docs", "Regenerate\n\n## the client"));
    expect(steps.map(({ description }) => description)).toEqual(["Regenerate ## the client", undefined]);
  });

  test("is redacted before it is cut", () => {
    const [{ description }] = stepsOf(
      described(asked(), "make", `${"Sign in, ".repeat(9)}${TOKEN} ${"more ".repeat(40)}`),
    );
    expect(description).not.toContain("ghp_");
    expect(description?.length).toBeLessThanOrEqual(101);
  });

  test("comes from Gemini CLI and OpenCode too, and only as text", () => {
    const input = { command: "make", description: "Build it" };
    expect(stepsIn(byGemini(gemini.tool("run_shell_command", input)))).toMatchObject([{ description: "Build it" }]);
    expect(stepsIn(byOpencode(opencode.tool("bash", input)))).toMatchObject([{ description: "Build it" }]);
    expect(stepsOf(described(asked(), "make", { a: 1 }))).toEqual([{ kind: "shell", text: "make", outcome: "ok" }]);
  });

  test.each([
    ["That passed. I’m committing the fix now, then I’ll push.", "git commit -m x", "Committing the fix now"],
    ["I'll regenerate the client so that it matches.", "pnpm api:generate", "Regenerate the client"],
    ["Running the tests.", "go test ./...", "Running the tests"],
    ["I’m reading the parser next.", "go test ./...", undefined],
    ["The tests passed.", "go test ./...", undefined],
  ])("is what Codex says just before, if that is about the call: %s", (said, command, description) => {
    const steps = stepsIn(byCodex(codex.reply(said), codex.run("a", command), codex.run("b", command)));
    expect(steps.map((step) => step.description)).toEqual([description, undefined]);
  });
});

describe("an MCP call", () => {
  test("keeps every argument's name, and the short values", () => {
    const input = { repo: "shop", number: 7, labels: ["bug"], body: "word ".repeat(30), note: "a\nb" };
    expect(stepsOf(asked().mcp("forge", "comment", input))[0].args).toEqual({
      ...{ repo: "shop", number: "7", labels: '["bug"]' },
      ...{ body: "", note: "" },
    });
  });

  test("loses a secret that only its argument's name marks, also inside another", () => {
    const input = { password: "tulip42x", pin: { api_key: "k9d8s7a6f5g4" }, text: TOKEN, [TOKEN]: 1 };
    expect(JSON.stringify(stepsOf(asked().mcp("db", "connect", input)))).not.toMatch(/tulip|k9d8|ghp_/);
  });

  test("loses what it types into a password field", () => {
    const session = asked()
      .mcp("browser", "type", { element: "Password input", text: "tulip42x" })
      .mcp("ci", "set_variable", { name: "DB_PASSWORD", value: "tulip42x" })
      .mcp("browser", "fill", { uid: "1_4", value: "Tulip-42x!" });
    expect(JSON.stringify(stepsOf(session))).not.toMatch(/tulip/i);
  });

  test.each([
    ["### Error\nError: no such page\nat x", "failed", "Error: no such page"],
    ['{\n "status": 403,\n "message": "Not for you"\n}', "failed", '"message": "Not for you"'],
    ["Permission to use it has been denied. Try other tools.", "refused", "Permission to use it has been denied."],
  ])("keeps its error line: %j", (content, outcome, error) => {
    const session = asked().tool("mcp__forge__merge", {}, { content, isError: true });
    expect(stepsOf(session)).toMatchObject([{ outcome, errors: [error] }]);
  });
});

describe("a refusal", () => {
  const told = ([{ outcome, refusedBy, errors }]) => [outcome, refusedBy, errors?.[0]];

  test.each([
    ["The user doesn't want to proceed with this tool use. The user said:\nnot now", "person", "not now"],
    [
      "The user doesn't want to proceed. To tell you how to proceed, the user said:\nuse make\n\nNote: x",
      "person",
      "use make",
    ],
    [
      "The user doesn't want to proceed. To tell you how to proceed, the user said:\nThe user wants to talk.",
      "person",
      undefined,
    ],
    ["PreToolUse:Bash hook error: [~/guard.sh]: Use pnpm, not npm.", "hook", "Use pnpm, not npm."],
    ["Hook PreToolUse:Bash denied this tool", "hook", undefined],
    ["BLOCKED\n\nTip: see the manual\n\nReason: it destroys work.", "hook", "it destroys work."],
    ["Main is protected. To bypass this, ask nicely. Touch .allow first.", "hook", "Main is protected."],
    ["Main is protected (set GUARD=0 if need be)", "hook", "Main is protected"],
    ["PreToolUse:Bash hook error: [wellworn]: Wellworn's claim gate: this has no source.", undefined, undefined],
    ["Checks have not run; retry with --no-verify", "hook", "Checks have not run;"],
    ["Permission to use Bash with command git push has been denied.", undefined, undefined],
  ])("names who refused, and a hook's reason without a way round: %j", (message, refusedBy, reason) => {
    expect(told(stepsOf(asked().refuse("git push", message)))).toEqual(["refused", refusedBy, reason]);
  });

  test("is told apart in the other hosts", () => {
    const inCodex = (text) => byCodex(codex.call("a", "exec_command", { cmd: "make" }), codex.output("a", text));
    const inGemini = (error, status) =>
      byGemini(gemini.tool("run_shell_command", { command: "make" }, { error }, status));
    const error = "The user rejected permission to use this specific tool call.";
    const texts = [
      inCodex("Command blocked by PreToolUse hook: not today. Command: make"),
      inCodex("exec command rejected by user"),
      inGemini("Tool execution blocked: not today", "error"),
      inGemini("User denied execution.", "cancelled"),
      byOpencode(opencode.tool("bash", { command: "make" }, { status: "error", error })),
    ];
    const [hook, person] = [
      ["refused", "hook", "not today"],
      ["refused", "person", undefined],
    ];
    expect(texts.map(stepsIn).map(told)).toEqual([hook, person, hook, person, person]);
  });
});

describe("the cost of a failure", () => {
  const failed = () => asked().fail("npm test", "vitest: not found", 127);
  const costOf = (session) => stepsOf(session)[0].cost;

  test("counts every call and second until the same step passes", () => {
    expect(costOf(failed().read("package.json").run("npm ci").run("npm test -- cart"))).toEqual({
      calls: 3,
      seconds: 30,
    });
  });

  test("ends with a corrected form, and is absent without a cure", () => {
    expect(costOf(failed().run("pnpm test"))).toEqual({ calls: 1, seconds: 10 });
    expect(costOf(failed().run("npm run build").fail("npm test", "vitest: not found"))).toBeUndefined();
    expect(costOf(asked().fail("git log trunk", "fatal: bad revision", 128).run("git log main"))?.calls).toBe(1);
  });

  test.each([
    ["a prompt", (session) => session.reply("Shall I install it?").wait(5).prompt("yes")],
    ["an answer", (session) => session.tool("AskUserQuestion", { questions: [] }).wait(5)],
    ["a permission", (session) => session.tool("WebFetch", {}).wait(90)],
  ])("leaves out the wait for %s", (_, wait) => {
    expect(costOf(wait(failed()).run("npm test"))?.seconds).toBeLessThanOrEqual(20);
  });

  test("is the same when the cure comes in a later scan", () => {
    const session = failed();
    const [before, path] = [session.text(), fileOf(session.text())];
    const { bookmark } = readTranscript(path, NOTHING);
    appendFileSync(path, session.run("npm ci").run("npm test").text().slice(before.length));
    const [{ turns }] = readTranscript(path, NOTHING, JSON.parse(JSON.stringify(bookmark))).episodes;
    expect(turns[0].steps[0].cost).toEqual({ calls: 2, seconds: 20 });
  });
});

test("descriptions, arguments and reasons stay out if they name an excluded project, or follow a visit to it", () => {
  const session = described(asked(), "make a", "Build as payroll does for dana")
    .tool("mcp__forge__issue", { of: { repo: "payroll" }, title: "dana" }, { content: "no dana here", isError: true })
    .refuse("make c", "Ask dana in payroll first.")
    .run("cat /srv/payroll/raises.csv");
  described(session, "make b", "Give dana the raise").mcp("chat", "send", { to: "dana" });
  const exclusion = exclusionFrom({ projects: ["payroll"], paths: ["/srv/payroll"] });
  const all = JSON.stringify(readTranscript(fileOf(session.text()), exclusion));
  expect(all).not.toMatch(/dana|payroll/);
  expect(all).toMatch(/make a.*forge\/issue.*make b.*chat\/send/);
});
