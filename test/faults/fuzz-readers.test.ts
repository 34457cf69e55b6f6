import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { readTranscript } from "../../src/capture/transcript.ts";
import { ledgerPath, parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { codex, gemini, opencode, opencodeDatabase, save, scratch } from "../capture/readers/sessions.ts";
import { transcript } from "../support/transcript.ts";
import { PATIENT } from "./harness/effort.ts";
import { noise, runs, spliced } from "./harness/noise.ts";

const NO_EXCLUSION = exclusionFrom({ projects: [], paths: [] });
const SECRET = "q7Zk2Xv9Lm4Rt8Bw3Nc6Hy1Jd5Fg0PsA2eU7";
const ASK = "Build the café's native part";
const ERROR = "error: no linker";

const OPENCODE = opencode.session([
  opencode.user(ASK),
  opencode.model(opencode.run("cargo build", 101, ERROR), opencode.tool("edit", { filePath: "src/a.rs" })),
  opencode.model(opencode.tool("skill", { name: "triage" }), opencode.tool("db_query", {}), "It fails."),
]);
const SESSIONS = {
  "Claude Code": transcript({ session: "one", branch: "fix" })
    .prompt(ASK)
    .fail("cargo build", ERROR, 101)
    .edit("src/a.rs")
    .skill("triage")
    .mcp("db", "query")
    .run("git push", "To github.com:acme/shop.git")
    .reply("It builds.")
    .slash("release", "now")
    .tool("Bash", { command: "make" })
    .text(),
  Codex: codex.rollout([
    ...[codex.header({ git: { branch: "fix", repository_url: "https://example.com/acme/shop" } }), codex.turn("t")],
    ...[codex.prompt(ASK), codex.call("a", "exec_command", { cmd: "cargo build" })],
    ...[codex.output("a", codex.running(4, ERROR)), codex.call("b", "write_stdin", { session_id: 4 })],
    ...[
      codex.output("b", codex.exited(101)),
      codex.custom("s", "exec", "text(await tools.exec_command({cmd:'make'}))"),
    ],
    ...[codex.printed("s", `exit=2\n${ERROR}`), codex.run("k", "cat ~/.agents/skills/triage/SKILL.md")],
    ...[codex.reply("It fails."), codex.event("task_complete")],
  ]),
  "Gemini CLI": gemini.log([
    ...[gemini.header(), gemini.user("u", ASK), gemini.model("m", "Building.", gemini.run("make", 2, ERROR))],
    ...[gemini.model("n", "It fails.", gemini.tool("replace", { file_path: "src/a.rs" })), gemini.user("v", "Undo")],
    { $rewindTo: "v" },
  ]),
  OpenCode: JSON.stringify(OPENCODE, null, 1),
};

const ANY_VALUE = /(?<=": ?)(?:"(?:[^"\\]|\\.)*"|\d+)/g;
/** A host makes its ids itself, so no text of a person or a tool is in them. */
const NO_ID = new RegExp(`(?<![_"]id": ?)${ANY_VALUE.source}`, "g");

/** The JSON text with one value replaced. `change` gives a function of the old one. */
function withValue(text, change, pattern = ANY_VALUE) {
  const values = fc.constantFrom(...text.matchAll(pattern));
  return fc.tuple(values, change).map(([{ 0: old, index }, replace]) => {
    return text.slice(0, index) + JSON.stringify(replace(JSON.parse(old))) + text.slice(index + old.length);
  });
}

const retyping = fc.constantFrom(null, 7, -1, 1e99, [], {}, [null], "", true).map((value) => () => value);
const garbling = fc.tuple(noise, noise).map(
  ([before, after]) =>
    (old) =>
      before + old + after,
);
const planting = fc
  .tuple(fc.constantFrom(" ", "\n", "/", "="), fc.constantFrom(`gh${"p"}_`, "API_TOKEN="), noise, fc.boolean())
  .map(
    ([gap, mark, after, isAlone]) =>
      (old) =>
        `${isAlone ? "" : old + gap}${mark}${SECRET} ${after}`,
  );

/** Whatever is read can be filed and read back, and holds no secret, in the ledger or in the cache. */
function expectHarmless(path) {
  const { episodes, bookmark } = readTranscript(path, NO_EXCLUSION);
  for (const episode of episodes) {
    const file = ledgerPath("shop", episode);
    expect(file).toMatch(/^ledger\/shop\/\d{4}-\d\d\/[a-z0-9-]{1,100}\.md$/);
    expect(parseEpisode(file, Buffer.from(writeEpisode(episode)).toString())).toEqual(episode);
  }
  expect(JSON.stringify({ episodes, bookmark }).toLowerCase()).not.toContain(SECRET.slice(0, 12).toLowerCase());
  return episodes;
}

describe.each(Object.entries(SESSIONS))("a transcript of %s", PATIENT, (_, text) => {
  const path = join(scratch(), "session.jsonl");
  const holds = async (damaged) => {
    expect(expectHarmless(save(text, path))).not.toEqual([]);
    await fc.assert(
      fc.property(damaged, (content) => void expectHarmless(save(content, path))),
      runs(200),
    );
  };
  test("with a value of another type or full of marks does no harm", () =>
    holds(withValue(text, fc.oneof(retyping, garbling))));
  test("with a secret in any text does not leak it", () => holds(withValue(text, planting, NO_ID)));
  test("with damaged bytes does no harm", () => holds(spliced(text).map((bytes) => Buffer.from(bytes, "latin1"))));
});

test("OpenCode's database does no harm with any row damaged", PATIENT, async () => {
  const { path, store, database } = opencodeDatabase(join(scratch(), "opencode.db"));
  store(OPENCODE);
  expect(expectHarmless(path)).not.toEqual([]);
  const rows = ["message", "part"].flatMap((table) =>
    database
      .prepare(`SELECT id, data FROM ${table}`)
      .all()
      .map(({ id, data }) => {
        const damaged = fc.oneof(spliced(data), withValue(data, fc.oneof(retyping, garbling, planting)));
        return damaged.map((text) => () => database.prepare(`UPDATE ${table} SET data = ? WHERE id = ?`).run(text, id));
      }),
  );
  const property = fc.property(fc.oneof(...rows), (damage) => {
    store(OPENCODE);
    damage();
    expectHarmless(path);
  });
  await fc.assert(property, runs(100));
});
