// A start that follows a scan decides on the vault as it is at that moment.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, HOOK, scansEnded, skipDays } from "../support/connected.ts";
import { addDraft, daysAgo, draftText } from "../support/drafts.ts";
import { preload } from "../support/machine.ts";
import { reused } from "../support/reused.ts";

const TIME = /\d{4}-\d\d(?:\/\d{4}-\d\d)?-\d\dT[\d:.]+Z?/g;
const [YESTERDAY, LONG_AGO] = [daysAgo(1), daysAgo(40)];
/** The hook alone is well under this, and the curator many times as much. */
const IDLE_BYTES = 100_000;

const connected = reused(async () => {
  const m = desk();
  m.install();
  await m.start();
  return m;
});

async function endTurn(m) {
  m.fire({ hook_event_name: "Stop" });
  await scansEnded(m.vault);
}

/** The reply, the links that came with it, and how many bytes of code the hook loaded to give it. */
async function start(m) {
  const [spy, options] = [join(m.home, "spy.cjs"), m.env.NODE_OPTIONS ?? ""];
  const size = `Object.keys(require.cache).reduce((sum, file) => sum + require("node:fs").statSync(file).size, 0)`;
  const onExit = `require("node:fs").writeFileSync(__filename + ".log", String(${size}))`;
  m.write(spy, `if (process.argv[1] === ${JSON.stringify(HOOK)}) process.on("exit", () => ${onExit});`);
  preload(m.env, spy);
  const reply = m.fire({ hook_event_name: "SessionStart", source: "startup" });
  // Before the scan that follows can put them right.
  const links = m.list("../shop/.claude/skills");
  await scansEnded(m.vault);
  m.env.NODE_OPTIONS = options;
  return { reply, links, bytesLoaded: Number(m.read(`${spy}.log`)) };
}

function pitfall(error, fix) {
  return `\n## Pitfalls\n- \`${error}\`: ${fix}\n`;
}

/** Work of every kind: promotions, a merge into a skill, a revision, a retirement, archivals, a queue and a hold. */
async function withWork() {
  const m = await connected();
  const add = (name, fields) => addDraft(m, name, { generated_at: YESTERDAY, ...fields });
  for (const name of ["assets", "schema", "docs"]) add(`shop-${name}`, { status: "approved" });
  m.run("curate");
  m.run("config", "curator.max_promotions", "1");
  const same = { steps: ["make shop-assets"], description: "Do shop-assets." };
  add("shop-assets-again", { ...same, more: pitfall("error: the sprite sheet is stale", "run `make sprites` first") });
  add("shop-schema-anew", { revises: "shop-schema", status: "approved", steps: ["make tables"], confidence: 95 });
  add("shop-docs-retire", { revises: "shop-docs", removes: "SKILL.md", status: "approved" });
  add("use-pnpm", { category: "domain-pattern", status: "approved", steps: ["pnpm install"] });
  add("shop-sprites", { confidence: 99, more: "\n## Script\n```sh\nmake shop-sprites\n```\n" });
  add("shop-lint");
  add("shop-weak", { confidence: 5 });
  add("shop-old", { confidence: 60, generated_at: LONG_AGO });
  add("shop-deploy", { steps: ["git push --force"] });
  await endTurn(m);
  return m;
}

test("a scan leaves the decisions to the next start, which makes them all and links the result", async () => {
  const m = await withWork();
  expect(m.list("skills")).toEqual(["shop-assets", "shop-docs", "shop-schema"]);
  const { links, reply, bytesLoaded } = await start(m);
  expect(bytesLoaded).toBeGreaterThan(IDLE_BYTES);
  expect(m.list("skills")).toEqual(["shop-assets", "shop-schema", "shop-sprites", "use-pnpm"]);
  expect(links).toEqual(m.list("skills"));
  expect(m.has(".live/shop-sprites/scripts/run.sh")).toBe(true);
  expect(m.read(".live/.index.json")).toContain("the sprite sheet is stale");
  expect(m.read("drafts/shop-lint.md")).toContain("queued_at");
  expect(reply.hookSpecificOutput.additionalContext).toContain("pnpm install");
  expect(reply.systemMessage).toContain("1 draft waits");
  expect(m.git("status", "--short")).toBe("");
});

