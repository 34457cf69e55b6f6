import { join } from "node:path";
import { expect, test } from "vitest";
import { addSkill, addTrusted, teamRepository } from "../sharing/skills.ts";
import { startGitHub } from "./harness/github.ts";
import { call } from "./harness/model.ts";
import { workstation } from "./harness/workstation.ts";

test("a plugin bundle installs in Claude Code, which loads its skills and takes a later bundle as an update", async () => {
  const station = await workstation();
  addTrusted(station, "release", { steps: ["make stamp-release"] });
  station.run(
    "import",
    addSkill(station, "pdf", { fields: "disable-model-invocation: true\nargument-hint: [a] [b]\n" }),
  );
  station.run("promote", "pdf");
  const bundle = () => station.json("bundle", "--out", "out", "--format", "plugin").plugin;
  async function claude(...step) {
    const { status, stdout, stderr } = await station.exec("claude", ["plugin", ...step]);
    expect([status, stdout + stderr]).toEqual([
      0,
      expect.stringMatching(/Validation passed$|Successfully|updated from/m),
    ]);
  }
  const load = async () =>
    (await station.ask("claude-code", "Release", [call("Skill", { skill: "team-skills:release" })])).requests;
  const { folder, id } = bundle();
  for (const path of [join(station.home, "out"), folder]) await claude("validate", path);
  await claude("marketplace", "add", join(station.home, "out"));
  await claude("install", id);
  const [listing, loaded] = await load();
  expect(listing.text).toContain("team-skills:release");
  expect(listing.text).not.toContain("team-skills:pdf");
  expect(loaded.text).toContain("make stamp-release");

  station.write("skills/release/SKILL.md", `${station.read("skills/release/SKILL.md")}\nMind the second edition.\n`);
  bundle();
  await claude("update", id);
  expect((await load())[1].text).toContain("Mind the second edition.");
}, 300_000);

test("Claude Code loads an adopted skill through its link", async () => {
  const station = await workstation();
  station.run("import", addSkill(station, ".claude/skills/pdf", { body: "Sign on page nine.\n" }), "--adopt", "--yes");
  const { requests } = await station.ask("claude-code", "Fill it", [call("Skill", { skill: "pdf" })]);
  expect(requests[1].text).toContain("Sign on page nine.");
});

async function member() {
  const station = await workstation();
  addTrusted(station, "release", { steps: ["make check", "make tag"], description: "Cut it. Fixes #1, says @all." });
  station.run("config", "share.repository", "acme/skills");
  const team = teamRepository(station);
  const github = await startGitHub(station, team);
  return { ...station, team, github, share: (...args) => station.wellworn(["share", "release", "--yes", ...args]) };
}

test("share opens a pull request through gh, and adds a later version to it", async () => {
  const { share, team, github, write, read } = await member();
  expect((await share()).stdout).toMatch(
    /acme\/skills \(private\).*Account +member on github.localhost\nOpened .*\/pull\/1\n$/s,
  );
  expect(github.opened).toEqual([
    {
      title: "Add the skill release",
      head: "skill/release",
      base: "main",
      body: expect.stringContaining("```text\nCut it."),
    },
  ]);
  expect((await share()).stdout).toContain("nothing to propose");
  write("skills/release/SKILL.md", `${read("skills/release/SKILL.md")}\nMind the date.\n`);
  expect((await share()).stdout).toMatch(/Updated .*\/pull\/1/);
  expect([team.git("rev-list", "--count", "main..skill/release"), github.opened.length]).toEqual(["2", 1]);
});

test("share forks where it cannot push, also when the fork lags behind", async () => {
  const { share, team, github, write, home } = await member();
  github.canPush = false;
  team.git("clone", "--bare", team.path, github.fork);
  for (const file of ["a", "b"]) team.add({ [file]: file });
  write(join(home, ".gitconfig"), "");
  expect((await share()).stdout).toMatch(/in your fork.*member <7\+member@users.noreply.github.localhost>.*Opened/s);
  expect([team.branches(), team.branches(github.fork)]).toEqual([["main"], ["main", "skill/release"]]);
  expect(github.opened[0].head).toBe("member:skill/release");
});

test("share finds an open, a rejected and a merged pull request, however old, and --anyway overrides", async () => {
  const { share, team, github } = await member();
  github.addPull({ title: "A release skill", files: { nodes: [{ path: "skills/release/SKILL.md" }] } });
  const [pull] = github.pulls;
  for (const [state, newer, cause] of [
    ["OPEN", 0, "proposed already, in"],
    ["MERGED", 150, "was merged in"],
    ["CLOSED", 1000, "was rejected in"],
  ]) {
    pull.state = state;
    for (let count = 0; count < newer; count++) github.addPull({});
    expect((await share()).stderr).toContain(`${cause} ${pull.url}`);
  }
  expect(team.branches()).toEqual(["main"]);
  expect((await share("--anyway")).stdout).toContain("Opened");
});

test("a rejected skill is recognised under a new name", async () => {
  const { share, github, run, wellworn } = await member();
  await share();
  github.pulls[0].state = "CLOSED";
  run("rename", "release", "ship");
  expect((await wellworn(["share", "ship", "--yes"])).stderr).toContain("was rejected in");
});

test("share names what gh could not do, and takes up a branch whose pull request failed", async () => {
  const { share, team, github, env } = await member();
  expect((await share("--to", "acme/unknown")).stderr).toBe(
    "wellworn: gh could not read acme/unknown: Not Found (HTTP 404)\n",
  );
  github.refusesPulls = true;
  expect((await share()).stderr).toMatch(/could not open the pull request.*skill\/release is pushed/);
  github.refusesPulls = false;
  expect([(await share()).status, team.branches(), github.opened.length]).toEqual([0, ["main", "skill/release"], 1]);
  env.GH_TOKEN = "expired";
  expect((await share()).stderr).toContain("gh is not logged in to github.localhost");
});
