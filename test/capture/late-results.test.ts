// Results that are not where the call is: later in the transcript, or in a file beside it.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { readTranscript } from "../../src/capture/transcript.ts";
import { longestVersions } from "../../src/capture/versions.ts";
import { fileOf, scratch } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";
import { codex, entriesIn, entriesOf, gemini, stepsOf, told } from "./readers/sessions.ts";

const started = (command = "make all") =>
  transcript()
    .prompt("build the catalogue")
    .run(command, "Command running in background with ID: b1. Output is being written to: /tmp/tasks/b1.output");
const notice = (status, ending) =>
  `<task-notification>\n<task-id>b1</task-id>\n<status>${status}</status>\n<summary>Background command "Wait for exit code 7" ${ending}</summary>\n</task-notification>`;
const [PASSED, FAILED] = [notice("completed", "completed (exit code 0)"), notice("failed", "failed with exit code 2")];
const notified = (session, text) => session.user(text, { origin: { kind: "task-notification" } });
const steps = (session) => stepsOf(entriesOf(session.text()));

describe("a command that Claude Code runs in the background", () => {
  test.each([
    ["make all", PASSED, "ok"],
    ["make all", FAILED, "failed"],
    ["make all", notice("killed", "was stopped"), "unknown"],
    ["make all | tail", PASSED, "unknown"],
  ])("%s gets its outcome from the notice: %#", (command, text, outcome) => {
    const queued = { type: "queued_command", prompt: text, commandMode: "task-notification" };
    for (const session of [
      notified(started(command), text),
      started(command).line({ attachment: queued, type: "attachment" }),
    ]) {
      expect(steps(session)).toMatchObject([{ text: "make all", outcome }]);
    }
  });

  const polled = (status, more = "") =>
    `<retrieval_status>success</retrieval_status>\n\n<status>${status}</status>\n\n${more}<output>\nerror: no catalogue\n</output>`;
  test.each([
    ["Read", { file_path: "/tmp/tasks/b1.output" }, "     1\terror: no catalogue"],
    ["Bash", { command: "tail -20 /tmp/tasks/b1.output 2>&1" }, "error: no catalogue"],
    ["TaskOutput", { task_id: "b1" }, polled("failed")],
  ])("gets its error from what %s then shows", (tool, input, content) => {
    const session = notified(started(), FAILED).tool(tool, input, { content, details: {} });
    expect(steps(session)).toMatchObject([{ outcome: "failed", errors: ["error: no catalogue"] }]);
  });

  test("is not judged while it runs", () => {
    const session = started().tool("TaskOutput", { task_id: "b1" }, { content: polled("running") });
    expect(steps(session)[0].outcome).toBe("unknown");
    session.tool("TaskOutput", { task_id: "b1" }, { content: polled("failed", "<exit_code>1</exit_code>\n") });
    expect(steps(session)[0].outcome).toBe("failed");
  });

  test("is joined to a result that comes in another task and another scan", () => {
    const session = started().reply("Started.").prompt("Now write the release notes for the shop").run("make notes");
    const nothing = exclusionFrom({ projects: [], paths: [] });
    const first = readTranscript(fileOf(session.text()), nothing);
    const path = fileOf(notified(session, PASSED).text());
    const rest = readTranscript(path, nothing, JSON.parse(JSON.stringify(first.bookmark)));
    const episodes = longestVersions([...first.episodes, ...rest.episodes]);
    expect(told(episodes)).toEqual(["shell make all: ok", "shell make notes: ok"]);
    expect(episodes).toEqual(readTranscript(path, nothing).episodes);
  });
});

test("a Codex command is joined to a poll in a later task", () => {
  const rollout = codex.rollout([
    [codex.header(), codex.turn("1"), codex.prompt("build the catalogue")],
    [
      codex.call("a", "exec_command", { cmd: "make all" }),
      codex.output("a", codex.running(7)),
      codex.reply("Started."),
    ],
    [codex.turn("2"), codex.prompt("Tell me how the long build of the catalogue has been going")],
    [codex.call("b", "write_stdin", { session_id: 7 }), codex.output("b", codex.exited(2, "error: no catalogue"))],
    codex.event("exec_command_end", { call_id: "a", command: ["bash", "-lc", "make all"], exit_code: 2 }),
  ]);
  expect(entriesOf(rollout).map((entry) => told([entry]))).toEqual([["shell make all: failed"], []]);
});

test("a Gemini CLI command is joined to the list of processes, and to its log", () => {
  const output = "Command moved to background (PID: 7). Output hidden.";
  const calls = [
    gemini.tool("run_shell_command", { command: "make all" }, { output }),
    gemini.tool("list_background_processes", {}, { output: "- [PID 7] EXITED: `make all` (Exit Code: 2)" }),
    gemini.tool("read_background_output", { pid: 7 }, { output: "Full Log Output:\nerror: no catalogue" }),
  ];
  const log = gemini.log([gemini.header(), gemini.user("1", "build it"), gemini.model("2", "", ...calls)]);
  expect(stepsOf(entriesOf(log))).toMatchObject([{ outcome: "failed", errors: ["error: no catalogue"] }]);
});

describe("output that was moved to a file", () => {
  const passes = "PASS a.test.js\n".repeat(9000);
  function outcomeOf(command, place, named = "/elsewhere/s1/tool-results/b1.txt") {
    const content = `<persisted-output>\nOutput too large (130KB). Full output saved to: ${named}\n\nPreview (first 2KB):\nPASS a.test.js\n...\n</persisted-output>`;
    const path = transcript({ session: "s1" }).prompt("run the tests").run(command, content).save(scratch());
    const folder = join(path.replace(".jsonl", ""), "tool-results");
    mkdirSync(folder, { recursive: true });
    place?.(join(folder, "b1.txt"));
    return stepsOf(entriesIn(path))[0].outcome;
  }

  test("is read from the session's own folder, to its end", () => {
    expect(outcomeOf("npm test | tee log", (path) => writeFileSync(path, `${passes}Tests: 1 failed\n`))).toBe("failed");
    expect(outcomeOf("npm test | tee log", (path) => writeFileSync(path, passes))).toBe("ok");
  });

  test("is read from nowhere else, and then only an exit code proves a pass", () => {
    const outside = fileOf("Tests: 1 failed\n", "b1.txt");
    expect(outcomeOf("npm test | tee log", undefined, outside)).toBe("unknown");
    expect(outcomeOf("npm test | tee log", (path) => symlinkSync(outside, path))).toBe("unknown");
    expect(outcomeOf("npm test")).toBe("ok");
  });
});

test("output with a gap proves a pass only by what follows the gap", () => {
  const outcome = (end) =>
    steps(transcript().prompt("run the tests").run("pytest | tee log", `a\n... [900 lines truncated] ...\n${end}`))[0]
      .outcome;
  expect([outcome("z"), outcome("12 passed in 3s")]).toEqual(["unknown", "ok"]);
});
