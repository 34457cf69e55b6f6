import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { inspectCheckout } from "../../src/agents/surroundings/checkout.ts";
import { hasServer } from "../../src/agents/surroundings/mcp-servers.ts";
import { hasProgram } from "../../src/agents/surroundings/programs.ts";
import { freshnessOf } from "../../src/lifecycle/check/staleness.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { machine } from "../support/machine.ts";
import { shop, writeFiles } from "./shop.ts";

vi.setConfig({ testTimeout: 60_000 });

const PROJECT = {
  "package.json": { scripts: { test: "x" }, devDependencies: { typescript: "5", "@playwright/test": "1" } },
  "apps/web/package.json": { scripts: { preview: "x" } },
  "apps/web/src/routes.ts": "",
  Makefile: ".PHONY: old\nassets bundle: dep\n\ttrue\n%.o: %.c\n\ttrue\n",
  justfile: "lint target='all':\n  true\n",
  "mise.toml": '[tasks."test:ci"]\nrun = "x"\n',
  "mise-tasks/lint/go": "",
  "scripts/release.sh": "",
  ".gitignore": "generated/\n*.local.json\n",
  ".mcp.json": { mcpServers: { "issue-tracker": {} } },
};

function reasonsFor(step) {
  const root = mkdtempSync(join(tmpdir(), "project-"));
  writeFiles(root, PROJECT);
  const text = `---\nname: x\ndescription: X.\nmetadata:\n  project: shop\n---\n## Procedure\n1. ${step}\n`;
  return freshnessOf(parseSkill("skills/x", { skill: text }), {
    checkouts: [inspectCheckout(root)],
    // Only made-up programs are looked for, so that the result is the same on every machine.
    hasProgram: (name) => !/frob|playwright/.test(name) || hasProgram(name, [root]),
    hasServer: (name) => hasServer(name, [root]),
    hasFile: () => false,
  }).reasons;
}

test.each([
  ["Run `npm run verify`", "the package script `verify` is gone"],
  ["Run `pnpm verify`", "the package script `verify` is gone"],
  ["Build, in `apps/web/`: `npm run test`", "the package script `test` is gone from `apps/web/`"],
  ["Run `cd apps/old && git status`", "the folder `apps/old` is gone"],
  ["Run `./scripts/deploy.sh <env>`", "the script `scripts/deploy.sh` is gone"],
  ["Run `uv run python tools/seed.py`", "the script `tools/seed.py` is gone"],
  ["Run `make old`", "the make task `old` is gone"],
  ["Run `just fmt`", "the just task `fmt` is gone"],
  ["Run `mise run lint:js`", "the mise task `lint:js` is gone"],
  ["Run `docker compose -f deploy/compose.yml up`", "the path `deploy/compose.yml` is gone"],
  ["Update `docs/CHANGELOG.md`.", "the path `docs/CHANGELOG.md` is gone"],
  ["Run `frobnicate --all`", "the program `frobnicate` is not installed"],
  ["Call the MCP tool `wiki/create_page`.", "the MCP server `wiki` is set up in no agent"],
  ["Follow [the guide](references/guide.md).", "its file `references/guide.md` is gone"],
])("a skill is stale that says: %s", (step, reason) => {
  expect(reasonsFor(step)).toEqual([reason]);
});

test.each([
  "Run `npm test && ./scripts/release.sh && make bundle && just lint`",
  "Run `mise run test:ci && mise run lint:go`",
  "Run `pnpm --filter web preview`",
  "Run `cd apps/web`\n2. Run `npm run preview`",
  "Run `pnpm tsc --noEmit && playwright test`",
  "Run `bun test && bun build && npm start && yarn why x && npm run docs --if-present`",
  "Run `make -C docs html`",
  "Run `./target/debug/tool && node dist/cli.js && node generated/api.js --config app.local.json`",
  "Run `git push origin feature/x.ts && npm install chart.js`",
  "Run `node scripts/<name>.js && pytest path/to/test_x.py`",
  "Run `tsc --outFile bundle/app.js && node bundle/app.js`",
  "Create `notes/plan.md`.\n2. Run `prettier notes/plan.md`",
  "Update `routes.ts`, as `Next.js` wants.",
  "Run `docker exec app python manage.py migrate`",
  "Run `cargo install frobnicate && frobnicate --all`",
  "If it is there, run `frobnicate --all`",
  "Never run `npm run verify`.",
  "Call the MCP tool `issue_tracker/create_issue`.",
  "Call the MCP tool `claude_ai_Notes/search`.",
])("a skill is not stale that says: %s", (step) => {
  expect(reasonsFor(step)).toEqual([]);
});