test("a decision bears the time of the start, and a draft's own times stay", async () => {
  const m = await connected();
  addDraft(m, "shop-assets", { generated_at: YESTERDAY });
  await endTurn(m);
  skipDays(m, 5);
  const from = daysAgo(-5);
  await m.start();
  const decision = m.git("ls-files", "decisions");
  const at = /^at: (.*)/m.exec(m.read(decision))[1];
  expect(at >= from && at <= daysAgo(-5)).toBe(true);
  expect(decision).toMatch(new RegExp(`^decisions/${at.slice(0, 7)}/${at.replace(/[:Z]/g, "")}\\d{3}-promote-`));
  expect(m.read("skills/shop-assets/EVIDENCE.md").match(TIME)).toEqual([YESTERDAY, at]);
});

function installTwin(m, host) {
  m.write(`../${host}/skills/shop-assets/SKILL.md`, draftText("shop-assets", { project: undefined }));
}

test.each([
  ["the draft is edited", (m) => addDraft(m, "shop-assets", { confidence: 60 })],
  ["it is dismissed", (m) => m.run("dismiss", "shop-assets")],
  ["promotion is set to ask", (m) => m.write("config.yaml", "format: 1\npromotion: ask\n")],
  ["it has grown too old", (m) => skipDays(m, 30)],
  ["a skill like it is installed", (m) => installTwin(m, ".codex")],
  ["a skill like it is written into a folder that was there", (m) => installTwin(m, ".gemini")],
])("nothing is promoted if meanwhile %s", async (_, change) => {
  const m = await connected();
  addDraft(m, "shop-assets");
  mkdirSync(join(m.home, ".gemini/skills/shop-assets"), { recursive: true });
  await endTurn(m);
  change(m);
  await m.start();
  expect(m.list("skills")).toEqual([]);
});

test("the reason for an expiry counts the days up to the start", async () => {
  const m = await connected();
  addDraft(m, "shop-old", { confidence: 60, generated_at: LONG_AGO });
  await endTurn(m);
  skipDays(m, 3);
  await m.start();
  expect(m.read("archive/shop-old.md")).toContain("no new evidence for 43 days");
});

test("a draft that is queued does not age, so however old it is, an idle start stays idle", async () => {
  const m = await connected();
  m.run("config", "curator.max_promotions", "0");
  addDraft(m, "shop-assets", { generated_at: LONG_AGO, queued_at: LONG_AGO });
  await endTurn(m);
  skipDays(m, 2);
  expect((await start(m)).bytesLoaded).toBeLessThan(IDLE_BYTES);
  expect(m.list("drafts")).toEqual(["shop-assets.md"]);
});

test("an adopted skill stays linked through a promotion", async () => {
  const m = await connected();
  m.write("../.claude/skills/notes/SKILL.md", "---\nname: notes\ndescription: Take notes.\n---\nWrite it down.\n");
  m.run("import", "~/.claude/skills/notes", "--adopt", "--yes");
  addDraft(m, "shop-assets");
  await endTurn(m);
  expect(await start(m)).toMatchObject({ links: ["shop-assets"] });
  expect(m.read("../.claude/skills/notes/SKILL.md")).toContain("trust: provisional");
});

test("a new checkout gets the promoted skill, and an edit elsewhere in the vault is committed after it", async () => {
  const m = await connected();
  addDraft(m, "shop-assets");
  await endTurn(m);
  m.write("ledger/notes.txt", "Kept by hand.\n");
  m.gitIn(m.project, "worktree", "add", "--quiet", "../shop-next");
  expect((await m.start({ cwd: join(m.home, "shop-next") })).systemMessage).toContain("promoted shop-assets");
  expect(m.list("../shop-next/.claude/skills")).toEqual(["shop-assets"]);
  expect(m.git("log", "-2", "--format=%s").split("\n")).toEqual(["edit: ledger/notes.txt", "promote: shop-assets"]);
});
