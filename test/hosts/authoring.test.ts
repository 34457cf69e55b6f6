import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDraft, curated } from "../support/drafts.ts";
import { CLI } from "../support/machine.ts";
import { skillText } from "../support/mcp-client.ts";
import { CLIENTS } from "./harness/clients.ts";
import { call, say } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

const HOSTS = Object.keys(CLIENTS);
const MARK = "zebra-crossing";

/** Files in the home, outside the vault, that hold the word. */
function filesWith(station, word) {
  return readdirSync(station.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.startsWith(station.vault))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(word));
}

test("Claude Code searches, writes a draft and offers it through the MCP server, and cannot approve it", async () => {
  const station = await workstation();
  addDraft(station, "ship", { steps: [`make ${MARK}`], confidence: 60 });
  await station.exec("claude", ["mcp", "add", "--scope", "user", "wellworn", "--", "node", CLI, "mcp"]);
  const content = skillText(["make docs"], "status: approved\nconfidence: 99\n");
  const steps = [
    call("mcp__wellworn__search", { query: "zebra" }),
    call("mcp__wellworn__skill_manage", { action: "create", name: "publish-docs", content }),
    call("mcp__wellworn__offer", { name: "publish-docs" }),
  ];
  const { requests } = await station.ask("claude-code", "make this a skill", steps, {
    args: ["--allowedTools", "mcp__wellworn"],
  });
  expect(requests[1].text).toContain("drafts/ship.md");
  expect(requests[2].text).toContain("Saved as the draft publish-docs");
  expect(requests[3].text).toContain("publish-docs still waits");
  expect(curated(station)["publish-docs"]).toBe("hold");
});

test.each(HOSTS)("polish runs through %s with no tools, hooks, attached files or transcript", async (host) => {
  const station = await workstation();
  const file = join(station.home, "private.txt");
  station.write(file, "do-not-send");
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${station.home}/hooked` }] }] };
  for (const path of [".claude/settings.json", ".gemini/settings.json"].map((path) => join(station.home, path))) {
    station.write(path, JSON.stringify({ ...(station.has(path) && JSON.parse(station.read(path))), hooks }));
  }
  addDraft(station, "ship", { steps: [`make ${MARK}`], more: `\nSee @${file} too.` });
  station.model.respond(() => say(`<skill>\n${skillText([`make ${MARK}`])}</skill>`));

  const { status, stderr, requests } = await station.wellworn(["polish", "ship", "--yes", "--agent", host]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(station.read("drafts/ship.md")).toContain("Publish the docs.");
  const sent = requests.filter(({ text }) => text.includes(MARK));
  expect(sent.map((request) => request.host)).toContain(host);
  // Codex always offers its means of addressing the person, which act on nothing.
  const offered = sent
    .flatMap(({ tools }) => tools)
    .filter((tool) => tool && !/^(message_user|request_user_input)$/.test(tool));
  expect(offered).toEqual([]);
  expect(sent.filter(({ text }) => text.includes("do-not-send"))).toEqual([]);
  expect(station.has(join(station.home, "hooked"))).toBe(false);
  expect(filesWith(station, MARK)).toEqual([]);
  expect(station.json("scan").added).toBe(0);
});

test("a logged-out Claude Code is named as such, and the draft stays as it was", async () => {
  const station = await workstation();
  addDraft(station, "ship");
  const text = station.read("drafts/ship.md");
  delete station.env.ANTHROPIC_API_KEY;
  const { status, stderr } = await station.wellworn(["polish", "ship", "--yes"]);
  expect(status).toBe(1);
  expect(stderr).toContain("claude auth login");
  expect(station.read("drafts/ship.md")).toBe(text);
});

test("sift parks what Claude Code calls a one-off job", async () => {
  const station = await workstation();
  addDraft(station, "move-to-esm");
  station.model.respond(() => say('[{"draft": 1, "verdict": "one-off", "reason": "A migration."}]'));
  await station.wellworn(["sift", "--yes"]);
  expect(station.list("archive")).toEqual(["move-to-esm.md"]);
});
