import { expect, test } from "vitest";
import { saveReleases } from "../support/release.ts";
import { transcript } from "../support/transcript.ts";
import { everything, pair } from "./pair.ts";

function leakedEverywhere() {
  const both = pair();
  saveReleases(both.a, 3, { also: (session) => session.run("./scripts/unlock.sh --as blueheron") });
  both.a.run("scan");
  both.meet();
  return both;
}

function work(one, prompt) {
  transcript({ folder: "/srv/shop" }).prompt(prompt).run("make look").reply("Done.").save(one.home);
  one.run("scan");
}

test("the remote's history is replaced only after asking, and keeps what the other machine pushed", () => {
  const { a, b, remote, sync } = leakedEverywhere();
  work(b, "pushed before, as blueheron");
  sync(b);
  work(b, "not pushed yet, as blueheron");
  remote.git("tag", "backup", "main");
  a.run("forget", "--string", "blueheron", "--yes");

  const before = [remote.tip(), a.git("rev-parse", "HEAD")];
  const asked = a.attempt(["sync"]);
  expect(asked).toMatchObject({ status: 2, stdout: expect.stringContaining("from before a `forget`") });
  expect([remote.tip(), a.git("rev-parse", "HEAD")]).toEqual(before);
  expect(everything(a)).not.toContain("blueheron");

  expect(a.run("sync", "--yes")).toMatch(/Replaced the remote's history[\s\S]*refs\/tags\/backup/);
  expect(b.run("sync")).toContain("history was rewritten");
  a.run("sync");
  remote.git("tag", "-d", "backup");
  remote.git("gc", "--quiet", "--prune=now");
  for (const repository of [a, b, remote]) expect(everything(repository)).not.toContain("blueheron");
  expect(a.git("ls-files", "ledger")).toMatch(/not-pushed-yet[\s\S]*pushed-before|pushed-before[\s\S]*not-pushed-yet/);
  expect(a.git("log", "--format=%s", "--max-parents=0").split("\n")).toHaveLength(1);
});

test("an old history that plain git forces back onto the remote is not merged", () => {
  const { a, b, remote, sync } = leakedEverywhere();
  a.run("forget", "--string", "blueheron", "--yes");
  sync(a);
  const head = a.git("rev-parse", "HEAD");
  b.git("push", "--quiet", "--force", "origin", "main");
  expect(sync(a).replaced).not.toBeNull();
  expect([remote.tip(), a.git("rev-parse", "HEAD")]).toEqual([head, head]);
  expect(everything(a)).not.toContain("blueheron");
});

test("when both machines forget something before they meet, both stay forgotten", () => {
  const { a, b, meet } = leakedEverywhere();
  work(a, "log in as greyegret");
  meet();
  a.run("forget", "--string", "blueheron", "--yes");
  b.run("forget", "--string", "greyegret", "--yes");
  expect(meet().notices).toEqual([]);
  for (const one of [a, b]) expect(everything(one)).not.toMatch(/blueheron|greyegret/);
  expect(a.git("ls-files", "ledger").split("\n")).toHaveLength(4);
});
