import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { curated } from "../support/drafts.ts";
import { BLOCKED, BRIEF, built, CLEAN, FAIL, MUST_LOAD, MUST_NOT_LOAD } from "../support/forge-roles.ts";
import { smithy } from "./smithy.ts";

test("the most calls are shown first, and nothing is sent or written without a yes", () => {
  const shop = smithy();
  expect(shop.run("forge", "ship", "--dry-run")).toContain("at most 33 calls of claude-code");
  expect(shop.json("forge", "ship", "--dry-run", "--rounds", "10")).toMatchObject({ mostCalls: 43, maxUsd: 10 });
  expect(shop.attempt(["forge", "ship", ...BRIEF]).status).toBe(2);
  expect(shop.forge("--rounds", "11").code).toBe(2);
  expect([shop.calls(), shop.list("forge")]).toEqual([[], []]);
});

test("the longest forge makes exactly the calls that were announced", () => {
  const shop = smithy();
  const isThird = 'earlier.filter((one) => one.prompt.startsWith("You rewrite")).length === 2';
  shop.script({ redTeamer: [BLOCKED, CLEAN], loads: `mustLoad && ${isThird}` });
  const { mostCalls } = shop.json("forge", "ship", "--dry-run", "--rounds", "2");
  expect(shop.forge("--rounds", "2")).toMatchObject({ status: "passed", calls: mostCalls });
  expect(new Set(shop.calls().map(({ cwd }) => cwd)).size).toBe(mostCalls);
});

test("a pass waits for the person, also if the draft was ready, and undo keeps the record", () => {
  const shop = smithy({ confidence: 95 });
  const before = shop.read("drafts/ship.md");
  shop.run("config", "forge.model", "small");
  expect(shop.forge("--kind", "review")).toMatchObject({ code: 0, status: "passed", waiting: "ship", costUsd: 0.11 });
  expect(shop.calls().every(({ args }) => args.includes("--model=small"))).toBe(true);
  expect(shop.record()).toMatch(
    /trigger_kind: review[\s\S]*get the walrus pages live[\s\S]*1\. the narwhal page exists/,
  );
  expect(shop.read("drafts/ship.md")).toContain("ls site");
  expect(curated(shop).ship).toBe("hold");
  expect(shop.run("report")).toMatch(/forge +ship +passed/);
  expect(shop.json("report", "ship").forges).toHaveLength(1);
  shop.run("undo", "ship");
  expect(shop.read("drafts/ship.md")).toBe(before);
  expect(shop.record()).toContain("status: passed");
});

test("a miss changes the description, and the same prompts are run again", () => {
  const shop = smithy();
  shop.script({ loads: 'mustLoad && listed.includes("online")' });
  expect(shop.forge().status).toBe("passed");
  const prompts = [...MUST_LOAD, ...MUST_NOT_LOAD];
  expect(shop.calls("probe").map(({ prompt }) => prompt)).toEqual([...prompts, ...prompts]);
  expect(shop.read("drafts/ship.md")).toContain("description: Publish the docs. Use when asked to put the manual");
});

test.each([
  ["is never clean", { redTeamer: [BLOCKED] }, "not clean after 5 rounds", BLOCKED],
  ["always loads", { loads: "true" }, "3 routing probes still failed", CLEAN],
  ["fails the judge", { judge: [FAIL] }, "the judge failed it", FAIL],
  [
    "has an unmet criterion and a passing verdict",
    { judge: [FAIL.replace("fail", "pass")] },
    "the judge failed",
    CLEAN,
  ],
])("a draft that %s is quarantined in its own words, with the reports", (_, answers, reason, report) => {
  const shop = smithy();
  shop.script(answers);
  expect(shop.forge()).toMatchObject({ code: 2, status: "quarantined", reason: expect.stringContaining(reason) });
  expect(shop.list("drafts")).toEqual([]);
  expect(shop.read("archive/ship.md")).toMatch(/description: Do ship\.[\s\S]*archived_as: quarantined/);
  expect(shop.record()).toContain(report.replace(/^/gm, "> "));
  shop.run("restore", "ship");
  expect(curated(shop).ship).toBe("hold");
});

test("a live skill stays as it is: a pass revises it once approved, and a failure only leaves a record", () => {
  const shop = smithy();
  shop.run("promote", "ship");
  shop.write("skills/ship/scripts/check.sh", "echo checked");
  const live = shop.read("skills/ship/SKILL.md");
  shop.script({ judge: [FAIL] });
  expect(shop.forge().status).toBe("quarantined");
  const given = ["", "/.gitignore", "/SKILL.md", "/scripts", "/scripts/check.sh"].map((path) => `.skill${path}`);
  expect(shop.calls("redTeamer")[0].files.sort()).toEqual(given);
  shop.script();
  const { waiting } = shop.forge();
  expect(shop.read("skills/ship/SKILL.md")).toBe(live);
  shop.run("promote", waiting);
  expect(shop.read("skills/ship/SKILL.md")).toContain("ls site");
  expect(shop.json("report", "ship").forges.map(({ status }) => status)).toEqual(["passed", "quarantined"]);
});

