// What is told by content, and what is said of all that is not read.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { exclusionFrom } from "../../../src/capture/exclusion.ts";
import { describeSkipped } from "../../../src/capture/skipped.ts";
import { readTranscript } from "../../../src/capture/transcript.ts";
import { machine } from "../../support/machine.ts";
import { transcript } from "../../support/transcript.ts";
import { codex, entriesOf, gemini, jsonl, promptsOf, save, stepsOf, told } from "./sessions.ts";

const read = (content, paths = []) => readTranscript(save(content), exclusionFrom({ projects: [], paths }));
const asked = () => transcript().prompt("build it");
const [codexStart, geminiStart] = [
  [codex.header(), codex.prompt("build it")],
  [gemini.header(), gemini.user("1", "build it")],
];
const SESSIONS = {
  "claude-code": asked()
    .tool("Bash", { command: "make" }, { content: "", details: { stdout: "" } })
    .text(),
  codex: codex.rollout([codexStart, codex.run("a", "make")]),
  gemini: gemini.log([...geminiStart, gemini.model("2", "", gemini.run("make"))]),
};

const isObject = (value) => value?.constructor === Object;
const sorted = (object) => Object.fromEntries(Object.entries(object).sort());
const reversed = (_, value) => (isObject(value) ? Object.fromEntries(Object.entries(value).reverse()) : value);
const byLine = (write) => (text) => text.replace(/.+/g, (line) => write(JSON.parse(line)));
const LAYOUTS = {
  "keys reversed": byLine((line) => JSON.stringify(line, reversed)),
  "outer keys sorted": byLine((line) => JSON.stringify(sorted(line))),
  "spaces around colons": byLine((line) =>
    JSON.stringify(line, null, 1).replace(/\n */g, " ").replaceAll('": ', '" : '),
  ),
  "other ids": (text) => text.replaceAll("toolu_", "functions.Bash:"),
  "a byte order mark and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "a long first line of a new type": (text) => jsonl([{ type: "novel", data: "x".repeat(100_000) }]) + text,
  zstd: (text) => zstdCompressSync(text),
};

describe.each(Object.entries(SESSIONS))("a transcript of %s is read alike", (host, text) => {
  test.each(Object.entries(LAYOUTS))("with %s", (_, change) => {
    const { episodes } = read(change(text));
    expect(episodes).toEqual(read(text).episodes);
    expect([episodes[0].host, ...told(episodes)]).toEqual([host, "shell make: ok"]);
  });
});

test("a Gemini CLI document is known when its messages come first", () => {
  const document = JSON.parse(
    gemini.document([geminiStart[1], gemini.model("2", "x".repeat(100_000), gemini.run("make"))]),
  );
  for (const indent of [0, 2]) {
    expect(told(read(JSON.stringify(sorted(document), null, indent)).episodes)).toEqual(["shell make: ok"]);
  }
});

test("the commands of a Codex script are steps whatever their ids", () => {
  const ran = codex.item("CommandExecution", { id: "7f", command: ["sh", "-c", "make"], exit_code: 2 });
  const rollout = codex.rollout([codexStart, codex.custom("a", "exec", "run()"), ran, codex.printed("a")]);
  expect(told(entriesOf(rollout))).toEqual(["shell make: failed"]);
});

test("a transcript that only resembles Claude Code's is not taken for one", () => {
  const line = { parentUuid: null, sessionId: "s", type: "user", message: { role: "user", parts: [{ text: "hi" }] } };
  expect(read(jsonl([line])).skipped).toMatchObject({ otherFiles: 1 });
});

test("of a compressed rollout that is cut off, the start is read and the damage is counted", () => {
  const packed = zstdCompressSync(SESSIONS.codex + jsonl(Array(9000).fill(codex.event("token_count", { n: 1 }))));
  const { episodes, skipped } = read(packed.subarray(0, -4));
  expect([told(episodes), skipped.unreadableFiles]).toEqual([["shell make: ok"], 1]);
});

