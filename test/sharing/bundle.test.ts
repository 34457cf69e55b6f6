import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scrub } from "../../src/sharing/bundle/scrub.ts";
import { machine } from "../support/machine.ts";
import { minedMachine } from "../support/mined.ts";
import { onlyDraft } from "../support/release.ts";
import { transcript } from "../support/transcript.ts";
import { addSkill, addTrusted, filesIn, skillText, TOKEN, teamRepository } from "./skills.ts";

const PLUGIN = ["bundle", "--out", "out", "--format", "plugin"];
const fieldsOf = (text) => parse(text.split("---")[1]);

function uploaded(box, name) {
  const files = unzipSync(readFileSync(join(box.home, "out", `${name}.zip`)));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

test("a mined skill travels without its evidence, sessions, prompts, home or secrets", () => {
  const box = minedMachine();
  const asked = box.json("new", "--from", "audit:prices", "--name", "asked");
  box.run("promote", box.name);
  box.write("skills/asked/SKILL.md", box.read(asked.path));
  const [path, entry] = [`skills/${box.name}/SKILL.md`, /ledger\/[^)]+/.exec(box.read(asked.path))[0]];
  const session = /^session: "?([\w-]+)/m.exec(box.read(entry))[1];
  const kept = "0b0e8a52-77aa-4c1e-9f40-3d2f6a1c5e99";
  const notes = `Logs: ${box.home}/logs\nSession ${session}, [what I typed](../../${entry})\nTenant ${kept}\n`;
  box.write(`skills/${box.name}/env.sh`, `export GH_TOKEN=${TOKEN}\n`);
  box.write(path, `${box.read(path)}\n${notes}`);
  const shown = box.run("bundle", "--out", "out");
  const all = JSON.stringify([uploaded(box, box.name), uploaded(box, "asked")]);
  for (const stays of [
    "EVIDENCE",
    "Evidence",
    "ledger/",
    session.slice(0, 8),
    box.home,
    TOKEN,
    "what I typed",
    "confidence",
    "trust",
  ])
    expect(all).not.toContain(stays);
  expect(JSON.stringify(uploaded(box, "asked"))).not.toContain("cut a release");
  for (const travels of ["pnpm run verify:prices", kept, "Logs: ~/logs"]) expect(all).toContain(travels);
  expect(shown).toMatch(/Redacted env.sh:1: export GH_TOKEN=<redacted:token>/);
});

test.each(["new --from", "remember this"])("a skill with no steps, from %s, travels without the prompt", (way) => {
  const box = machine();
  const session = transcript({ folder: "/srv/shop" })
    .prompt(`why can't Zebracorp see "their" invoices: is it #4 or *the* \`cache\` that we spoke of on that long call?`)
    .reply("Invoices are cached for an hour. Purge them to see a change.");
  if (way === "remember this") session.prompt(way).reply("Invoices are cached for an hour.");
  session.save(box.home);
  box.run("scan");
  if (way === "new --from") box.run("new", "--from", "invoices");
  const name = onlyDraft(box);
  box.run("promote", name);
  box.run("bundle", "--out", "out");
  const all = JSON.stringify(uploaded(box, name));
  expect(all).toContain("cached for an hour");
  expect(all).not.toMatch(/zebracorp|spoke/i);
});

test("an imported skill keeps its author's examples, and loses your home and what you added", () => {
  const box = machine();
  const body = `Mail jo@example.com at 10.0.0.1, from /home/author/x.\r\nRead ${box.home}/notes.\r\n`;
  box.run("import", addSkill(box, "pdf", { body }));
  box.run("promote", "pdf");
  box.write("skills/pdf/SKILL.md", `${box.read("skills/pdf/SKILL.md")}Or ask me@example.org\r\n`);
  box.run("bundle", "--out", "out");
  expect(uploaded(box, "pdf")["pdf/SKILL.md"].split("# Forms\n\n")[1]).toBe(
    `${body.replace(box.home, "~")}Or ask <redacted:email>\r\n`,
  );
});

