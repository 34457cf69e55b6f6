import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { addDraft, draftText } from "../support/drafts.ts";
import { reused } from "../support/reused.ts";
import { decided, shop } from "./shop.ts";

vi.setConfig({ testTimeout: 60_000 });

const STEPS = ["make assets", "make bundle"];
const follow = (session) => session.prompt("pack it").skill("pack").run("make assets").run("make bundle");
const misfire = (session) =>
  session.prompt("pack it").skill("pack").fail("make assets", "make: *** No rule to make target 'assets'.");
const elsewhere = (session, day) => session.prompt(`explain part ${day} of the cart`).edit(`src/part${day}.ts`);

function shopWithSkill() {
  const pc = shop();
  pc.addSkill("pack", { steps: STEPS });
  return pc;
}

const withSkill = reused(shopWithSkill);

const withShortTimers = reused(() => {
  const pc = shopWithSkill();
  pc.run("config", "skills.cold_days", "2");
  return pc;
});

test("one misfire is forgiven, a second takes trust back, and three good sessions earn it again", () => {
  const pc = withSkill();
  pc.work(3, follow);
  expect(pc.tend()).toContain("trust pack");
  pc.work(1, misfire);
  expect(pc.tend()).toEqual([]);
  pc.work(1, misfire);
  expect(pc.tend()).toEqual(["distrust pack"]);
  expect(pc.report("pack").needsReview).toContain("No rule to make target");
  pc.work(3, follow);
  expect(pc.tend()).toEqual(["trust pack"]);
  expect(pc.tend()).toEqual([]);
});

test("trust that a person reverted must be earned anew", () => {
  const pc = withSkill();
  pc.work(3, follow);
  pc.tend();
  pc.run("undo", "--yes");
  expect(pc.tend()).toEqual([]);
  expect(pc.report("pack").trust).toBe("provisional");
});

test("uses follow a skill through a rename, and come out the same without the cache", () => {
  const pc = withSkill();
  pc.work(2, follow);
  pc.tend();
  pc.run("rename", "pack", "pack-assets");
  const report = pc.report("pack-assets");
  expect(report.verdicts.worked).toBe(2);
  rmSync(join(pc.vault, ".cache"), { recursive: true });
  expect(pc.report("pack-assets")).toEqual(report);
});

test("a rejected update is not proposed again, even after the skill is edited", () => {
  const pc = withSkill();
  const withStep = (session) =>
    session.prompt("pack it").skill("pack").run("make assets").run("make sign").run("make bundle");
  pc.work(3, withStep);
  expect(pc.tend()).toEqual(["trust pack", "propose pack-update"]);
  expect(pc.read("drafts/pack-update.md")).toMatch(/1\. Run `make assets`\n2\. .*`make sign`\n3\. Run `make bundle`/);
  pc.run("dismiss", "pack-update");
  pc.write("skills/pack/SKILL.md", `${pc.read("skills/pack/SKILL.md")}\nMind the cache.\n`);
  pc.work(3, withStep);
  expect(pc.tend()).toEqual([]);
  expect(pc.json("report").agreement).toEqual({ decisions: 2, overruled: 1 });
});

test("approving an update loses nothing that was written into the skill meanwhile", () => {
  const pc = withSkill();
  pc.work(3, (session) => follow(session).run("make sign"));
  pc.tend();
  pc.write("skills/pack/SKILL.md", `${pc.read("skills/pack/SKILL.md")}\nMind the cache.\n`);
  pc.tend();
  pc.run("promote", "pack-update");
  expect(pc.read("skills/pack/SKILL.md")).toMatch(/make sign[\s\S]*Mind the cache/);
});

test("an update keeps the sections that a person wrote, whatever they are called, and its evidence stays behind", () => {
  const pc = withSkill();
  const own = "## Effects\n\nFills the disk.\n\n## Script\n\n```sh\n./by-hand\n```\n\n## Evidence\n\nSee the wiki.\n";
  pc.write("skills/pack/SKILL.md", `${pc.read("skills/pack/SKILL.md")}\n${own}`);
  pc.tend();
  pc.work(3, (session) => follow(session).run("make sign"));
  pc.tend();
  pc.write("skills/pack/SKILL.md", `${pc.read("skills/pack/SKILL.md")}\nMind the cache.\n`);
  pc.tend();
  pc.run("promote", "pack-update");
  expect(pc.read("skills/pack/SKILL.md")).toContain("make sign");
  expect(pc.read("skills/pack/SKILL.md")).toContain(`${own}\nMind the cache.\n`);
  expect(pc.read("skills/pack/SKILL.md")).not.toContain("ledger/");
});

test("pinned and person-approved skills never go cold", () => {
  const pc = withShortTimers();
  pc.addSkill("pinned", {});
  pc.run("pin", "pinned");
  addDraft(pc, "approved", { status: "approved" });
  pc.run("curate");
  pc.work(3, elsewhere);
  expect(pc.tend()).toEqual(["cold pack"]);
});

test("work on another project does not age a skill", () => {
  const pc = withShortTimers();
  pc.work(3, elsewhere, { folder: join(pc.home, "blog") });
  expect(pc.tend()).toEqual([]);
});