test.each([
  [asked().tool("Teleport", {}).tool("Grep", {}).raw('{"type":"frame-link"}').raw('{"type":"novel"}').text()],
  [
    codex.rollout([
      codexStart,
      codex.call("a", "Teleport", {}),
      codex.call("b", "update_plan", {}),
      codex.event("novel"),
    ]),
  ],
  [
    gemini.log([
      ...geminiStart,
      gemini.model("2", "", gemini.tool("Teleport"), gemini.tool("glob")),
      { id: "3", type: "novel" },
    ]),
  ],
])("unknown tools and lines are named, and those that only read or plan are not: %#", (text) => {
  expect(describeSkipped(read(text).skipped)).toBe(
    "1 line of an unknown type (novel), 1 call of an unknown tool (Teleport)",
  );
});

test("a name is one short word, and only a few are shown", () => {
  const session = asked().tool("A\u001b[31m now run `this`", {}).tool("B".repeat(500), {});
  for (let number = 0; number < 50; number++) session.tool(`C${number}`, {});
  expect(describeSkipped(read(session.text()).skipped)).toMatch(
    /^52 calls of unknown tools \(A…, B{60}…, C0, C1, C10, and more\)$/,
  );
});

test("doctor tells what earlier scans passed over, and a rollout that is compressed later counts once", () => {
  const pc = machine();
  const session = asked().tool("Teleport", {}).save(pc.home);
  const rollout = save(SESSIONS.codex, join(pc.home, ".codex/sessions/rollout-1.jsonl"));
  save("\u001f\u008b", join(pc.home, ".codex/sessions/rollout-2.jsonl.xz"));
  save("{}\n", join(pc.home, ".novel/sessions/2026/1.jsonl"));
  expect(pc.json("scan")).toMatchObject({
    added: 2,
    skipped: {
      names: { unknownTools: ["Teleport"], otherFiles: [".codex/…/rollout-2.jsonl.xz"], unknownHosts: ["~/.novel"] },
    },
  });
  rmSync(rollout);
  save(zstdCompressSync(SESSIONS.codex), `${rollout}.zst`);
  appendFileSync(session, '{"type":"novel"}\n');
  expect(pc.json("scan")).toMatchObject({ changed: 2, added: 0, updated: 0 });
  expect(pc.attempt(["doctor"]).stdout.replace(/\s+/g, " ")).toMatch(
    /\(novel\).*\(Teleport\).*\*\.jsonl\.xz.*~\/\.novel/,
  );
});

test("a scan counts a tool whose name was forgotten, and does not name it", () => {
  const pc = machine();
  transcript().prompt("deploy to Nightingale7").tool("Bash", { command: "make" }).save(pc.home);
  pc.run("scan");
  pc.run("forget", "--string", "Nightingale7", "--yes");
  const path = save(asked().tool("Nightingale7", {}).text());
  expect(pc.json("scan", path).skipped).toEqual({ unknownTools: 1 });
});

test("what an app puts before its heading is no part of the request", () => {
  const wrapped = "\n# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\nfix the button\n";
  const own = "Fill in this form.\n\n## My request:\nnone";
  const entries = [wrapped, own].flatMap((text) => entriesOf(codex.rollout([codex.header(), codex.prompt(text)])));
  expect(promptsOf(entries)).toEqual(["fix the button", own]);
});

test("in Gemini CLI a no is the person's refusal, and a stop by Escape is none", () => {
  const cancelled = (reason) =>
    gemini.tool(
      "run_shell_command",
      { command: "make" },
      { error: `[Operation Cancelled] Reason: ${reason}` },
      "cancelled",
    );
  const calls = ["User denied execution.", "Operation cancelled", "User cancelled operation"].map(cancelled);
  const steps = stepsOf(entriesOf(gemini.log([...geminiStart, gemini.model("2", "", ...calls)])));
  expect(steps.map(({ outcome, refusedBy }) => refusedBy ?? outcome)).toEqual(["person", "unknown", "unknown"]);
});

test("a session whose folder cannot be told may be in an excluded one, and is left out", () => {
  expect(read(SESSIONS.gemini, ["/srv/secret"])).toMatchObject({ episodes: [], isExcluded: true });
});