test("the last pass leaves no line of a private key, and no other line changed", async () => {
  const key = [
    "-----BEGIN RSA PRIVATE KEY-----",
    ...Array(3).fill("MIIEowIBAAKCAQEAx7Kq2Lm9Zr4Tb8Wc1Nd5Vf3Hg6Js0Pa2YeU4"),
    "-----END RSA PRIVATE KEY-----",
  ];
  const lines = fc.array(fc.constantFrom("", "  ", "plain words", "theirs: jo@example.com"));
  const provenance = { wasImported: (line) => line.startsWith("theirs"), isSession: () => false, isSkill: () => false };
  await fc.assert(
    fc.property(lines, lines, fc.constantFrom("\n", "\r\n"), (above, below, eol) => {
      const { text } = scrub([...above, ...key, ...below, ""].join(eol), provenance);
      expect(text).toBe([...above, "<redacted:private-key>", ...below, ""].join(eol));
    }),
  );
});

test("a plugin keeps the keys of one host, and an upload holds only the specification's", () => {
  const box = machine();
  const fields = "model: opus\nallowed-tools: [Read, Grep]\n";
  const original = addSkill(
    box,
    "all/manual",
    { fields: "disable-model-invocation: true\n" },
    { "run.sh": "#!/bin/sh\n" },
  );
  addSkill(box, "all/pdf", { fields, description: "Forms: fill --- sign" });
  box.run("import", "all");
  box.run("promote", "manual", "pdf");
  box.run(...PLUGIN);
  expect(filesIn(join(box.home, "out/plugins/team-skills/skills/manual"))).toEqual(filesIn(original));
  const { status, stderr } = box.attempt(["bundle", "--out", "out"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^Refused manual: `disable-model-invocation` is no key/)]);
  expect(fieldsOf(uploaded(box, "pdf")["pdf/SKILL.md"])).toEqual({
    name: "pdf",
    description: "Forms: fill --- sign",
    "allowed-tools": "Read Grep",
    metadata: { model: "opus" },
  });
});

test("a skill that breaks a rule, or links out of its folder, is refused by name", () => {
  const box = machine();
  addTrusted(box, "good");
  box.write("skills/wordy/SKILL.md", skillText("wordy", { fields: `compatibility: ${"x".repeat(501)}\n` }));
  box.write("skills/linked/SKILL.md", skillText("linked"));
  symlinkSync(join(box.vault, "config.yaml"), join(box.vault, "skills/linked/notes"));
  box.write("skills/binary/SKILL.md", skillText("binary"));
  box.write("skills/binary/tool", `\0${box.home}/src`);
  const { status, stderr } = box.attempt(["bundle", "--out", "out"]);
  expect(stderr).toMatch(/binary: tool holds.*linked: .*symbolic link.*wordy: .*`compatibility` is over 500/s);
  expect([status, box.list(join(box.home, "out"))]).toEqual([2, ["good.zip"]]);
});

test("a plugin joins a marketplace that is there, and a new bundle replaces only its own work", () => {
  const box = machine();
  for (const name of ["one", "two"]) addTrusted(box, name);
  const [marketplace, plugin] = [".claude-plugin/marketplace.json", "plugins/team-skills"].map((path) =>
    join(box.home, "out", path),
  );
  box.write(marketplace, JSON.stringify({ name: "acme", plugins: [{ name: "other", source: "./other" }] }));
  const version = () => JSON.parse(box.read(join(plugin, ".claude-plugin/plugin.json"))).version;
  expect(box.json(...PLUGIN).plugin.id).toBe("team-skills@acme");
  const first = version();
  box.run(...PLUGIN, "one");
  expect([box.list(join(plugin, "skills")), version() === first]).toEqual([["one"], false]);
  expect(JSON.parse(box.read(marketplace)).plugins.map(({ name }) => name)).toEqual(["other", "team-skills"]);
  box.write(join(plugin, "README.md"), "Mine");
  expect(box.attempt(PLUGIN).stderr).toContain("holds changes that are not a bundle's");
  expect(box.read(join(plugin, "README.md"))).toBe("Mine");
});

