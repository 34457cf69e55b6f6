import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parseNote } from "../../vault-schema/note.ts";
import { hostOnlyKeys, loadTimeFeatures, specBreaches } from "../../vault-schema/skill-spec.ts";
import { addDraft } from "../support/drafts.ts";
import { CLI, machine } from "../support/machine.ts";
import { connect, skillText } from "../support/mcp-client.ts";
import { minedMachine } from "../support/mined.ts";

const SKILLS = resolve(import.meta.dirname, "../../skills");

test("the server lists its tools, and reading creates no vault", async () => {
  const box = machine();
  const { client, call } = await connect(box);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["search", "read", "list_drafts", "skill_manage", "offer"]);
  expect(await call("search", { query: "anything" })).toBe("Nothing matches.");
  expect(await call("list_drafts")).toContain(": 0");
  expect(box.has(box.vault)).toBe(false);
});

test("the server ends when its input does, and prints nothing for a line that is not JSON", () => {
  expect(machine().attempt(["mcp"], { input: "garbage\n", timeout: 30_000 })).toMatchObject({ status: 0, stdout: "" });
});

test("a server whose files an upgrade took away says so", async () => {
  const box = minedMachine();
  const installed = join(box.home, "installed");
  cpSync(dirname(CLI), installed, { recursive: true });
  const { call } = await connect(box, { cli: join(installed, basename(CLI)) });
  rmSync(installed, { recursive: true });
  await expect(call("search", { query: "prices" })).rejects.toThrow("upgraded or removed while it ran");
});

test("search finds a ledger entry and a cold skill, and read opens each by the path given", async () => {
  const box = minedMachine();
  box.write("skills/thaw/SKILL.md", skillText(["make defrost"], "name: thaw\nmetadata:\n  tier: cold\n"));
  const { call } = await connect(box);
  const entry = /^ledger\/.*\.md$/m.exec(await call("search", { query: "audit:prices", kind: "ledger" }))[0];
  expect(await call("read", { name: entry })).toContain("pnpm run audit:prices");
  const skill = /^skills\/.*/m.exec(await call("search", { query: "defrost" }))[0];
  expect(await call("read", { name: skill })).toMatch(/a cold skill[\s\S]*make defrost/);
  await expect(call("read", { name: "thw" })).rejects.toThrow("did you mean thaw");
});

test("an agent is shown nothing of a project that was excluded after its capture", async () => {
  const box = minedMachine();
  const { call } = await connect(box);
  const search = () => call("search", { query: "audit:prices", kind: "ledger" });
  const [entry, project] = /^ledger\/([^/]+)\/.*\.md$/m.exec(await search());
  box.run("config", "exclude.projects", project);
  expect(await search()).toBe("Nothing matches.");
  await expect(call("read", { name: entry })).rejects.toThrow("excluded");
  expect(box.has(entry)).toBe(true);
});

test("list_drafts gives this project's drafts with their questions", async () => {
  const box = minedMachine();
  addDraft(box, "ship", { more: "\n## Open questions\n- Which branch? Guess: main." });
  addDraft(box, "elsewhere", { project: "blog" });
  const listed = await (await connect(box, { cwd: box.folder })).call("list_drafts");
  expect(listed).toContain("Question: Which branch? Guess: main.");
  expect(listed).not.toContain("elsewhere");
});

async function offered(person) {
  const box = machine();
  const server = await connect(box, { person: person && ((params) => person(params, server)) });
  await server.manage("create", "docs", { content: skillText(["git push --force"]) });
  const said = await server.call("offer", { name: "docs" }).catch((error) => error.message);
  return { said, places: ["drafts", "skills", "archive"].filter((folder) => box.list(folder).length > 0) };
}

test("a yes in the host's dialog, which shows the risks, makes the skill", async () => {
  let shown;
  const { places } = await offered(({ message }) => {
    shown = message;
    return { action: "accept", content: { answer: "yes" } };
  });
  expect(shown).toMatch(/Risk: `git push --force`[\s\S]*## Procedure/);
  expect(places).toEqual(["skills"]);
});

test.each([
  [{ action: "accept", content: { answer: "no", note: "too risky" } }, "archive", "too risky"],
  [{ action: "accept", content: { answer: "revise", note: "drop the force" } }, "drafts", "drop the force"],
  [{ action: "accept", content: {} }, "drafts", "still waits"],
  [{ action: "decline" }, "drafts", "still waits"],
  [undefined, "drafts", "promote docs"],
])("the answer %j leaves the draft in %s", async (answer, place, words) => {
  const { said, places } = await offered(answer && (() => answer));
  expect(said).toContain(words);
  expect(places).toEqual([place]);
});

test("a yes does not cover what the agent added while the person was reading", async () => {
  const { said, places } = await offered(async (_, { manage }) => {
    await manage("write_file", "docs", { file_path: "late.sh", file_content: "make late" });
    return { action: "accept", content: { answer: "yes" } };
  });
  expect(said).toContain("changed while");
  expect(places).toEqual(["drafts"]);
});

test.each(readdirSync(SKILLS))("the bundled skill %s is valid, and does nothing while it loads", (name) => {
  const note = parseNote(name, readFileSync(resolve(SKILLS, name, "SKILL.md"), "utf8"));
  expect([...specBreaches(note, name), ...hostOnlyKeys(note), ...loadTimeFeatures(note.source)]).toEqual([]);
});
