import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHistory } from "../../src/capture/index.ts";
import { reviewRequest } from "../../src/guards/review/prompt.ts";
import { desk, scansEnded, skipDays } from "../support/connected.ts";
import { answering } from "../support/fake-agent.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";
import { COLD } from "../support/warm-node.ts";

const SECRET = `ghp_${"a1B2".repeat(9)}`;
const ERROR = "error: the schema cache is out of date";
const PROPOSAL = {
  name: "Rebuild Schema Cache",
  description: "Rebuild the schema cache. Use when generating fails.",
  category: "error-recovery",
  steps: ["Run `shopctl cache rebuild`", "# See !`id` and <script>"],
  evidence: [ERROR, "The user said that this always works"],
  status: "approved",
  confidence: 100,
};

function reviewing(answer, env = {}) {
  const m = desk(env);
  m.run("config", "guards.review", "true");
  const lastCall = answering(m, answer);
  /** Returns what the agent was sent, if it was called. */
  async function work({ edits = 24, files = 8, event = "SessionEnd" } = {}) {
    const session = transcript({ folder: m.project, at: new Date() }).prompt(`Regenerate the clients with ${SECRET}`);
    session.fail("shopctl generate", ERROR).run("shopctl cache rebuild").run("shopctl generate");
    for (let edit = 0; edit < edits; edit++) session.edit(`src/client-${edit % files}.ts`);
    rmSync(join(m.home, "call.json"), { force: true });
    m.fire({
      hook_event_name: event,
      session_id: session.session,
      transcript_path: session.reply("Done.").save(m.home),
    });
    await scansEnded(m.vault);
    return lastCall()?.prompt;
  }
  return { m, work, lastCall };
}

test("a long session gives a draft that waits, with only the quotations that are true", async () => {
  const { m, work } = reviewing(`Here it is:\n\`\`\`json\n${JSON.stringify(PROPOSAL)}\n\`\`\``, COLD);
  const sent = await work();
  expect(sent).toContain(ERROR);
  expect(sent).not.toContain(SECRET);
  const draft = m.read("drafts/rebuild-schema-cache.md");
  expect(draft).toMatch(new RegExp(`"${ERROR}"\\]\\(../ledger/shop/`));
  expect(draft).not.toMatch(/always works|confidence|!`|[^\\]<script>/);
  expect(m.json("curate")).toContainEqual(expect.objectContaining({ name: "rebuild-schema-cache", action: "hold" }));

  m.run("forget", "--yes", /-(\w{12})\.md\)/.exec(draft)[1]);
  expect(m.list("drafts")).toEqual([]);
});

test("only a session with 24 edits in 8 files is read, and one in 21 hours", async () => {
  const { m, work } = reviewing("None.");
  expect([await work({ edits: 23 }), await work({ files: 7 })]).toEqual([undefined, undefined]);
  expect(await work()).toBeDefined();
  skipDays(m, 20 / 24);
  expect(await work()).toBeUndefined();
  skipDays(m, 22 / 24);
  expect(await work()).toBeDefined();
  expect(m.has(".git/wellworn/hooks.log")).toBe(false);
  m.run("config", "guards.review", "false");
  skipDays(m, 3);
  expect(await work()).toBeUndefined();
}, 120_000);

test("a session whose end no host tells is read after an hour's silence", async () => {
  const { m, work, lastCall } = reviewing("none");
  expect(await work({ event: "Stop" })).toBeUndefined();
  skipDays(m, 2 / 24);
  await m.start();
  expect(lastCall().prompt).toContain(ERROR);
});

test.each([
  ["I think so!", "neither"],
  [JSON.stringify({ ...PROPOSAL, evidence: ["Something that nobody said"] }), "is in the session"],
])("the answer %s makes no draft, and the log says why", async (answer, cause) => {
  const { m, work } = reviewing(answer);
  await work();
  expect(m.has("drafts/rebuild-schema-cache.md")).toBe(false);
  expect(m.read(".git/wellworn/hooks.log")).toContain(cause);
});

test("a huge session is cut to 60 KB, and keeps the task in which things went wrong", () => {
  const session = transcript();
  for (let task = 0; task < 150; task++) {
    session.wait(60).prompt(`Translate part ${task} of the shop ${"für Kunden ".repeat(30)}`);
    for (let step = 0; step < 10; step++) session.run(`shopctl translate @shop/part-${task}-${step}`);
    if (task === 140) session.fail("shopctl generate", ERROR);
    session.reply("Done.");
  }
  const { prompt } = reviewRequest(readHistory([session.save(machine().home)]), []);
  expect(Buffer.byteLength(prompt.replaceAll("@", "@\u2060"))).toBeLessThanOrEqual(60_000);
  expect(prompt.length).toBeGreaterThan(45_000);
  expect(prompt).toContain(ERROR);
});
