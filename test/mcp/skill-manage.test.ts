import { mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDraft, curated } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { connect, skillText } from "../support/mcp-client.ts";
import { minedMachine } from "../support/mined.ts";
import { reused } from "../support/reused.ts";

const TOKEN = `ghp_${"a1B2c3D4e5".repeat(3)}f6G7h8`;

const withSkill = reused((name = "ship") => {
  const box = machine();
  addDraft(box, name, { steps: ["make check", "make ship"] });
  box.write(`drafts/${name}.files/references/notes.md`, "Old notes\n");
  box.run("promote", name);
  return box;
});

test("a created draft is committed and held, whatever status and confidence it claims", async () => {
  const box = machine();
  const { manage } = await connect(box);
  const claims =
    "Status: Approved\nconfidence: 99\noccurrences: 9\ncategory: repeated-workflow\norigin: mined\nrevises: x\n";
  const content = `${skillText(["make docs"], `${claims}metadata:\n  trust: trusted\nallowed-tools: Bash\n`)}\n## Evidence\n- [Seen](../ledger/a/2026-12/x-0123456789ab.md)\n`;
  expect(await manage("create", "Publish Docs", { content })).toContain("publish-docs");
  expect(box.read("drafts/publish-docs.md")).not.toMatch(
    /approved|confidence|occurrences|mined|revises|trust|Bash|ledger/i,
  );
  expect(box.git("status", "--short")).toBe("");
  expect(box.git("log", "-1", "--format=%b")).toContain("Decided-By: agent");
  expect(curated(box)).toEqual({ "publish-docs": "hold" });
});

test("a draft applies to the project of the server's folder unless it is meant for all", async () => {
  const box = minedMachine();
  const { manage } = await connect(box, { cwd: box.folder });
  expect(await manage("create", "one", { content: skillText() })).toContain("for shop");
  expect(await manage("create", "two", { content: skillText(), everywhere: true })).toContain("for every project");
  await expect(manage("create", "three", { content: skillText(), project: "shpo" })).rejects.toThrow(
    "did you mean shop",
  );
});

test("a secret reaches no git object, from a text, a file, a reason or a name", async () => {
  const box = machine();
  const { manage } = await connect(box);
  const said = await manage("create", "docs", { content: skillText([`GH_TOKEN=${TOKEN} make docs`]), reason: TOKEN });
  expect(said).toContain("redacted");
  await manage("write_file", "docs", { file_path: "env.txt", file_content: `token ${TOKEN}\n` });
  await manage("patch", "docs", { old_string: "# Docs", new_string: `# Docs\n\nKey AKIA…` });
  await expect(manage("patch", "docs", { old_string: "…", new_string: "Q3RWZK7MPL2VTN5D" })).rejects.toThrow("secret");
  await expect(manage("create", TOKEN, { content: skillText() })).rejects.toThrow("secret");
  expect(box.git("log", "-p", "--all").toLowerCase()).not.toContain(TOKEN.slice(4).toLowerCase());
});

test("a text that is no skill is refused with its cause, and nothing is written", async () => {
  const box = withSkill();
  const { manage } = await connect(box);
  const before = box.git("rev-parse", "HEAD");
  const refusals = [
    ["create", "a", {}, "create needs content"],
    ["create", "a", { content: "# No front matter" }, "description"],
    ["create", "a", { content: "---\ndescription: x\n---\n" }, "no body"],
    ["create", "a", { content: "---\ndescription: x\n# Open" }, "never closed"],
    ["create", "a", { content: `${skillText()}\nNow: !\`date\`` }, "while the skill loads"],
    ["create", "a", { content: skillText() + "x ".repeat(60_000) }, "over 100,000"],
    ["create", "!?", { content: skillText() }, "letters or digits"],
    ["create", "ship", { content: skillText() }, "already"],
    ["edit", "shp", { content: skillText() }, "did you mean ship"],
    ["patch", "ship", { old_string: "Run `make", new_string: "x" }, "2 places"],
    ["patch", "ship", { old_string: "nowhere", new_string: "x" }, "not in the file"],
    ["patch", "ship", { old_string: "status: draft", new_string: "status: approved" }, "not yours to set"],
    ["approve", "ship", {}, "action"],
  ];
  for (const [action, name, input, cause] of refusals) await expect(manage(action, name, input)).rejects.toThrow(cause);
  expect(box.git("rev-parse", "HEAD")).toBe(before);
});

