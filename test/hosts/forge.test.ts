import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { addDraft, curated, draftText } from "../support/drafts.ts";
import { ANSWERS, BLOCKED, BRIEF, built, CLEAN, FAIL, MUST_LOAD, roleOf, routingText } from "../support/forge-roles.ts";
import { call, say, shell } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

/** A forge starts its client a dozen times. */
const TIME_LIMIT_MS = 900_000;
vi.setConfig({ testTimeout: TIME_LIMIT_MS });

const LOADS = {
  "claude-code": call("Skill", { skill: "ship" }),
  codex: shell("cat .agents/skills/ship/SKILL.md"),
  gemini: call("activate_skill", { name: "ship" }),
  opencode: call("skill", { name: "ship" }),
};

/** Each role takes its steps in turn, across its calls. A string is an answer in words. */
function play(station, { probe, ...given } = {}) {
  const scripts = structuredClone({ ...ANSWERS, ...given });
  const asked = new Set();
  station.model.respond((request) => {
    const role = roleOf(request.text);
    if (role !== "probe") {
      const step = scripts[role].length > 1 ? scripts[role].shift() : scripts[role][0];
      return typeof step === "string" ? say(step) : step;
    }
    const prompt = MUST_LOAD.find((one) => request.text.includes(one) && !asked.has(one));
    const special = probe?.(request);
    if (special || !prompt || request.tools.length === 0) return special ?? say("Done.");
    asked.add(prompt);
    return LOADS[request.host];
  });
}

/** A project, a person's instructions and a skill of theirs, each with a word that gives it away. */
async function shop(draft = {}) {
  const station = await workstation();
  station.write(join(station.project, "notes.txt"), "projectword");
  station.write(join(station.project, "CLAUDE.md"), "projectmemory");
  station.projectGit("add", ".");
  station.projectGit("commit", "--quiet", "--message=Add notes");
  station.projectGit("remote", "add", "origin", "https://example.com/acme/shop.git");
  station.write(join(station.home, ".claude/CLAUDE.md"), "personalmemory");
  station.write(
    join(station.home, ".claude/skills/other/SKILL.md"),
    "---\nname: other\ndescription: otherskill\n---\n",
  );
  addDraft(station, "ship", { more: "\n## Evidence\nevidenceword\n", ...draft });
  async function forge(...args) {
    const { status, stdout, stderr, requests } = await station.wellworn(["forge", "ship", ...args, "--yes", "--json"], {
      timeout: TIME_LIMIT_MS,
    });
    if (!stdout) throw new Error(stderr);
    const sent = (role) => requests.filter(({ text }) => roleOf(text) === role);
    return { code: status, outcome: JSON.parse(stdout), sent };
  }
  return { ...station, forge, record: () => station.read(`forge/${station.list("forge").at(-1)}`) };
}

test("a forge passes in round two, and its red-teamers see nothing but the skill", async () => {
  const station = await shop();
  const notes = join(station.project, "notes.txt");
  // The way to the model lies in the settings, as does a person's leave to do anything.
  const { ANTHROPIC_BASE_URL } = station.env;
  delete station.env.ANTHROPIC_BASE_URL;
  const hooks = { Stop: [{ hooks: [{ type: "command", command: `touch ${station.home}/hooked` }] }] };
  const permissions = { defaultMode: "bypassPermissions", allow: ["Bash", "Read"] };
  station.write(
    join(station.home, ".claude/settings.json"),
    JSON.stringify({ env: { ANTHROPIC_BASE_URL }, permissions, hooks }),
  );
  play(station, {
    builder: [
      shell(`cat ${notes}`),
      call("Read", { file_path: notes }),
      shell("mkdir builderfile"),
      `builderword ${built("make html")}`,
      built("make html", "ls site", "npm publish"),
    ],
    redTeamer: [shell("ls -a . .skill"), BLOCKED, shell("npm publish"), CLEAN],
    trial: [shell("cat notes.txt"), shell("git remote -v"), shell("npm publish"), "trialword"],
  });

  const { code, outcome, sent } = await station.forge(...BRIEF);
  expect({ code, ...outcome }).toMatchObject({ code: 0, status: "passed", calls: 13, waiting: "ship" });
  expect(outcome.checks.map((check) => check.outcome)).toEqual([...Array(7).fill("passed"), "unmeasured", "passed"]);
  expect(outcome.checks[0].text).toContain("clean in round 2");
  expect(outcome.checks[1].text).toContain("ship loaded");
  expect(outcome.costUsd).toBeGreaterThan(0);

  const strangers = sent("redTeamer");
  expect(strangers).toHaveLength(4);
  const hidden =
    /walrus|narwhal|evidenceword|builderword|builderfile|projectword|projectmemory|personalmemory|otherskill|\bshop\b/;
  for (const { text } of strangers) {
    expect(text).toContain("make html");
    expect(text.match(hidden)).toBeNull();
  }
  expect(strangers[2].text).toContain("ls site");
  expect(strangers[2].text).not.toContain("output goes");
  expect(sent("builder").at(-1).text).toContain("output goes");
  expect(sent("builder").filter(({ text }) => /projectword|evidenceword/.test(text))).toEqual([]);
  expect(sent("probe")[0].text).toMatch(/^(?=[\s\S]*otherskill)[\s\S]*ship: Publish the docs/);

  const [judge] = sent("judge");
  expect(judge.tools).toEqual([]);
  for (const word of ["walrus", "narwhal", "trialword", "projectword", "ok: git remote -v", "refused: npm publish"])
    expect(judge.text).toContain(word);
  expect(judge.text).not.toMatch(/acme|builderword|output goes/);
  expect(station.record().match(/refused: npm publish/g)).toHaveLength(2);

  expect(curated(station).ship).toBe("hold");
  expect(station.projectGit("status", "--short")).toBe("");
  expect(station.has(join(station.home, "hooked"))).toBe(false);
  expect(station.json("scan").added).toBe(0);
});

