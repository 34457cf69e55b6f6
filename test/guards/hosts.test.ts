import { describe, expect, test } from "vitest";
import { checkMessage } from "../../src/guards/gate/check.ts";
import { readSession, sessionOfMessages } from "../../src/guards/session.ts";
import { codex, gemini, opencode, save } from "../capture/readers/sessions.ts";

const PROMPT = "We have 7,310 customers";

const codexWork = [
  ...[codex.injected(PROMPT), codex.prompt(PROMPT), ...codex.run("a", "cat limits.txt", 0, "640 items")],
  codex.custom("s", "exec", "text((await tools.exec_command({cmd:'npm test'})).output)"),
  codex.printed("s", "412 passed"),
  ...[codex.call("w", "wait_agent", {}), codex.output("w", "731 users"), codex.reply("958 orders")],
  codex.custom("p", "exec", 'await tools.apply_patch("*** Begin Patch\\n*** Update File: cart.ts\\n*** End Patch")'),
];
const geminiWork = [
  gemini.header(),
  gemini.user("u", PROMPT),
  gemini.model(
    "m",
    "958 orders",
    gemini.tool("read_file", { file_path: "limits.txt" }, { output: "640 items" }),
    gemini.run("npm test", 0, "412 passed"),
    gemini.tool("invoke_agent", {}, { output: "731 users" }),
    gemini.tool("replace", { file_path: "cart.ts" }),
  ),
];
const openCodeWork = [
  opencode.user(PROMPT),
  opencode.model(
    "958 orders",
    opencode.tool("read", { filePath: "limits.txt" }, { output: "640 items" }),
    opencode.run("npm test", 0, "412 passed"),
    opencode.tool("task", {}, { output: "731 users" }),
    opencode.tool("edit", { filePath: "cart.ts" }),
  ),
];

describe.each([
  ["a Codex rollout", () => readSession("codex", save(codex.rollout([codex.header(), codexWork])))],
  [
    "the history that a Codex fork has copied",
    () => readSession("codex", save(codex.rollout([codex.header({ forked_from_id: "old" }), codexWork], 0, 1))),
  ],
  ["a Gemini CLI session", () => readSession("gemini", save(gemini.log(geminiWork)))],
  ["an OpenCode export", () => readSession("opencode", save(opencode.exported(openCodeWork)))],
  ["the messages that OpenCode gives its plugin", () => sessionOfMessages("opencode", openCodeWork)],
])("in %s", (_, read) => {
  test("prompts and files are sources, reports and replies are none, and an edit makes a test run stale", () => {
    const doubts = checkMessage("7310 customers and 640 items. 412 tests pass. 731 users and 958 orders.", read);
    const found = doubts.map(({ figure, cause }) => `${figure.value} ${cause}`);
    expect(found).toEqual(["412 stale", "731 reported", "958 unseen"]);
  });
});