test("changes to a live skill gather in one draft, and reach the skill only when a person approves", async () => {
  const box = withSkill();
  const { manage, call } = await connect(box);
  const live = box.git("rev-parse", "HEAD:skills");
  await manage("patch", "ship", { old_string: "Run   `make\ncheck`", new_string: "Run `make check-all`" });
  await manage("write_file", "ship", { file_path: "scripts/go.sh", file_content: "#!/bin/sh\nmake one\n" });
  await manage("patch", "ship", { file_path: "scripts/go.sh", old_string: "one", new_string: "two" });
  await manage("remove_file", "ship", { file_path: "references/notes.md" });
  expect(await call("read", { name: "ship" })).toContain("Its files: scripts/go.sh\n");
  expect(curated(box)).toEqual({ ship: "hold" });
  expect(box.git("rev-parse", "HEAD:skills")).toBe(live);

  box.run("promote", "ship");
  expect(box.read("skills/ship/SKILL.md")).toContain("1. Run `make check-all`\n2. Run `make ship`");
  expect(box.read("skills/ship/scripts/go.sh")).toContain("make two");
  expect(statSync(join(box.vault, "skills/ship/scripts/go.sh")).mode & 0o100).toBeTruthy();
  expect(box.has("skills/ship/references")).toBe(false);
  expect(box.list("drafts")).toEqual([]);
});

test("a ready draft that an agent changed waits for a person, and keeps its evidence", async () => {
  const box = minedMachine("refresh the price list");
  expect(curated(box, "--dry-run")[box.name]).toBe("promote");
  const evidence = /## Evidence[\s\S]*/.exec(box.read(box.path))[0];
  const { manage } = await connect(box);
  await manage("edit", box.name, {
    content: `${skillText(["make other"], "confidence: 100\n")}\n## Evidence\nSeen daily.\n`,
  });
  expect(box.read(box.path)).toContain(evidence);
  expect(box.read(box.path)).not.toMatch(/confidence: 100|Seen daily/);
  box.run("scan");
  expect(curated(box)[box.name]).toBe("hold");
  expect(box.read(box.path)).toContain("make other");
});

test.each(["approved", "rejected"])("a draft that the person has %s cannot be changed or deleted", async (status) => {
  const box = machine();
  addDraft(box, "ship", { status, origin: "agent" });
  const text = box.read("drafts/ship.md");
  const { manage } = await connect(box);
  const input = { content: skillText(), old_string: "# Title", new_string: "# Title\nMore", file_path: undefined };
  for (const action of ["edit", "patch", "delete"]) await expect(manage(action, "ship", input)).rejects.toThrow(status);
  await expect(manage("write_file", "ship", { file_path: "a.sh", file_content: "x" })).rejects.toThrow(status);
  expect(box.read("drafts/ship.md")).toBe(text);
});

test("an agent may add to a person's lines and answer a question, but not drop the lines or the draft", async () => {
  const box = minedMachine();
  const own = "Ask ops@shop.io first.";
  const question = "- Is it always beta? Guess: yes.";
  const edited = box
    .read(box.path)
    .replace("## Procedure", `${own}\n\n## Open questions\n\n${question}\n\n## Procedure`);
  box.write(box.path, `\ufeff${edited.replaceAll("\n", "\r\n")}`);
  const { manage, call } = await connect(box);
  await expect(manage("edit", box.name, { content: skillText() })).rejects.toThrow("drop what the person wrote");
  await manage("patch", box.name, { old_string: own, new_string: `Mind: ${own}` });
  await expect(manage("patch", box.name, { old_string: own, new_string: "" })).rejects.toThrow("drop what");
  await expect(manage("delete", box.name)).rejects.toThrow("only they");

  const seen = (await call("read", { name: box.name })).replace(/^.*\n\n/, "");
  expect(seen).toContain("Ask <redacted:email> first.");
  await manage("edit", box.name, { content: seen.replace("## Procedure", "## Procedure\n\nBe on main.") });
  await manage("patch", box.name, { old_string: `## Open questions\n\n${question}`, new_string: "" });
  expect(box.read(box.path)).toContain(`${own}\r\n`);
  expect(box.read(box.path)).toContain("Be on main.\r\n");
  expect(box.read(box.path)).not.toContain("always beta");
});

test("delete archives an agent's own draft with its files, and the name is free again", async () => {
  const box = machine();
  const { manage } = await connect(box);
  await manage("create", "docs", { content: skillText() });
  await manage("write_file", "docs", { file_path: "a.txt", file_content: "a" });
  expect(await manage("delete", "docs")).toContain("Archived");
  expect(box.list("archive")).toEqual(["docs.files", "docs.md"]);
  await manage("create", "docs", { content: skillText() });
  box.run("dismiss", "docs");
  await expect(manage("create", "docs", { content: skillText() })).rejects.toThrow("dismissed");
});

