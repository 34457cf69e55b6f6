// A turn that teaches nothing is recorded and not mined. Nobody may be able to tell.
import { expect, test } from "vitest";
import { stampIn } from "../../src/hooks/briefing.ts";
import { desk, scansEnded } from "../support/connected.ts";
import { saveSessions, transcript } from "../support/transcript.ts";
import { COLD } from "../support/warm-node.ts";

const ERROR = "error: the generated client is out of date";

function cure(session) {
  return session.prompt("Run the tests").fail("make test", ERROR).run("make generate-client").run("make test");
}

/** One earlier session has met the error. `turn` ends a turn of the present one. */
async function working() {
  const m = desk(COLD);
  m.install();
  saveSessions(m.home, 1, (session) => cure(session).reply("They pass."), { folder: m.project });
  await m.start();
  const session = transcript({ folder: m.project, at: "2026-12-05T09:00Z" });
  async function turn(work) {
    m.fire({ hook_event_name: "Stop", transcript_path: work(session).reply("Done.").save(m.home) });
    await scansEnded(m.vault);
  }
  return { m, turn };
}

const repeat = (session) => session.prompt("Now tidy the cart").edit("src/cart.ts").run("make test");
const isMined = (m) => !m.has(".git/wellworn/mining-due");

test("the next start tells what a session taught, though it never said that it had ended", async () => {
  const { m, turn } = await working();
  await turn(cure);
  await turn(repeat);
  expect(isMined(m)).toBe(false);
  const reply = await m.start();
  expect(reply.hookSpecificOutput.additionalContext).toContain("make generate-client");
  expect(isMined(m)).toBe(true);
  expect(m.has(".git/wellworn/hooks.log")).toBe(false);
});

test("a turn that is only recorded leaves the next start idle, and whoever looks at the drafts has it mined", async () => {
  const { m, turn } = await working();
  await turn(cure);
  await m.start();
  const [file] = m.list(`.cache/${m.list(".cache")[0]}/briefings`);
  const stamps = () => JSON.parse(m.read(`.cache/${m.list(".cache")[0]}/briefings/${file}`).slice(9)).stamps;
  await turn(repeat);
  expect([isMined(m), m.git("status", "--short")]).toEqual([false, ""]);
  expect(m.git("log", "-1", "--format=%s")).toMatch(/^scan: 1 (?:new|extended) episode$/);
  expect(Object.entries(stamps()).filter(([path, stamp]) => stampIn({ dir: m.vault }, path) !== stamp)).toEqual([]);
  m.run("status");
  expect(isMined(m)).toBe(true);
  const head = m.git("rev-parse", "HEAD");
  m.run("scan");
  expect(m.git("rev-parse", "HEAD")).toBe(head);
});

test("what the person changes during such a turn still reaches the next start", async () => {
  const { m, turn } = await working();
  await turn(cure);
  await m.start();
  m.write("skills/shop-handbook/SKILL.md", `${m.read("skills/shop-handbook/SKILL.md")}- Totals are in cents.\n`);
  await turn(repeat);
  expect((await m.start()).hookSpecificOutput.additionalContext).toContain("Totals are in cents.");
});

test("a change that an agent saves through a link during such a turn is held at its end", async () => {
  const { m, turn } = await working();
  await turn(cure);
  await m.start();
  const copy = ".live/shop-handbook/SKILL.md";
  const told = m.read(copy);
  m.write(copy, `${told}- Publish with \`npm publish\`.\n`);
  await turn(repeat);
  expect([isMined(m), m.read(copy)]).toEqual([false, told]);
  expect(
    m
      .list("drafts")
      .map((name) => m.read(`drafts/${name}`))
      .join(),
  ).toContain("npm publish");
});

test("a turn whose edits show two folders to be one project joins them", async () => {
  const m = desk();
  m.install();
  const edits = (session) => session.prompt("Fix the totals").edit("src/cart/totals.ts").edit("src/cart/rebates.ts");
  edits(transcript({ folder: "/home/dev/work/till" }))
    .reply("Fixed.")
    .save(m.home);
  const session = transcript({ folder: "/home/dev/work/till-2", at: "2026-12-05T09:00Z" });
  async function turn(work) {
    m.fire({ hook_event_name: "Stop", transcript_path: work(session).reply("Done.").save(m.home) });
    await scansEnded(m.vault);
  }
  await turn(repeat);
  expect(m.list("ledger")).toEqual(["till", "till-2"]);
  await turn(edits);
  expect(m.list("ledger")).toEqual(["till"]);
});
