import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/connected.ts";
import { addDraft } from "../support/drafts.ts";
import { change, onlyDraft, saveReleases } from "../support/release.ts";
import { transcript } from "../support/transcript.ts";
import { pair } from "./pair.ts";

test("evidence adds up, and the untouched draft is written anew from all of it", () => {
  const { a, b, meet } = pair();
  saveReleases(a, 3);
  saveReleases(b, 4, { day: 10 });
  for (const one of [a, b]) one.run("scan");
  const report = meet();
  expect(report).toMatchObject({ received: { episodes: 3 }, sent: { episodes: 4 }, notices: [] });
  const draft = a.read(`drafts/${onlyDraft(a)}.md`);
  expect(draft).toContain("occurrences: 7");
  expect(draft.match(/\]\(\.\.\/ledger/g)).toHaveLength(7);
  expect(a.run("sync")).toMatch(/^In step with /);
});

function entries(one) {
  return one.git("ls-files", "ledger").split("\n");
}

test("of two versions of an episode the longer stands, and notes that were written into both are kept", () => {
  const { a, b, meet } = pair();
  const session = transcript({ folder: "/srv/shop" }).prompt("build the shop").run("make build");
  session.save(b.home);
  session.run("make pack").reply("Packed.").save(a.home);
  for (const one of [a, b]) one.run("scan");
  meet();
  const [path, ...others] = entries(b);
  expect(others).toEqual([]);
  expect(b.read(path)).toContain("make pack");

  change(a, path, /^# .*/m, "# Build for the fair");
  change(b, path, /^# .*/m, "# Build for the market");
  expect(meet().notices).toMatchObject([{ kind: "conflict", path }]);
  for (const word of ["fair", "market"]) expect(a.read(path)).toContain(word);
  expect(a.json("status").unreadable).toEqual([]);
});

test("a fragment gives way when its whole episode comes from the other machine", () => {
  const { a, b, meet } = pair();
  const session = transcript({ folder: "/srv/shop" }).prompt("build the shop").run("make build").run("make pack");
  session.run("make label").reply("Packed.").save(a.home);
  const cutOff = session.save(b.home);
  const lines = readFileSync(cutOff, "utf8").split("\n");
  writeFileSync(cutOff, lines.slice(lines.findIndex((line) => line.includes("make pack"))).join("\n"));
  for (const one of [a, b]) one.run("scan");
  expect(b.read(entries(b)[0])).toContain("fragment: true");
  const whole = entries(a);
  meet();
  b.run("scan");
  expect([entries(a), entries(b)]).toEqual([whole, whole]);
});

test.each(["promote", "show"])("a rejection holds in a project that only the joined ledger makes one (%s)", (other) => {
  const { a, b, meet } = pair();
  saveReleases(a, 4, { folder: "/srv/store" });
  saveReleases(b, 4, { folder: "/srv/store", day: 10 });
  const pushed = "To github.com:acme/shop.git\n   1a2b3c4..5d6e7f8  main -> main";
  transcript({ folder: "/srv/store" }).prompt("push it").run("git push", pushed).reply("Pushed.").save(b.home);
  for (const one of [a, b]) one.run("scan");
  expect([a.list("ledger"), b.list("ledger")]).toEqual([["store"], ["shop"]]);
  a.run("dismiss", onlyDraft(a));
  b.run(other, onlyDraft(b));
  const { notices } = meet();
  b.run("scan");
  b.run("curate");
  expect([b.list("ledger"), b.list("skills"), b.list("drafts")]).toEqual([["shop"], [], []]);
  expect(notices.map(({ kind }) => kind)).toEqual(other === "promote" ? ["overruled"] : []);
});

test.each(["a draft", "a skill", "an expired draft"])(
  "a rejection beats %s when a later scan joins the projects",
  (other) => {
    const { a, b, meet } = pair();
    saveReleases(a, 4, { folder: "/srv/store" });
    saveReleases(b, 4, { folder: "/opt/shop", day: 10 });
    for (const one of [a, b]) one.run("scan");
    a.run("dismiss", onlyDraft(a));
    if (other === "a skill") b.run("promote", onlyDraft(b));
    if (other === "an expired draft") {
      change(b, `drafts/${onlyDraft(b)}.md`, /^confidence: .*/m, "confidence: 10");
      expect(b.json("curate")).toMatchObject([{ action: "archive" }]);
    }
    meet();
    expect(b.list("ledger")).toEqual(["shop", "store"]);
    const also = (session) => session.run("git push", "To github.com:acme/shop.git\n   1a2b3c4..5d6e7f8  main -> main");
    saveReleases(b, 2, { folder: "/srv/store", day: 20, also });
    saveReleases(b, 2, { folder: "/opt/shop", day: 30, also });
    const shown = b.run("scan");
    expect([b.list("ledger"), b.list("skills"), b.list("drafts")]).toEqual([["shop"], [], []]);
    expect(/Archived .*you dismissed it/.test(shown)).toBe(other === "a skill");
  },
);

test("a rejected draft that was cleared out of the archive stays away when its project is renamed", () => {
  const { a } = pair();
  saveReleases(a, 4, { folder: "/srv/store" });
  a.run("scan");
  const name = onlyDraft(a);
  a.run("dismiss", name);
  rmSync(join(a.vault, `archive/${name}.md`));
  a.run("scan");
  const also = (session) => session.run("git push", "To github.com:acme/shop.git\n   1a2b3c4..5d6e7f8  main -> main");
  saveReleases(a, 1, { folder: "/srv/store", day: 20, also });
  a.run("scan");
  expect([a.list("ledger"), a.list("drafts")]).toEqual([["shop"], []]);
});

test("one project in folders of different names becomes one, and a rejection in it holds", () => {
  const { a, b, meet } = pair();
  const also = (session) => session.run("git push", "To github.com:acme/shop.git\n   1a2b3c4..5d6e7f8  main -> main");
  saveReleases(a, 4, { folder: "/srv/shop", also });
  saveReleases(b, 4, { folder: "/opt/work/store", day: 10, also });
  for (const one of [a, b]) one.run("scan");
  a.run("dismiss", onlyDraft(a));
  b.run("promote", onlyDraft(b));
  meet();
  expect(b.list("ledger")).toEqual(["shop"]);
  expect(entries(b)).toHaveLength(8);
  expect([b.list("skills"), b.list("drafts")]).toEqual([[], []]);
});

test("a new machine takes the remote's history as it is, links its skills, and names the stale one", () => {
  const { a, remote, sync } = pair();
  const b = desk();
  addDraft(a, "ship", { project: undefined, steps: ["absent-program --pack"], requires: "absent-program" });
  a.run("promote", "ship");
  sync(a);
  const tip = remote.tip();
  b.install();
  expect(b.run("sync", remote.url, "--yes")).toMatch(/Stale on this machine: ship: .*absent-program/);
  expect([b.git("rev-parse", "HEAD"), remote.tip()]).toEqual([tip, tip]);
  const link = join(b.home, ".claude/skills/ship");
  expect(b.read(join(link, "SKILL.md"))).toContain("absent-program");

  a.run("dismiss", "ship");
  sync(a);
  expect(b.json("sync").stale).toEqual([]);
  expect(b.list(join(link, ".."))).not.toContain("ship");
});
