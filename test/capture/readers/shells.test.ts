import { closeSync, openSync } from "node:fs";
import { expect, test } from "vitest";
import { ADAPTERS } from "../../../src/hosts/adapters.ts";
import { readFile } from "../../../src/hosts/reading/file.ts";
import { codex, gemini, jsonl, save } from "./sessions.ts";

function shellsIn(host, text, wantsShown = false) {
  const [path, events] = [save(text), []];
  const file = openSync(path, "r");
  const reading = { path, wantsShown, memory: {}, emit: (event) => events.push(event), awaits: () => true, skip() {} };
  readFile(ADAPTERS[host].history.transcript, file, 0, reading);
  closeSync(file);
  const calls = events.filter(({ type }) => type === "call").flatMap((call) => call.scripted ?? call);
  return calls.filter(({ tool }) => tool.kind === "shell").map(({ tool }) => tool.shell ?? "posix");
}

test("Claude Code's tool names the shell, whatever the folder", () => {
  const content = ["PowerShell", "Bash"].map((name) => ({ type: "tool_use", id: name, name, input: { command: "x" } }));
  const line = { type: "assistant", cwd: "C:\\shop", message: { content } };
  expect(shellsIn("claude-code", jsonl([line]))).toEqual(["powershell", "posix"]);
});

test("Codex's shell is the call's own, else the session's, else the one that is usual in its folder", () => {
  const rollout = codex.rollout([
    codex.header({ cwd: "C:\\shop" }),
    codex.run("a", "make"),
    codex.call("b", "exec_command", { cmd: "make", shell: "C:\\Windows\\System32\\CMD.EXE" }),
    codex.call("c", "shell", { command: ["bash", "-lc", "make"] }),
    codex.injected("<environment_context>\n<cwd>C:\\shop</cwd>\n<shell>bash</shell>\n</environment_context>"),
    codex.run("d", "make"),
    codex.call("e", "shell", { command: ["pwsh.exe", "-NoProfile", "-Command", "make"] }),
  ]);
  expect(shellsIn("codex", rollout)).toEqual(["powershell", "cmd", "posix", "posix", "powershell"]);
});

test("the guards are told the shell of a Codex script's commands", () => {
  const script = codex.custom("a", "exec", 'await tools.exec_command({ cmd: "make" })');
  expect(shellsIn("codex", codex.rollout([codex.header({ cwd: "\\\\?\\C:\\shop" }), script]), true)).toContain(
    "powershell",
  );
});

test.each([
  ["win32", "powershell"],
  ["linux", "posix"],
])("Gemini CLI on %s runs commands in %s", (system, shell) => {
  const opening = gemini.user("0", `<session_context>\nThis is the Gemini CLI.\nMy operating system is: ${system}\n`);
  expect(shellsIn("gemini", gemini.log([gemini.header(), opening, gemini.model("1", "", gemini.run("make"))]))).toEqual(
    [shell],
  );
});
