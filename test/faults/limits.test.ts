// Input past each limit. The heap is capped, so a run that takes such input in dies.
import { appendFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_STEPS } from "../../src/capture/episodes/builder.ts";
import { entriesOf, gemini, save } from "../capture/readers/sessions.ts";
import { addDraft } from "../support/drafts.ts";
import { expectOneLine, machine } from "../support/machine.ts";
import { saveReleases } from "../support/release.ts";
import { transcript } from "../support/transcript.ts";

const MB = 1024 * 1024;
const capped = () => machine({ NODE_OPTIONS: "--max-old-space-size=200" });

test("a note past a limit is named and left as it is, and the others are decided", () => {
  const m = capped();
  const notes = {
    large: ["word ".repeat(60_000), "over 256 KB"],
    long: ["- a\n".repeat(6000), "over 5,000 lines"],
    marked: ["*a ".repeat(11_000), "over 10,000 of the marks"],
    indented: [Array.from({ length: 70 }, (_, depth) => `${"  ".repeat(depth)}- a\n`).join(""), "nested over 50 deep"],
    emphatic: [`${"*".repeat(400)}a${"*".repeat(400)}`, "nested over 50 deep"],
  };
  for (const [name, [more]] of Object.entries(notes)) addDraft(m, name, { more: `\n${more}` });
  addDraft(m, "fields", { requires: "{".repeat(20_000) });
  for (const name of ["huge", "good"]) addDraft(m, name);
  truncateSync(join(m.vault, "drafts/huge.md"), 1024 * MB);
  symlinkSync("/dev/zero", join(m.vault, "drafts/endless.md"));

  const { stdout, stderr } = m.attempt(["curate", "--json"]);
  expect(stderr).toContain("huge.md:1: the file is over 20 MB");
  const reasons = Object.fromEntries(JSON.parse(stdout).map(({ name, reason }) => [name, reason]));
  for (const [name, [, reason]] of Object.entries(notes)) expect(reasons[name]).toContain(reason);
  expect(reasons.fields).toContain("nested over 50 deep");
  expect(reasons.huge).toContain("over 256 KB");
  expect(reasons.endless).toContain("not a plain file");
  expect([m.list("skills"), m.list("archive")]).toEqual([["good"], []]);

  truncateSync(join(m.vault, "config.yaml"), 1024 * MB);
  expectOneLine(m.attempt(["status"]), "config.yaml:1: the note is over 256 KB");
});

test("a line or a file past a limit is counted, and the scan goes on", () => {
  const m = capped();
  const line = (content) => `{"parentUuid":null,"type":"user","message":{"role":"user","content":${content}}}`;
  const image = { type: "image", source: { type: "base64", data: "A".repeat(50 * MB) } };
  transcript()
    .user([{ type: "text", text: "Match this mock-up" }, image])
    .raw(line(`[${'"a b",'.repeat(3 * MB)}""]`))
    .raw(line(`${"[".repeat(4 * MB)}${"]".repeat(4 * MB)}`))
    .raw(line(`[${"{},".repeat(5 * MB)}{}]`))
    .run(`echo ${"$(".repeat(2000)}`)
    .run("make;".repeat(MB))
    .run("make shop")
    .save(m.home);
  const chat = (name, text) => save(text, join(m.home, ".gemini/tmp/shop/chats", `session-${name}.jsonl`));
  truncateSync(chat("large", gemini.log([gemini.header()])), 1024 * MB);
  appendFileSync(chat("crowded", gemini.log([gemini.header()])), `[${"{},".repeat(20 * MB)}{}]\n`);

  const { skipped, added } = m.json("scan");
  expect({ added, skipped }).toEqual({
    added: 1,
    skipped: {
      overlongLines: 3,
      oversizeFiles: 2,
      names: { oversizeFiles: [".gemini/…/session-crowded.jsonl", ".gemini/…/session-large.jsonl"] },
    },
  });
  expect(m.json("search", "mock-up make shop")).toHaveLength(1);
});

test("a task of very many steps goes on in further entries, and loses none", () => {
  const session = transcript().prompt("Build every part");
  for (let step = 0; step < 4 * MAX_STEPS; step++) session.run(`make part-${step}`);
  const counts = entriesOf(session.text()).map(({ turns }) => turns.flatMap(({ steps }) => steps).length);
  expect(counts).toEqual([MAX_STEPS, MAX_STEPS, MAX_STEPS, MAX_STEPS]);
});

test("work that makes a draft past a limit stops no later scan, and is drafted once", () => {
  const m = capped();
  const marks = Array.from({ length: 20 }, () => "_".repeat(28)).join(" ");
  const also = (session) => {
    for (const part of "abcdefghijklmnopqrst") session.run(`./scripts/pack-${part}.sh ${marks}`);
  };
  saveReleases(m, 4, { also });
  m.run("scan");
  expect(m.run("curate")).toContain("shorten or split");
  expect(m.json("scan").drafts).toMatchObject({ written: [] });
});
