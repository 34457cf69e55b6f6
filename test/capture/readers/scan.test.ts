import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exclusionFrom } from "../../../src/capture/exclusion.ts";
import { readTranscript } from "../../../src/capture/transcript.ts";
import { longestVersions } from "../../../src/capture/versions.ts";
import { writeEpisode } from "../../../vault-schema/ledger-entry.ts";
import { machine } from "../../support/machine.ts";
import { codex, FOLDER, gemini, opencode, opencodeDatabase, START, save, scratch } from "./sessions.ts";

const DAY = 86_400_000;
const STEPS = ["./scripts/fetch-prices.sh --region eu", "npm run catalog:build", "npm run catalog:verify"];

const codexSession = (...more) =>
  codex.rollout([
    ...[codex.header(), codex.turn("t1"), codex.prompt("Refresh the price list for the shop")],
    ...STEPS.map((step, index) => codex.run(`c${index}`, step)),
    ...[codex.reply("Done."), ...more],
  ]);
const geminiSession = (...more) =>
  gemini.log(
    [
      ...[gemini.header(), gemini.user("u", "Prices changed, refresh the price list")],
      ...STEPS.map((step, index) => gemini.model(`m${index}`, "", gemini.run(step))),
      ...[gemini.model("a", "Done."), ...more],
    ],
    START + DAY,
  );
const opencodeSession = () =>
  opencode.session(
    [
      opencode.user("Please refresh the price list again"),
      ...STEPS.map((step) => opencode.model(opencode.run(step))),
      opencode.model("Done."),
    ],
    {},
    START + 2 * DAY,
  );

test.each([
  ["their usual folders", { codex: ".codex", gemini: "", opencode: ".local/share" }, false],
  ["the folders that their variables name", { codex: "cx", gemini: "gm", opencode: "data" }, true],
])("three hosts in %s each give a session to one draft", (_, folders, isMoved) => {
  // The Node of the tests has SQLite built in.
  const pc = machine({}, process.execPath);
  const at = (host, ...rest) => join(pc.home, folders[host], ...rest);
  if (isMoved)
    Object.assign(pc.env, { CODEX_HOME: at("codex"), GEMINI_CLI_HOME: at("gemini"), XDG_DATA_HOME: at("opencode") });
  save(codexSession(), at("codex", isMoved ? "archived_sessions" : "sessions/2026/12/01", "rollout-1.jsonl"));
  save(geminiSession(), at("gemini", ".gemini/tmp/shop/chats/session-1.jsonl"));
  save(FOLDER, at("gemini", ".gemini/tmp/shop/.project_root"));
  save("[]", at("gemini", ".gemini/tmp/shop/logs.json"));
  const { store } = opencodeDatabase(at("opencode", "opencode/opencode.db"));
  expect(pc.json("scan")).toMatchObject({ transcripts: 3, added: 2 });
  store(opencodeSession());

  const { stdout, stderr } = pc.attempt(["scan", "--json"]);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({ changed: 1, added: 1 });
  expect(pc.list("drafts")).toHaveLength(1);
  const draft = pc.read(`drafts/${pc.list("drafts")[0]}`);
  for (const text of ["occurrences: 3", ...STEPS]) expect(draft).toContain(text);
  expect(pc.json("scan")).toMatchObject({ changed: 0 });
});

describe.skipIf(process.platform === "win32")("on a Node without SQLite", () => {
  const which = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim();

  function withGitAlone() {
    const bin = scratch();
    symlinkSync(which("git"), join(bin, "git"));
    const pc = machine({ PATH: bin, NODE_OPTIONS: "--no-experimental-sqlite" }, process.execPath);
    opencodeDatabase(join(pc.home, ".local/share/opencode/opencode.db")).store(opencodeSession());
    return { pc, bin };
  }

  test("the scan says what it takes to read OpenCode's database", () => {
    expect(withGitAlone().pc.run("scan")).toContain("Node 22.13, or `sqlite3` or `opencode` on PATH");
  });

  test.skipIf(!which("sqlite3"))("the database is read as soon as there is a program for it", () => {
    const { pc, bin } = withGitAlone();
    expect(pc.json("scan").added).toBe(0);
    symlinkSync(which("sqlite3"), join(bin, "sqlite3"));
    expect(pc.json("scan").added).toBe(1);
  });
});

const NO_EXCLUSION = exclusionFrom({ projects: [], paths: [] });
const SESSIONS = {
  codex: codexSession(
    ...[codex.turn("t2"), codex.prompt("Now build the café's native part")],
    ...[
      codex.call("a", "exec_command", { cmd: "cargo build" }),
      codex.output("a", codex.running(4, "error: no linker\n")),
    ],
    ...[codex.call("b", "write_stdin", { session_id: 4 }), codex.output("b", codex.exited(101))],
    ...[
      codex.custom("s", "exec", "text(await tools.exec_command({cmd:'make'}))"),
      codex.printed("s", "exit=2\nerror: x"),
    ],
    ...[codex.run("k", "cat ~/.agents/skills/triage/SKILL.md"), codex.reply("It fails."), codex.event("task_complete")],
  ),
  gemini: geminiSession(
    gemini.user("v", "Now build the café's native part"),
    gemini.model("n", "Building."),
    gemini.model("n", "Building.", { ...gemini.run("make"), status: "scheduled", result: undefined }),
    gemini.model("n", "Building.", gemini.run("make", 2, "error: no rule")),
    { $rewindTo: "v" },
  ),
  opencode: JSON.stringify(opencodeSession(), null, 1),
};

describe.each(Object.entries(SESSIONS))("%s", (_, text) => {
  const bytes = Buffer.from(text);
  const path = join(scratch(), "session.jsonl");
  const read = (content, bookmark) => readTranscript(save(content, path), NO_EXCLUSION, bookmark);
  const place = fc.nat(bytes.length - 1);

  test("scans of a growing file give the entries of one scan", async () => {
    const whole = read(bytes).episodes;
    expect(whole).not.toEqual([]);
    const property = fc.property(fc.array(place, { minLength: 1, maxLength: 6 }), (cuts) => {
      const episodes = [];
      let saved = "{}";
      for (const cut of [...cuts.sort((a, b) => a - b), bytes.length]) {
        const result = read(bytes.subarray(0, cut), JSON.parse(saved).bookmark);
        episodes.push(...result.episodes);
        saved = JSON.stringify({ bookmark: result.bookmark });
      }
      expect(longestVersions(episodes).map((one) => writeEpisode(one))).toEqual(whole.map((one) => writeEpisode(one)));
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test("a copy saved with a byte order mark and CRLF gives the same entries", () => {
    expect(read(`\ufeff${text.replaceAll("\n", "\r\n")}`).episodes).toEqual(read(text).episodes);
  });
});
