import * as fc from "fast-check";
import { expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { readTranscript } from "../../src/capture/transcript.ts";
import { MAX_LINE_BYTES } from "../../src/hosts/reading/lines.ts";
import { ledgerId, ledgerPath, parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { entriesOf, fileOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const nothing = exclusionFrom({ projects: [], paths: [] });
const read = (content, bookmark = undefined) => readTranscript(fileOf(content), nothing, bookmark);

function busySession() {
  return transcript({ session: "s1" })
    .raw('{"type":"file-history-snapshot","snapshot":{}}')
    .prompt("Fix the cart\u2028total, for José")
    .assistant({ type: "thinking", thinking: "hm" })
    .read("a.ts", '{"type":"tool_result"}')
    .line({ type: "progress", data: { type: "hook_progress" } })
    .edit("a.ts", "old")
    .fail("npm test && npm run build", "Tests  1 failed")
    .skill("debug")
    .run("git push", "To example.com:acme/shop.git")
    .reply("Shall I go on?")
    .prompt("yes")
    .reply("Done.")
    .slash("release")
    .run("npm publish")
    .reply("Now the tag.")
    .run("git tag v1");
}

test("reading on from any byte gives what one reading gives", () => {
  const bytes = Buffer.from(busySession().text());
  const whole = read(bytes).episodes;
  expect(whole).toHaveLength(2);
  for (let cut = 100; cut < bytes.length; cut += 97) {
    const first = read(bytes.subarray(0, cut));
    const rest = read(bytes, JSON.parse(JSON.stringify(first.bookmark)));
    expect([...new Map([...first.episodes, ...rest.episodes].map((each) => [each.id, each])).values()]).toEqual(whole);
    expect(first.bytesRead + rest.bytesRead).toBe(bytes.length);
    expect({ ...first.skipped, ...rest.skipped }).toEqual({});
  }
});

test("the layout of the JSON, line ends and a byte order mark make no difference", () => {
  const { lines } = busySession();
  const expected = read(`${lines.join("\n")}\n`).episodes;
  const spaced = lines.map((line) => JSON.stringify(JSON.parse(line), null, 1).replace(/\n */g, " "));
  expect(read(spaced.join("\n")).episodes).toEqual(expected);
  expect(read(`\ufeff${lines.join("\r\n\r\n")}`)).toMatchObject({ episodes: expected, skipped: {} });
});

test("broken and unknown lines are counted, and the rest is read", () => {
  const session = transcript().prompt("Fix the cart").raw('{"type":"user","mess').raw("null").raw('{"type":"novel"}');
  session.raw('{"type":"summary"}{"type":"summary"}').raw('{"type":"user","message":{"content":"no time"}}');
  const { episodes, skipped } = read(session.reply("Done.").text());
  expect(skipped).toEqual({ brokenLines: 4, unknownLines: 1, names: { unknownLines: ["novel"] } });
  expect(episodes).toMatchObject([{ title: "Fix the cart", answer: "Done." }]);
});

test("each of hundreds of calls gets its own result, and the result of a look counts for nothing", () => {
  const session = transcript().prompt("Build every package");
  // These only look, which is not known until they are parsed, so their results must not count.
  session.run("find . -name '*.ts'", "a.ts").run("sleep 60", "Command running in background with ID: b1.");
  const notice = "<task-notification><task-id>b1</task-id><status>failed</status></task-notification>";
  session.user(notice, { origin: { kind: "task-notification" } });
  for (let count = 0; count < 250; count++) session.fail(`make part-${count}`, `error: no part ${count}`);
  const [whole] = read(session.text()).episodes;
  expect(whole.events).toBe(3 + 2 * 250);
  expect(whole.turns[0].steps.map(({ errors }) => errors[0])).toEqual(
    Array.from({ length: 250 }, (_, count) => `error: no part ${count}`),
  );
});

test("a prompt with a huge image is read, and any other line past the limit is skipped", () => {
  const image = { type: "image", source: { data: "A".repeat(MAX_LINE_BYTES * 1.5) } };
  const session = transcript().user([image, { type: "text", text: "Why is this cut off?" }]);
  const { episodes, skipped } = read(
    session
      .raw(`[${'"a",'.repeat(MAX_LINE_BYTES / 3)}0]`)
      .reply("Padding.")
      .text(),
  );
  expect(episodes).toMatchObject([{ title: "Why is this cut off?", answer: "Padding." }]);
  expect(skipped).toEqual({ overlongLines: 1 });
});

test("a subagent's work counts once, from its own file, from its parent's copy, or from both", () => {
  const own = transcript({ session: "s1", agent: "a1" }).prompt("Run the checks").run("make check");
  const parent = transcript({ session: "s1" }).prompt("Have it checked");
  parent.assistant({ type: "tool_use", id: "task1", name: "Task", input: {} });
  for (const line of own.lines) {
    const { type, message, uuid, timestamp } = JSON.parse(line);
    const data = { message: { type, message, uuid, timestamp }, type: "agent_progress", agentId: "a1" };
    parent.line({ type: "progress", data, parentToolUseID: "task1" });
  }
  parent.user([{ tool_use_id: "task1", type: "tool_result", content: "All pass." }]).reply("Checked.");
  own.reply("All pass.");
  for (const sources of [[own], [parent], [own, parent]]) {
    expect(entriesOf(...sources).filter(({ subagent }) => subagent)).toMatchObject([
      { session: "s1", answer: "All pass.", turns: [{ steps: [{ text: "make check", by: "subagent" }] }] },
    ]);
  }
});

test("an old client's subagents, which lie among their parent's lines, are told apart", () => {
  const [a, b] = ["a", "b"].map(
    (name) => transcript({ agent: name }).prompt(`Check ${name}`).run(`make ${name}`).lines,
  );
  const session = transcript().prompt("Check both parts");
  for (const [index, line] of a.entries()) {
    for (const each of [line, b[index]]) session.raw(each.replace(/"agentId":"\w",/, ""));
  }
  const subagents = entriesOf(session).filter(({ subagent }) => subagent);
  expect(subagents.map(({ turns }) => turns[0].steps.map(({ text, outcome }) => `${text} ${outcome}`))).toEqual([
    ["make a ok"],
    ["make b ok"],
  ]);
});

test("what a fork repeats counts once", () => {
  const original = transcript().prompt("Build the shop").run("make").reply("Built.");
  const fork = original.fork().prompt("Write the release notes").write("NOTES.md").reply("Written.");
  expect(entriesOf(fork, original)).toEqual(entriesOf(original, fork));
  expect(entriesOf(original, fork).map(({ title }) => title)).toEqual(["Build the shop", "Write the release notes"]);
});

test("whatever stands in a line's fields, the rest is read and every episode can be written and read back", async () => {
  const { lines } = busySession();
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: "binary" }), fc.constant("__proto__"));
  const damage = fc.array(fc.tuple(fc.nat(400), junk), { minLength: 1, maxLength: 25 });
  const survives = (changes) => {
    const replaced = new Map(changes);
    let field = 0;
    const swap = (_, value) => (replaced.has(++field) ? replaced.get(field) : value);
    const { episodes, skipped } = read(
      [lines[0], ...lines.map((line) => JSON.stringify(JSON.parse(line, swap)))].join("\n"),
    );
    expect(skipped.unreadableFiles).toBeUndefined();
    for (const episode of episodes) {
      expect(parseEpisode("x.md", Buffer.from(writeEpisode(episode)).toString())).toEqual(episode);
      expect(ledgerId(ledgerPath("shop", episode))).toBe(episode.id);
    }
  };
  await fc.assert(fc.property(damage, survives), { seed: 1, numRuns: 300 });
});
