import { join } from "node:path";
import { expect, test } from "vitest";
import { curated } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { skillText } from "../support/mcp-client.ts";
import { minedMachine } from "../support/mined.ts";
import { transcript } from "../support/transcript.ts";

const RELEASE = "When I ask for a release, run `make check`.\nThen run `make tag`.\nIf a step fails, stop.\n";
const bodyOf = (text) => text.slice(text.indexOf("\n# "));

test("a description becomes a draft that waits, and can be promoted", () => {
  const box = machine();
  expect(box.json("new", RELEASE)).toMatchObject({ name: "release", gaps: [] });
  expect(curated(box)).toEqual({ release: "hold" });
  box.run("promote", "release");
  expect(box.read("skills/release/SKILL.md")).toContain("1. run `make check`\n2. run `make tag`");
  expect(box.json("new", RELEASE).name).toBe("release-2");
});

test("a piped description gives the same draft however it was saved", () => {
  const box = machine();
  box.run("new", RELEASE, "--name", "typed");
  box.attempt(["new", "--name", "piped"], {
    input: `\ufeff\r\n${RELEASE.replaceAll("\n", " \r\n").replace(" ", "\u00a0")}`,
  });
  expect(bodyOf(box.read("drafts/piped.md"))).toBe(bodyOf(box.read("drafts/typed.md")));
});

test("a whole SKILL.md is taken as it is, without the standing that it claims", () => {
  const box = machine();
  box.attempt(["new"], { input: skillText(["make docs"], "name: Docs\nstatus: approved\n") });
  expect(bodyOf(box.read("drafts/docs.md"))).toBe(bodyOf(skillText(["make docs"])));
  expect(curated(box)).toEqual({ docs: "hold" });
});

test("a secret in a description reaches neither the draft nor its name", () => {
  const box = machine();
  const secret = `ghp_${"a1b2c3d4e5".repeat(3)}f6g7h8`;
  box.run("new", `Use ${secret} to log in`);
  expect(box.git("log", "-p")).not.toContain(secret.slice(4, 20));
});

test("bad input is refused in one line, and makes no vault", () => {
  const box = machine();
  const cases = [
    [["new"], " \n", "empty"],
    [["new"], "word ".repeat(100_000), "over 20,000"],
    [["new"], Buffer.from("Run it", "utf16le"), "UTF-8"],
    [["new", "🚀 → ✅"], "", "empty"],
    [["new", "Do it", "--from", "x"], "", "either"],
    [["new", "Do it", "--project", "nowhere"], "", "no project"],
    [["new", "--from", "nothing like it"], "", "no ledger entry"],
  ];
  for (const [args, input, cause] of cases) {
    expect(box.attempt(args, { input }).stderr).toMatch(new RegExp(`^wellworn: .*${cause}.*\n$`));
  }
  expect(box.has(box.vault)).toBe(false);
});

test("a ledger entry that is found by words becomes a draft of its steps, which scans leave alone", () => {
  const box = minedMachine();
  const { name, path, projects } = box.json("new", "--from", "audit:prices");
  const text = box.read(path);
  expect(projects).toEqual(["shop"]);
  expect(text).toMatch(/audit:prices[\s\S]*verify:prices[\s\S]*## Evidence[\s\S]*\.\.\/ledger\/shop/);
  box.run("scan");
  expect(curated(box)[name]).toBe("hold");
  expect(box.read(path)).toBe(text);
  const id = /-(\w{12})\.md/.exec(text)[1];
  expect(box.attempt(["new", "--from", id]).stderr).toContain(`${name} was made from this work`);
});

test("--session drafts the session that runs it, or else the folder's latest, without the steps that failed", () => {
  const box = minedMachine();
  const session = transcript({ folder: box.folder, at: "2026-12-20T09:00Z" })
    .prompt("rebuild the search index")
    .fail("make reindx", "No rule to make target", 2)
    .run("make reindex")
    .reply("Rebuilt.")
    .prompt("now warm the cache of the storefront")
    .run("make warm")
    .save(box.home);
  const draftOf = (options) => box.read(JSON.parse(box.attempt(["new", "--session", "--json"], options).stdout).path);
  const latest = draftOf({ cwd: box.folder });
  expect(latest).toMatch(/`make reindex`[\s\S]*`make warm`/);
  expect(latest).not.toMatch(/reindx|verify:prices/);

  const earlier = /source_session: "?([\w-]+)/.exec(box.read(box.path))[1];
  expect(session).not.toContain(earlier);
  expect(draftOf({ cwd: box.folder, env: { ...box.env, CLAUDE_CODE_SESSION_ID: earlier } })).toContain("verify:prices");
  expect(box.attempt(["new", "--session"]).stderr).toContain("no session is known");
});

test("a session in the folder of one of Wellworn's own runs is never evidence", () => {
  const box = machine();
  transcript({ folder: join(box.home, "wellworn-run-a1B2c3") })
    .prompt("rewrite this draft")
    .run("make ship")
    .save(box.home);
  expect(box.json("scan")).toMatchObject({ added: 0, excluded: 1 });
});