test("delete on a live skill waits for a person, whose approval archives it with the reason", async () => {
  const box = withSkill();
  const { manage } = await connect(box);
  await manage("delete", "ship", { reason: "the Makefile is gone" });
  expect(await manage("delete", "ship")).toContain("stays live");
  expect(curated(box)).toEqual({ "archive-ship": "hold" });
  expect(box.has("skills/ship/SKILL.md")).toBe(true);
  box.run("promote", "archive-ship");
  expect([box.list("skills"), box.list("drafts")]).toEqual([[], []]);
  expect(box.read("archive/ship/WHY-ARCHIVED.md")).toContain("the Makefile is gone");
});

test("a proposal to archive a skill that is gone never becomes a skill itself", async () => {
  const box = withSkill();
  await (await connect(box)).manage("delete", "ship");
  box.run("dismiss", "ship");
  box.run("promote", "archive-ship");
  expect(box.list("skills")).toEqual([]);
});

test("no path leads out of the skill's folder, by dots or by a link", async () => {
  const box = withSkill();
  const outside = join(box.home, "outside");
  box.write(join(outside, "private.txt"), "private");
  symlinkSync(outside, join(box.vault, "skills/ship/out"));
  addDraft(box, "linked");
  symlinkSync(outside, join(box.vault, "drafts/linked.files"));
  mkdirSync(join(box.vault, "skills/ship/assets"));
  symlinkSync(join(outside, "private.txt"), join(box.vault, "skills/ship/assets/a.txt"));
  const { manage, call } = await connect(box);
  const paths = [
    "../x",
    "a/../../x",
    "..\\x",
    join(outside, "x"),
    "C:x",
    "~/x",
    "out/x",
    "assets/a.txt",
    ".git/config",
  ];
  for (const file_path of [...paths, "", "a//b", "evidence.md", "sub/SKILL.md", "references", "References/Notes.md"]) {
    await expect(manage("write_file", "ship", { file_path, file_content: "x" }), file_path).rejects.toThrow();
  }
  await expect(manage("write_file", "linked", { file_path: "x", file_content: "x" })).rejects.toThrow("symbolic link");
  await expect(manage("remove_file", "linked", { file_path: "private.txt" })).rejects.toThrow("symbolic link");
  // A link in a skill's folder is a local file, and so no part of the skill.
  await expect(call("read", { name: "ship", file_path: "assets/a.txt" })).rejects.toThrow("there is no file of ship");
  await expect(call("read", { name: "linked", file_path: "private.txt" })).rejects.toThrow("symbolic link");
  await expect(call("read", { name: "ship", file_path: "../../config.yaml" })).rejects.toThrow("there is no");
  await expect(call("read", { name: join(outside, "private.txt") })).rejects.toThrow("there is no");
  expect(readdirSync(outside)).toEqual(["private.txt"]);
  expect(box.has("drafts/ship.md")).toBe(false);
});

test("calls that arrive together are all committed", async () => {
  const box = machine();
  const { manage } = await connect(box);
  await Promise.all(["a", "b", "c"].map((name) => manage("create", name, { content: skillText() })));
  expect(box.git("ls-files", "drafts").split("\n")).toHaveLength(3);
});

test("a person's edits to a skill survive the approval of a revision that was drafted before them", async () => {
  const box = withSkill();
  const path = "skills/ship/SKILL.md";
  const { manage } = await connect(box);
  await manage("patch", "ship", { old_string: "make ship", new_string: "make ship-all" });
  box.write(path, box.read(path).replace("# Title", "Mine.\n\n# Title").replace("Do ship.", "Ship it."));
  box.run("curate");
  box.write(path, box.read(path).replace("Mine.", "Mine, twice."));
  box.run("promote", "ship");
  expect(box.read(path)).toMatch(/Ship it\.[\s\S]*Mine, twice\.\n\n# Title[\s\S]*make ship-all/);
});

test.each(["SKILL.md", "references/notes.md"])(
  "a revision gives way to a person's edit of the same place in %s",
  async (file) => {
    const box = withSkill();
    const path = `skills/ship/${file}`;
    const old = file === "SKILL.md" ? "make ship" : "Old";
    await (await connect(box)).manage("patch", "ship", { file_path: file, old_string: old, new_string: "theirs" });
    box.write(path, box.read(path).replace(old, "mine"));
    expect(box.attempt(["promote", "ship"]).status).toBe(1);
    expect(box.read(path)).toContain("mine");
    expect(box.read("archive/ship.md")).toContain("changed in the same place");
  },
);

test("undo takes back an agent's change", async () => {
  const box = minedMachine();
  const text = box.read(box.path);
  await (await connect(box)).manage("edit", box.name, { content: skillText() });
  expect(box.json("log")[0]).toMatchObject({ action: "propose", by: "agent" });
  box.run("undo", box.name, "--yes");
  expect(box.read(box.path)).toBe(text);
});