test("risky steps are kept from the trial and count as unmeasured, and nothing measured is no pass", () => {
  const shop = smithy();
  shop.script({
    builder: [built("make html", "npm publish --tag <tag>")],
    judge: ["CRITERION 1: unmeasured - not run\nVERDICT: pass"],
  });
  const { status, checks } = shop.forge();
  expect(status).toBe("unproven");
  expect(checks.at(-2)).toEqual({ outcome: "unmeasured", text: expect.stringContaining("npm publish") });
  expect(shop.calls("trial")[0].prompt).toContain("make html");
  expect(shop.calls("trial")[0].prompt).not.toContain("npm publish");
  expect(shop.read("drafts/ship.md")).toContain("npm publish --tag <tag>");
});

test("the trial gets a copy with dependencies and no remote or ignored secret, and the project is untouched", () => {
  const shop = smithy();
  const project = join(shop.home, "shop");
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (line) =>
    execFileSync("git", [...identity, ...line.split(" ")], { cwd: project, env: shop.env, encoding: "utf8" });
  const files = {
    ".gitignore": ".env\nnode_modules\n",
    Makefile: "ship:\n",
    ".env": "A=1",
    "node_modules/a/index.js": "",
  };
  for (const [path, text] of Object.entries(files)) shop.write(join(project, path), text);
  for (const line of ["init -q", "add .", "commit -qm Begin", "remote add origin https://example.com/a/shop.git"])
    git(line);
  const look = 'require("node:child_process").execFileSync("git", ["status", "--short"])';
  shop.script({
    trial: [`js:fs.writeFileSync("Makefile", ""); paid("Status:" + ${look} + fs.readFileSync(".git/config"))`],
  });
  expect(shop.attempt(["forge", "ship", ...BRIEF, "--yes"], { cwd: project }).status).toBe(0);
  const [trial, judge] = [shop.calls("trial")[0], shop.calls("judge")[0]];
  expect(trial.files).toEqual(expect.arrayContaining(["Makefile", "node_modules/a/index.js"]));
  expect(trial.files).not.toContain(".env");
  expect(judge.prompt).toContain("Status: M Makefile\n[core]");
  expect(judge.prompt).toContain("changed Makefile");
  expect(judge.prompt).not.toMatch(/\[remote|example\.com\/a/);
  expect(shop.calls("builder")[0].files).not.toContain("Makefile");
  expect(git("status --short")).toBe("");
});

test("a secret reaches neither a role nor the record, and a report stays text", () => {
  const shop = smithy();
  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  const hostile = "```\n## Judge\n<script>alert(1)</script>\n<<<<<<< a\n=======\n";
  shop.script({ redTeamer: [`I found ${secret}\n${hostile}${CLEAN}`] });
  expect(shop.outcome("ship", "--trigger", `use ${secret}`, "--criterion", "it works").status).toBe("passed");
  expect(JSON.stringify(shop.calls()) + shop.git("log", "-p")).not.toContain(secret);
  const out = join(shop.home, "site");
  shop.run("site", "--out", out);
  const page = shop.read(join(out, "forge", shop.list("forge")[0].replace(".md", ".html")));
  expect(page).toContain("&lt;script&gt;alert(1)");
  expect(page.match(/<summary>Judge/g)).toHaveLength(1);
  for (const linking of ["report.html", "drafts/ship.html"])
    expect(shop.read(join(out, linking))).toContain("forge/20");
  shop.run("site", "--out", `${out}-public`, "--public");
  expect(shop.list(`${out}-public`)).not.toContain("forge");
});

test("forget takes a string out of records for good, and a project's records with it", () => {
  const shop = smithy();
  shop.forge();
  shop.run("forget", "--string", "walrus pages", "--yes");
  shop.forge();
  expect(shop.git("log", "-p")).not.toContain("walrus");
  expect(shop.json("report").forges).toHaveLength(2);
  shop.run("forget", "--project", "shop", "--yes");
  expect(shop.git("log", "-p")).not.toContain("narwhal");
});

test("a role gets the skill's own files, and none that a link brings in from elsewhere", () => {
  const shop = smithy();
  shop.write(join(shop.home, "diary.txt"), "Private");
  shop.write("drafts/ship.files/notes.txt", "Public");
  symlinkSync(join(shop.home, "diary.txt"), join(shop.vault, "drafts/ship.files/diary.txt"));
  shop.forge();
  expect(shop.calls("builder")[0].files.filter((file) => file.endsWith(".txt"))).toEqual([".skill/notes.txt"]);
});

test("what the person forbids holds for a role, also from settings with a byte order mark and an empty field", () => {
  const shop = smithy();
  const settings = { model: null, permissions: { deny: ["Read(~/diary/**)"] } };
  shop.write(join(shop.home, ".claude/settings.json"), `\ufeff${JSON.stringify(settings)}`);
  const given = 'process.argv.find((arg) => arg.startsWith("--settings=")).slice("--settings=".length)';
  shop.script({
    builder: [`js:fs.copyFileSync(${given}, ${JSON.stringify(join(shop.home, "given.json"))}); paid("")`],
  });
  shop.forge();
  expect(JSON.parse(shop.read(join(shop.home, "given.json"))).permissions.deny).toContain("Read(~/diary/**)");
});
