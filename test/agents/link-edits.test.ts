import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDraft } from "../support/drafts.ts";
import { LINK, linkedSkill } from "../support/linked.ts";

const [LINKED, SKILL] = [`${LINK}/SKILL.md`, "skills/tidy/SKILL.md"];

function change(m, path, edit) {
  m.write(path, edit(m.read(path)));
}

test.each([
  ["overlong", (text) => Buffer.from(text + "\n- a row\n".repeat(3000)), "over 5,000 lines"],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le"), "not UTF-8"],
  ["Latin-1", (text) => Buffer.from(`${text}\nCafé\n`, "latin1"), "not UTF-8"],
  ["emptied", () => Buffer.alloc(0), "emptied"],
  ["broken", (text) => Buffer.from(text.replace(/\n---/, "")), "never closed"],
])("%s: an edit through a link stops nothing, is kept as saved, and doctor says where", (_, spoil, cause) => {
  const m = linkedSkill();
  const saved = spoil(m.read(LINKED));
  m.write(LINKED, saved);
  const named = () => JSON.parse(m.attempt(["doctor", "--json"]).stdout);
  const pathOf = () => /\S+SKILL\.md/.exec(JSON.stringify(named()).split(cause)[1])?.[0];
  expect(existsSync(pathOf())).toBe(true);
  addDraft(m, "mop", { project: undefined });
  m.run("curate");
  expect([m.list("skills"), m.list("drafts"), m.read(LINKED)]).toEqual([["mop", "tidy"], [], m.read(SKILL)]);
  expect(readFileSync(pathOf()).equals(saved)).toBe(true);
  rmSync(pathOf());
  expect(JSON.stringify(named())).not.toContain(cause);
});

const inVault = (m) => change(m, SKILL, (text) => `${text.replace("Do tidy.", "Tidy up.")}\n\nFrom the vault.\n`);
const throughLink = (m) => change(m, LINKED, (text) => `${text.replace("# Title", "# Tidy")}\n\nFrom the link.\n`);
const settle = (m) => m.run("curate");
const rename = (m) => [m.run("rename", "tidy", "sweep"), m.run("rename", "sweep", "wipe")];

test.each([
  ["vault, link", [inVault, throughLink]],
  ["vault, scan, link", [inVault, settle, throughLink]],
  ["link, scan, vault", [throughLink, settle, inVault]],
])("promote keeps an edit in the vault and one through the link: %s", (_, steps) => {
  const m = linkedSkill();
  for (const step of steps) step(m);
  m.run("promote", "tidy");
  for (const words of ["Tidy up.", "# Tidy", "From the vault.", "From the link."])
    expect(m.read(SKILL).split(words)).toHaveLength(2);
});

test("an edit in the vault survives a link's editor that was open before it, and a rename", () => {
  const m = linkedSkill();
  const buffer = m.read(LINKED);
  inVault(m);
  settle(m);
  m.write(LINKED, buffer.replace("# Title", "# Tidy"));
  rename(m);
  change(m, "skills/wipe/SKILL.md", (text) => `${text}\nLater.\n`);
  m.run("promote", "tidy");
  expect(m.read("skills/wipe/SKILL.md")).toMatch(/Tidy up\..*# Tidy.*From the vault\..*Later\./s);
});

test.each([false, true])("promote says where two edits clash, until one is chosen (scan between: %s)", (isScanned) => {
  const m = linkedSkill();
  change(m, LINKED, (text) => text.replace("make tidy", "make linked"));
  if (isScanned) settle(m);
  change(m, SKILL, (text) => text.replace("make tidy", "make vaulted"));
  expect(m.attempt(["promote", "tidy"]).stderr).toMatch(/drafts\/tidy\.md:\d+: two edits clash/);
  expect(m.read("drafts/tidy.md")).toMatch(/make vaulted.*=======.*make linked/s);
  change(m, "drafts/tidy.md", (text) => text.replace(/<<<<<<<.*=======\n|>>>>>>>[^\n]*\n/gs, ""));
  m.run("promote", "tidy");
  expect(m.read(LINKED)).toContain("make linked");
});

test("an editor that changes the ends of all lines clashes with no edit in the vault", () => {
  const m = linkedSkill();
  inVault(m);
  change(m, SKILL, (text) => text.replace("make tidy", "make all"));
  change(m, LINKED, (text) => text.replace("# Title", "# Tidy").replace(/(?<=.)$/gm, " "));
  m.run("promote", "tidy");
  expect(m.read(SKILL)).toMatch(/Tidy up\..*# Tidy.*make all.*From the vault\./s);
});

test("a script that was changed in both places keeps both changes", () => {
  const m = linkedSkill();
  m.write("skills/tidy/run.sh", "one\ntwo\nthree\n");
  settle(m);
  m.write("skills/tidy/run.sh", "ONE\ntwo\nthree\n");
  m.write(`${LINK}/run.sh`, "one\ntwo\nTHREE\n");
  m.run("promote", "tidy");
  expect(m.read("skills/tidy/run.sh")).toBe("ONE\ntwo\nTHREE\n");
});

test("a secret that was typed into the vault's file does not reach git with an edit through the link", () => {
  const m = linkedSkill();
  m.write("skills/tidy/run.sh", "one\ntwo\nthree\n");
  settle(m);
  m.write("skills/tidy/run.sh", `ghp_${"a1B2c3".repeat(6)}\ntwo\nthree\n`);
  m.write(`${LINK}/run.sh`, "one\ntwo\nTHREE\n");
  expect(m.attempt(["promote", "tidy"]).stderr).toContain("two edits clash");
  expect(m.git("log", "--patch")).toMatch(/^(?!.*a1B2c3).*THREE/s);
});

test("saving with other line ends proposes nothing, and a text with a secret is kept as it was saved", () => {
  const m = linkedSkill();
  change(m, LINKED, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`);
  settle(m);
  expect(m.list("drafts")).toEqual([]);
  const saved = `${m.read(LINKED)}\nUse ghp_${"a1B2c3".repeat(6)}.\n`;
  m.write(LINKED, saved);
  settle(m);
  expect(m.read(".kept/edits/tidy/SKILL.md")).toBe(saved);
  expect(m.git("log", "--patch")).not.toContain("a1B2c3");
});

test("an edit through a link is not lost with the index of the copies", () => {
  const m = linkedSkill();
  throughLink(m);
  rmSync(join(m.vault, ".live/.index.json"));
  settle(m);
  expect(m.read("drafts/tidy.md")).toContain("From the link.");
});

test("undo takes back a promotion after an edit through the link, which can still be approved", () => {
  const m = linkedSkill();
  throughLink(m);
  m.run("undo", "tidy", "--yes");
  expect([m.has(LINK), m.list("drafts")]).toEqual([false, ["tidy-edit.md", "tidy.md"]]);
  m.run("promote", "tidy");
  inVault(m);
  m.run("promote", "tidy-edit");
  expect(m.read(LINKED)).toMatch(/From the vault\..*From the link\./s);
});

test("dismiss means the skill when its edit through the link has not been seen yet", () => {
  const m = linkedSkill();
  throughLink(m);
  m.run("dismiss", "tidy");
  expect(m.has(LINK)).toBe(false);
  expect(m.read("drafts/tidy.md")).toContain("From the link.");
});
