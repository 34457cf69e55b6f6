import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fingerprint } from "../../src/forgetting/phrases.ts";
import { writeTombstone } from "../../vault-schema/tombstone.ts";
import { machine } from "../support/machine.ts";
import { onlyDraft, saveReleases } from "../support/release.ts";
import { transcript } from "../support/transcript.ts";
import { everything, pair } from "./pair.ts";

const USED = /door 7301/;

function work(one, prompt, command = "make look") {
  const session = transcript({ folder: "/srv/shop" }).prompt(prompt).run(command).reply("Done.");
  session.save(one.home);
  one.run("scan");
  return session;
}

const tombstones = (one) =>
  one
    .list("forgotten")
    .map((name) => one.read(`forgotten/${name}`))
    .join("");

test("a PIN is forgotten without a hash in git, and the same digits stay in ids, dates and hashes", () => {
  const home = machine();
  const others = "./report a7301f9 17301 1.7301.2 7301-02-03 SHOP-7301 5f45db97-7301-4e5f-8a9b-0c1d2e3f4a5b";
  const session = work(home, "Open door 7301 now", others);
  home.run("forget", "--string", "7301", "--yes");
  expect(tombstones(home)).toContain("- local");
  expect(tombstones(home)).not.toMatch(/[\da-f]{32}/);
  rmSync(join(home.vault, ".cache"), { recursive: true });
  session.run("./open door 7301").save(home.home);
  work(home, "Shut door 7301");
  expect(everything(home)).not.toMatch(USED);
  expect(everything(home)).toContain(others);
});

test("a string that nobody could guess keeps its hash, by which any machine knows it", () => {
  const home = machine();
  work(home, "Look around");
  home.run("forget", "--string", "9c1e7a40b35d82f6e04a71c9d3b58f26", "--yes");
  rmSync(join(home.vault, ".git/wellworn/forgotten.json"), { force: true });
  work(home, "Look at 9c1e7a40b35d82f6e04a71c9d3b58f26");
  expect(everything(home)).not.toContain("9c1e7a40b35d");
});

test("a new clone learns a guessable string from the transcripts and the ledger's blanks", () => {
  const home = machine();
  const session = work(home, "Open door 7301 now");
  home.run("forget", "--string", "7301", "--yes");
  for (const lost of [".cache", ".git/wellworn/forgotten.json"]) rmSync(join(home.vault, lost), { recursive: true });
  session.run("./open door 7301").save(home.home);
  work(home, "Shut door 7301");
  expect(everything(home)).not.toMatch(USED);
});

test("another machine learns it from its old history, and keeps it out of its own new work", () => {
  const { a, b, meet } = pair();
  work(a, "Open door 7301 now");
  meet();
  a.run("forget", "--string", "7301", "--yes");
  meet();
  work(b, "Shut door 7301");
  for (const one of [a, b]) expect(everything(one)).not.toMatch(USED);
});

test("when a machine that could not know it pushes it, it is forgotten anew and that machine learns it", () => {
  const { a, b, meet, sync } = pair();
  work(a, "Look around");
  meet();
  a.run("forget", "--string", "7301", "--yes");
  work(b, "Open door 7301 now");
  for (const one of [a, b]) sync(one);
  meet();
  work(b, "Shut door 7301");
  for (const one of [a, b]) expect(everything(one)).not.toMatch(USED);
  expect(b.git("ls-files", "ledger").split("\n")).toHaveLength(3);
});

test("no id or checksum that was computed from the string stays to test a guess on", () => {
  const home = machine();
  saveReleases(home, 4, { also: (session) => session.run("./scripts/blueheron.sh") });
  home.run("scan");
  const path = `drafts/${onlyDraft(home)}.md`;
  const [id, checksum] = [/^id: "?(\w+)/m, /^checksum: "?(\w+)/m].map((field) => field.exec(home.read(path))[1]);
  home.write(path, home.read(path).replaceAll("blueheron.sh`", "other.sh`").replace("## When", "Mine.\n\n## When"));
  home.run("forget", "--string", "blueheron", "--yes");
  expect(everything(home)).not.toMatch(new RegExp(`${id}|${checksum}`));
  expect(home.read(`drafts/${onlyDraft(home)}.md`)).toContain("Mine.");
});

test("the next forget takes a guessable string's hash out of an earlier tombstone, which goes on working", () => {
  const home = machine();
  work(home, "Look around");
  const [id, at] = ["0123456789ab", "2026-12-01T09:00:00Z"];
  const print = fingerprint(id, "bluejay");
  home.write(`forgotten/${id}.md`, writeTombstone({ id, at, phrases: [print] }));
  home.run("forget", "--string", "7301", "--yes");
  expect(home.git("cat-file", "--batch-all-objects", "--batch")).not.toContain(print);
  work(home, "Ask bluejay");
  expect(everything(home)).not.toContain("bluejay");
});
