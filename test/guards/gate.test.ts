import { expect, test } from "vitest";
import { checkMessage } from "../../src/guards/gate/check.ts";
import { readSession } from "../../src/guards/session.ts";
import { begun, found } from "../support/gate.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

test("a figure needs tool output or the person behind it, and the agent's own word is none", () => {
  const session = begun().queued("We have 7,310 customers").mcp("db", "query").run("wc -l cart.ts", "317 cart.ts");
  session.reply("There are 958 orders.").write("NOTES.md", "958 orders").read("limits.json", '{"items": 640}');
  expect(found("7310 customers, 317 lines, 640 items and 958 orders.", session)).toEqual(["958 unseen"]);
});

test("a number that names a line or a hash, or measures something else, is no source", () => {
  const session = begun()
    .read("cart.ts", "   317→const a = 1;\n   318→const b = 2;\n   319→}")
    .run("grep -rn total src", "src/cart.ts:523:total\ncommit 644fe1a\nbundle 212 kB\nadded 391 packages");
  const message = "317 rows, 523 rows, 644 rows and 212 rows; 391 tests pass. The file has 319 lines.";
  expect(found(message, session)).toEqual([317, 523, 644, 212, 391].map((value) => `${value} unseen`));
});

test("rounding, other units, colours and sums are seen through", () => {
  const output = "took 2347.8ms, 1310720 bytes, ratio 0.8531, 1187 rows\n\x1b[32m300 passed\x1b[0m\n112 passed";
  const session = begun().run("make test", output).run("git diff --shortstat", "105 insertions, 448 deletions");
  const message =
    "2.35 s, 1.25 MiB, 85.3% and 1,200 rows. All 412 tests pass.\n105 added, 448 removed: 343 lines fewer.";
  expect(found(message, session)).toEqual([]);
  expect(found("2.45 s and 413 tests.", session)).toEqual(["2.45 unseen", "413 unseen"]);
});

test("a test run is stale after an edit to the code, by tool or shell, and not after one to the docs", () => {
  const tested = () => begun().run("npm test 2>&1 | tail", "412 passed");
  const message = "All 412 tests pass.";
  expect(found(message, tested().edit("src/cart.ts"))).toEqual(["412 stale"]);
  expect(found(message, tested().run("sed -i s/a/b/ src/cart.ts"))).toEqual(["412 stale"]);
  expect(found(message, tested().edit("README.md").run("make > /tmp/out.txt"))).toEqual([]);
  expect(found(message, tested().edit("src/cart.ts").run("npm test", "412 passed"))).toEqual([]);
  expect(found("Passing tests went from 412 to 415.", tested().edit("a.ts").run("npm test", "415 passed"))).toEqual([]);
});

test("a subagent's report is no evidence, and its tools' output is", () => {
  const session = begun().tool("Agent", { prompt: "Count" }, { content: "There are 958 orders and 731 users." });
  session.user('<teammate-message teammate_id="a">It has 264 tables.</teammate-message>');
  const subagent = transcript({ session: session.session, agent: "a1" }).prompt("Count").run("count", "958 orders");
  const message = "958 orders, 731 users and 264 tables.";
  expect(found(message, session, subagent)).toEqual(["731 reported", "264 reported"]);
});

test("what the transcript cannot show is not held against a message", () => {
  const image = { type: "image", source: { data: "AAAA" } };
  const shown = begun().user([image, { type: "text", text: "Why this bill?" }]);
  expect(found("It is $59.98, and 412 tests pass.", shown)).toEqual(["412 unseen"]);
});

test("a summary that opens a session is a source, for its own figures alone", () => {
  const continued = transcript().prompt("This session is being continued from a previous conversation. 412 passed.");
  expect(found("All 412 tests pass, on 958 orders.", continued.prompt("Go on"))).toEqual(["958 unseen"]);
});

test("a Codex command that is polled is still the test run that it was, and a patch makes it stale", () => {
  const { write, vault } = machine();
  const call = (call_id, name, args) => ({ type: "function_call", call_id, name, arguments: JSON.stringify(args) });
  const output = (call_id, text) => ({ type: "function_call_output", call_id, output: text });
  const items = [
    call("1", "exec_command", { cmd: "cargo test" }),
    output("1", "Wall time: 1 s\nProcess running with session ID 7\nOriginal token count: 958\nOutput:\n"),
    call("2", "write_stdin", { session_id: 7 }),
    output("2", "Wall time: 1 s\nProcess exited with code 0\nOutput:\n412 passed"),
    call("3", "wait_agent", {}),
    output("3", "731 users"),
    { type: "custom_tool_call", call_id: "4", name: "apply_patch", input: "*** Update File: src/cart.rs\n" },
  ];
  write("rollout.jsonl", items.map((payload) => `${JSON.stringify({ type: "response_item", payload })}\n`).join(""));
  const read = () => readSession("codex", `${vault}/rollout.jsonl`);
  const causes = checkMessage("412 tests pass. 731 users, 958 tokens.", read).map(({ cause }) => cause);
  expect(causes).toEqual(["stale", "reported", "unseen"]);
});