test("drafts do not travel", () => {
  const box = machine();
  box.run("import", addSkill(box, "pdf"));
  expect(box.attempt(PLUGIN).stderr).toContain("drafts do not travel");
  expect(box.attempt([...PLUGIN, "pdf"]).stderr).toContain("pdf is a waiting draft");
});

test("a plugin's folder that was made a git repository keeps its history through a new bundle", () => {
  const box = machine();
  addTrusted(box, "one");
  const head = join(box.json(...PLUGIN).plugin.folder, ".git/HEAD");
  box.write(head, "ref: refs/heads/main\n");
  box.run(...PLUGIN);
  expect([box.read(head), box.list(join(box.home, "out/plugins"))]).toEqual([
    "ref: refs/heads/main\n",
    ["team-skills"],
  ]);
});

test("comments and the names of private notes stay behind, and a path that only looks like the ledger's travels", () => {
  const box = machine();
  addTrusted(box, "lint");
  const body =
    "%%\nZebra\n%%\nDo [[lint]] <!-- Zebra --> as [[Zebra plan|planned]] in [[Zebra]]. ![[Zebra.png]]\n\nRead [[notes]], `%% x %%` and [it](../ledger/accounts/2026-12/README.md).\n";
  addSkill(box, ".wellworn/skills/pdf", { body, fields: "# Zebra\n" }, { "notes.md": "Notes. %% Zebra %%\n" });
  expect(box.run("bundle", "pdf", "--out", "out")).toContain("Left behind: 8 comments");
  const files = uploaded(box, "pdf");
  expect(JSON.stringify(files)).not.toContain("Zebra");
  expect(files["pdf/SKILL.md"]).toContain(
    "Do `lint` as planned in <redacted:note>.\n\nRead `notes.md`, `%% x %%` and [it](../ledger/accounts/2026-12/README.md).\n",
  );
});

test("an operand that may be a password leaves only once it is confirmed", () => {
  const box = machine();
  addTrusted(box, "good", { steps: ["git checkout v2024", "make build-x86_64"] });
  addTrusted(box, "step", { steps: ["./tools/sync prod Summer2024"] });
  addSkill(box, ".wellworn/skills/script", {}, { "run.sh": "#!/bin/sh\n./sync prod \\\n  Summer2024\n" });
  const { status, stdout, stderr } = box.attempt(["bundle", "--out", "out"]);
  expect([status, box.list("../out")]).toEqual([2, ["good.zip"]]);
  expect(stderr).toMatch(/script: run.sh has an operand that may be a password.*--confirm step/s);
  expect(stdout + stderr).not.toContain("Summer2024");
  box.run("bundle", "step", "--out", "out", "--confirm", "step");
  expect(uploaded(box, "step")["step/SKILL.md"]).toContain("Summer2024");

  const team = teamRepository(box);
  expect(box.attempt(["share", "step", "--to", team.path, "--yes"]).stderr).toContain("may be a password");
  expect(team.branches()).toEqual(["main"]);
});

test("a client's folder and this machine's own files stay behind, and another's zip is not replaced", () => {
  const box = machine();
  addTrusted(box, "taken");
  const body = `Read ${box.home}/clients/umbrella/in and src/clients/http/get.ts.\n`;
  const files = { ".env": "REGION=north\n", ".env.example": "REGION=\n", ".obsidian/workspace.json": "{}" };
  addSkill(box, ".wellworn/skills/pdf", { body }, files);
  box.write("../out/taken.zip", "a download of the person's");
  expect(box.attempt(["bundle", "--out", "out"]).stderr).toMatch(/taken.zip is not a bundle's/);
  expect(box.read("../out/taken.zip")).toBe("a download of the person's");
  box.run("bundle", "pdf", "--out", "out");
  expect(Object.keys(uploaded(box, "pdf"))).toEqual(["pdf/SKILL.md", "pdf/.env.example"]);
  expect(uploaded(box, "pdf")["pdf/SKILL.md"]).toContain("~/clients/<redacted:client>/in and src/clients/http/get.ts.");
});
