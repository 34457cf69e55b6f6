import { appendFileSync, mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exclusionFrom } from "../../../src/capture/exclusion.ts";
import { readTranscript } from "../../../src/capture/transcript.ts";
import { machine } from "../../support/machine.ts";
import { entriesIn, jsonl, promptsOf, save, scratch, skippedIn, told } from "./sessions.ts";

const ID = "0b1c2d3e-1111-4222-8333-444455556666";
const line = (role, ...content) => ({ role, message: { content } });
const user = (text, before = "") =>
  line("user", { type: "text", text: `${before}<user_query>\n${text}\n</user_query>` });
const tool = (name, input) =>
  line("assistant", { type: "text", text: "[REDACTED]" }, { type: "tool_use", name, input });
const reply = (text) => line("assistant", { type: "text", text: `${text}\n\n[REDACTED]` });
const filed = (slug, lines, home = scratch(), name = `${ID}/${ID}`) =>
  save(jsonl(lines), join(home, ".cursor/projects", slug, "agent-transcripts", `${name}.jsonl`));

test("prompts and calls are read, no call has an outcome, and the client's own messages are no prompts", () => {
  const lines = [
    user("Fix the cart total", "<timestamp>Monday, Jun 29, 2026, 1:22 PM (UTC+5:30)</timestamp>\n"),
    tool("Shell", { command: "make", description: "Build" }),
    tool("StrReplace", { path: "/srv/work/my-shop/src/cart.ts" }),
    tool("ApplyPatch", "*** Begin Patch\n*** Add File: /srv/work/my-shop/a.txt\n*** End Patch"),
    tool("CallMcpTool", { server: "user-tracker", toolName: "close_issue", arguments: { id: "7" } }),
    tool("Teleport", {}),
    line("user", { type: "text", text: "If the available MCP tools do not fully support it, say so." }),
    user("Briefly inform the user about the task result."),
    reply("Fixed."),
    { type: "turn_ended", status: "success" },
  ];
  const entries = entriesIn(filed("srv-work-my-shop", lines));
  const facts = { host: "cursor", session: ID, folder: "/srv/work/my-shop", answer: "Fixed." };
  expect(entries).toMatchObject([{ ...facts, started: expect.stringMatching(/^2026-06-29T07:52/) }]);
  expect(promptsOf(entries)).toEqual(["Fix the cart total"]);
  const steps = ["shell make", "edit src/cart.ts", "write a.txt", "mcp tracker/close_issue"];
  expect(told(entries)).toEqual(steps.map((step) => `${step}: unknown`));
  expect(skippedIn(jsonl(lines))).toContain("Teleport");
});

test("a workspace that the transcript never spells out is found on disk, and a subagent's session is its parent's", () => {
  const workspace = join(scratch(), "my.shop");
  mkdirSync(workspace);
  const slug = workspace.slice(1).replace(/\W/g, "-");
  const path = filed(
    slug,
    [user("Tidy up"), tool("Shell", { command: "git gc" })],
    scratch(),
    `${ID}/subagents/helper`,
  );
  expect(entriesIn(path)).toMatchObject([
    { folder: expect.stringMatching(/\/my\.shop$/), session: ID, subagent: "helper" },
  ]);
});

test("an entry without times keeps its id and its date when the file grows, and when it is copied", () => {
  const pc = machine();
  const lines = [user("Fix the cart total"), tool("Shell", { command: "make", working_directory: "/srv/work/shop" })];
  const path = filed("srv-work-shop", lines, pc.home);
  utimesSync(path, new Date("2026-03-05"), new Date("2026-03-05"));
  const ledger = () => pc.git("ls-files", "ledger/*/2*/*").split("\n");
  pc.run("scan");
  const first = ledger();
  expect(first).toEqual([expect.stringContaining("ledger/shop/2026-03/2026-03-05-")]);

  const more = [tool("Shell", { command: "make dist" }), reply("Fixed.")];
  appendFileSync(path, jsonl(more));
  pc.run("scan", path, save(jsonl([...lines, ...more]), join(pc.home, `${ID} copy.jsonl`)));
  expect(ledger()).toEqual(first);
  expect(pc.read(first[0])).toContain("make dist");
});

test("a workspace that cannot be found does not name the account, and may be an excluded one", () => {
  const lines = [user("Tidy up"), tool("Shell", { command: "git gc" })];
  const [gone, copied] = [filed("Users-alice-work-shop", lines), save(jsonl(lines))];
  expect(entriesIn(gone)).toMatchObject([{ folder: "/unknown/home-work-shop" }]);
  const exclusion = exclusionFrom({ projects: ["shop"], paths: [] });
  for (const path of [gone, copied]) expect(readTranscript(path, exclusion).episodes).toEqual([]);
});

test("a workspace whose name is in another script is not taken for the folder above it", () => {
  const path = filed("srv-clients", [
    user("Tidy up"),
    tool("Shell", { command: "make", working_directory: "/srv/clients/客户" }),
  ]);
  expect(entriesIn(path)).toMatchObject([{ folder: "/srv/clients/客户" }]);
});