test("skills go cold at most once a week, and one whose cooling was reverted stays hot", () => {
  const pc = withShortTimers();
  pc.work(2, elsewhere);
  expect(pc.tend()).toEqual(["cold pack"]);
  pc.addSkill("later", {});
  pc.work(2, elsewhere);
  expect(pc.tend()).toEqual([]);
  pc.wait(7);
  expect(pc.tend()).toEqual(["cold later"]);
  pc.git("revert", "--no-edit", "HEAD");
  pc.work(3, elsewhere);
  expect(pc.tend()).toEqual([]);
});

test("tier moves a skill to any tier and back, and what a person made cold stays cold", () => {
  const pc = withSkill();
  expect(pc.run("tier", "pack", "cold")).toContain("Made cold pack");
  pc.work(1, follow);
  expect(pc.tend()).toEqual([]);
  pc.run("tier", "pack", "archived");
  expect(pc.has("archive/pack/WHY-ARCHIVED.md")).toBe(true);
  pc.run("tier", "pack", "hot");
  expect(pc.list("skills/pack")).toEqual(["EVIDENCE.md", "SKILL.md"]);
  expect(pc.has(".live/pack")).toBe(true);
  expect(pc.attempt(["tier", "pack", "warm"]).status).toBe(2);
  expect(pc.attempt(["tier", "pakc", "cold"]).stderr).toContain("did you mean pack");
});

const withTwins = reused(() => {
  const pc = shopWithSkill();
  const text = draftText("wrap", { steps: STEPS, more: "\n## Pitfalls\n- Clear the cache first.\n" });
  const metadata = "metadata:\n  category: repeated-workflow\n  project: shop";
  pc.write("skills/wrap/SKILL.md", text.replace(/category:[\s\S]*?(?=\n---)/, metadata));
  expect(decided(pc.json("curate"))).toEqual(["propose pack-merged"]);
  return pc;
});

test("approving the merge of two live skills joins their text and archives one, in one commit", () => {
  const pc = withTwins();
  pc.run("promote", "pack-merged");
  expect(pc.read("skills/pack/SKILL.md")).toContain("Clear the cache first.");
  expect(pc.read("archive/wrap/WHY-ARCHIVED.md")).toContain("merged into pack");
  pc.git("revert", "--no-edit", "HEAD");
  expect(pc.list("skills")).toEqual(["pack", "wrap"]);
});

test("a mined skill to which a person added files is not merged away from them", () => {
  const pc = shop();
  pc.addSkill("pack", { steps: STEPS, origin: "mined", confidence: 95 });
  pc.addSkill("wrap", { steps: ["make wrap"], origin: "mined" });
  pc.write("skills/wrap/reference.md", "The sizes of the boxes.\n");
  pc.write(
    "skills/wrap/SKILL.md",
    pc.read("skills/wrap/SKILL.md").replace("`make wrap`", "`make assets`\n2. Run `make bundle`"),
  );
  expect(decided(pc.json("curate"))).toEqual(["propose wrap-merged"]);
});

test("a proposal is withdrawn when a skill that it is about is gone", () => {
  const pc = withTwins();
  pc.run("tier", "wrap", "archived");
  expect(pc.json("curate")).toMatchObject([{ action: "archive", name: "pack-merged" }]);
  expect(pc.list("drafts")).toEqual([]);
});

test("a merge that was turned down by deleting its draft is not proposed again", () => {
  const pc = withTwins();
  rmSync(join(pc.vault, "drafts/pack-merged.md"));
  expect(decided(pc.json("curate"))).toEqual([]);
  rmSync(join(pc.vault, "archive/pack-merged.md"));
  expect(decided(pc.json("curate"))).toEqual([]);
});

test("expiry takes old entries that support nothing, and only when it is set", () => {
  const pc = withSkill();
  pc.work(2, elsewhere);
  pc.work(1, follow);
  pc.wait(100);
  expect(pc.tend()).toEqual([]);
  pc.run("config", "ledger.expire_days", "60");
  expect(pc.tend()).toEqual(["expire ledger"]);
  expect(pc.list("ledger/shop/2025-01")).toEqual([expect.stringContaining("pack-it")]);
  expect(pc.tend()).toEqual([]);
});

test("the report counts known failures, and its digest has the week's promotions, uses and ageing drafts", () => {
  const pc = shop();
  addDraft(pc, "thin", { confidence: 60, generated_at: "2024-12-28T09:00:00Z" });
  pc.addSkill("pack", {
    steps: STEPS,
    more: "\n## Pitfalls\n- `sprite sheet is missing`: run `make sprites`, then repeat the step.\n",
  });
  const fails = (session) => session.prompt("pack it").fail("make assets", "error: sprite sheet is missing");
  pc.work(1, (session) => fails(session).run("make sprites").run("make assets"), { session: "told" });
  const input = { hook_event_name: "PostToolUseFailure", tool_name: "Bash", session_id: "told", cwd: pc.folder };
  pc.files({ Makefile: "assets:\nbundle:\nsprites:\n" });
  pc.attempt(["hook"], { input: JSON.stringify({ ...input, error: "error: sprite sheet is missing" }) });
  pc.work(1, fails);
  pc.work(1, follow);
  pc.run("scan");
  expect(pc.json("report")).toMatchObject({
    recordBegins: "2025-01-07",
    failures: { known: 2, answered: 1 },
    digest: {
      promotions: [{ name: "pack" }],
      uses: [{ name: "pack", count: 1 }],
      ageing: [{ name: "thin", daysLeft: 2 }],
    },
  });
  expect(pc.run("report", "pack")).toMatch(/worked +`make assets`, `make bundle` ran and passed/);
});