function withProject() {
  const pc = shop();
  pc.files({ "scripts/pack.sh": `#!/bin/sh\ntouch ${pc.home}/ran\n`, "README.md": "" });
  chmodSync(join(pc.folder, "scripts/pack.sh"), 0o755);
  pc.work(1, (session) => session.prompt("tidy the cart").edit("src/cart.ts"));
  pc.run("scan");
  // The script writes outside the project, for which the curator may hold it.
  pc.addSkill("pack", { steps: ["./scripts/pack.sh"], status: "approved" });
  return pc;
}

test("check runs nothing, exits 2 for a stale skill, and calls a project that is not here unknown", () => {
  const pc = withProject();
  expect(pc.run("check")).toBe("Checked 1 skill: 1 ok.\n");
  expect(existsSync(join(pc.home, "ran"))).toBe(false);
  rmSync(join(pc.folder, "scripts"), { recursive: true });
  expect(pc.attempt(["check", "pack"])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("scripts/pack.sh"),
  });
  rmSync(pc.folder, { recursive: true });
  expect(pc.json("check").skills).toMatchObject([{ status: "unknown", notes: ["shop is not on this machine"] }]);
});

test("a skill whose file or link is gone is reported", () => {
  const pc = machine();
  pc.run("curate");
  pc.write("skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidy up.\n---\nTidy.\n");
  pc.run("install", "--yes", "--host", "cursor");
  const found = () => JSON.parse(pc.attempt(["check", "--json"]).stdout).skills;
  expect(found()).toMatchObject([{ status: "ok" }]);
  rmSync(join(pc.home, ".agents/skills/tidy"));
  expect(found()).toMatchObject([{ status: "gone", problems: [{ reason: expect.stringContaining("link") }] }]);
  rmSync(join(pc.vault, "skills/tidy"), { recursive: true });
  expect(found()).toMatchObject([{ status: "gone", problems: [{ reason: "skills/tidy/SKILL.md is gone" }] }]);
});

test("skills at any path are linted, and those that share a trigger are listed", () => {
  const pc = machine();
  const skill = (name, description, more = "") =>
    `---\nname: ${name}\ndescription: ${description}\n${more}---\nText.\n`;
  writeFiles(join(pc.home, "team"), {
    "ship/SKILL.md": skill("ship", 'Open a pull request. Use when asked to "ship it".', "model: fast\n"),
    "more/release/SKILL.md": skill("release", 'Publish. Use when the user says "Ship it!" or "release".'),
    "bad/SKILL.md": skill("Bad_Name", "Translate. Use when text is in another language."),
    "broken/SKILL.md": "No front matter.\n",
  });
  const { status, stdout } = pc.attempt(["check", "team", "--json"]);
  const { skills, competing } = JSON.parse(stdout);
  expect(status).toBe(2);
  expect(Object.fromEntries(skills.map((one) => [one.name, one.status]))).toEqual({
    bad: "invalid",
    broken: "invalid",
    release: "ok",
    ship: "ok",
  });
  expect(competing).toMatchObject([{ skills: [{ name: "release" }, { name: "ship" }] }]);
  expect(pc.run("check", "team/ship/SKILL.md")).toContain("`model`");
  expect(pc.attempt(["check", "team/none"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not exist"),
  });
  expect(existsSync(pc.vault)).toBe(false);
});

test("the skills that come with the package pass the check", () => {
  expect(machine().json("check", join(import.meta.dirname, "../../skills"))).toMatchObject({
    passed: true,
    competing: [],
  });
});