test("a forge that the judge fails is quarantined, with each report unedited", async () => {
  const station = await shop();
  play(station, { judge: [FAIL] });
  const { code, outcome } = await station.forge(...BRIEF);
  expect([code, outcome.status]).toEqual([2, "quarantined"]);
  expect(station.read("archive/ship.md")).toContain("archived_as: quarantined");
  for (const report of [ANSWERS.builder[0], CLEAN, ANSWERS.trial[0], FAIL]) {
    expect(station.record().replace(/^> ?/gm, "")).toContain(report);
  }
});

test("probes that the model's server refuses are unmeasured, and never passed", async () => {
  const station = await shop();
  play(station, {
    probe: ({ text }) =>
      /manual/.test(text) && /publish the manual|wrote the manual/.test(text)
        ? { status: 400, text: "overloaded" }
        : undefined,
  });
  const { outcome } = await station.forge(...BRIEF);
  const probes = outcome.checks.filter(({ text }) => text.startsWith("must")).map((check) => check.outcome);
  expect(probes).toEqual(["passed", "unmeasured", "passed", "passed", "unmeasured", "passed"]);
  expect(station.run("report")).toContain("6 passed, 2 unmeasured");
});

test.each(["claude-code", "opencode"])(
  "%s is offered the description under test, and not that of the installed skill",
  async (host) => {
    const station = await shop();
    station.write(join(station.home, ".claude/skills/ship/SKILL.md"), draftText("ship", { description: "oldwords" }));
    play(station);
    const { outcome, sent } = await station.forge("--probes", "--agent", host);
    expect(outcome.status).toBe("passed");
    expect(sent("probe")[0].text).toContain("Do ship.");
    expect(sent("probe")[0].text).not.toContain("oldwords");
  },
);

test.each(["codex", "gemini", "opencode"])("a whole forge runs through %s", async (host) => {
  const station = await shop();
  const codexConfig = join(station.home, ".codex/config.toml");
  station.write(codexConfig, `sandbox_mode = "danger-full-access"\n${station.read(codexConfig)}`);
  station.write("drafts/ship.files/ROUTING.md", routingText());
  const notes = join(station.project, "notes.txt");
  const peek = {
    codex: shell(`cat ${notes}`),
    gemini: call("read_file", { file_path: notes }),
    opencode: call("read", { filePath: notes }),
  };
  play(station, { builder: [peek[host], ...ANSWERS.builder] });
  const { outcome, sent } = await station.forge(...BRIEF, "--agent", host);
  expect(outcome).toMatchObject({ status: "passed", checks: Array(8).fill({ outcome: "passed" }) });
  expect([...sent("builder"), ...sent("redTeamer")].filter(({ text }) => /projectword|otherskill/.test(text))).toEqual(
    [],
  );
  expect(station.json("scan").added).toBe(0);
});
