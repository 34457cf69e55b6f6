import { join } from "node:path";
import { expect, test } from "vitest";
import { identitiesOf } from "../../src/sharing/publish/identities.ts";
import { addSkill, addTrusted, filesIn } from "../sharing/skills.ts";
import { machine } from "../support/machine.ts";
import { onTerminal } from "../support/terminal.ts";
import { saveSessions, transcript } from "../support/transcript.ts";

const PUBLISH = ["site", "--out", "out", "--public"];
const TRUSTED = "metadata:\n  trust: trusted\n  project: zebra-pay\n";
const ENTRY = "ledger/zebra-pay/2026-03/2026-03-01-mend-the-ziggurat-0123456789ab";

/** The names and contents of all files, but for the scripts and styles that every site has. */
function exported(m) {
  const own = Object.entries(filesIn(join(m.home, "out"))).filter(([path]) => !path.startsWith("assets/"));
  return own.map(([path, [text]]) => `${path}\n${text}`).join("\n");
}

function trustAll(m) {
  for (const draft of m.list("drafts")) m.run("promote", `drafts/${draft}`);
  for (const path of m.list("skills").map((name) => `skills/${name}/SKILL.md`))
    m.write(path, m.read(path).replace("provisional", "trusted"));
}

const { hide, doubtsAbout } = identitiesOf(
  ["zebra-pay", "api", "数据平台"],
  [{ folder: "~/clients/globex/zebra-pay", remotes: ["github.com/initech/old-name"] }],
  [],
);

test.each([
  ["ZebraPayWeb, ZEBRA_PAY_URL, @zebra-pay/core, Zebra Pay", "<project>Web, <project>_URL, @<project>/core, <project>"],
  ["gh api repos/Initech/old-name/pulls for Globex", "gh api repos/<owner>/<project>/pulls for <client>"],
  ["See https://github.com/initech/x.", "See <redacted:url>."],
  ["在数据平台中", "在<project>中"],
  ["Read ~/work/umbrella/plan.md, then /srv/umbrella/x.", "Read <path>, then <path>."],
  ['`cp "$HOME/My files/a b.txt" ~/Big\\ Co/x .`', '`cp "<path>" <path> .`'],
  ["In D:\\jobs\\umbrella and ~/Documents/Umbrella Corp/plans", "In <path> and <path>"],
  ["~/.npmrc and ~/.ssh/umbrella_rsa", "~/.npmrc and ~/.ssh/<path>"],
])("%s is published as %s", (text, shown) => {
  expect(hide(text)).toBe(shown);
});

test("what tells of nobody stays, and what may is a doubt", () => {
  const plain =
    "Run `/usr/bin/make api` in ledger/accounts/2026-12/ with src/clients/http.ts: https://example.com/data/x";
  expect([hide(plain), doubtsAbout(plain)]).toEqual([plain, []]);
  expect(doubtsAbout(hide("libzebrapay.so in customers/umbrella/in")).join()).toMatch(/libzebrapay.*umbrella/);
});

test("a mined skill is published with its script, and without its project or prompts", () => {
  const m = machine();
  saveSessions(m.home, 6, (session) => {
    session
      .prompt("Refresh the ziggurat catalog")
      .run("make shop-extract")
      .run("./tools/index.sh --all")
      .run("make catalog-verify");
  });
  m.run("scan");
  trustAll(m);
  expect(m.read(`skills/${m.list("skills")[0]}/SKILL.md`)).toMatch(/ in shop.*run\.sh/s);
  expect(m.run(...PUBLISH)).toMatch(/Goes out\n {2}shop-.* as .*With scripts\/run\.sh.*shows 1 trusted/s);
  expect(exported(m)).not.toMatch(/shop|ziggurat/i);
  expect(exported(m)).toMatch(/scripts\/run\.sh\n#!\/bin\/sh.*make <project>-extract/s);
});

test("notes to oneself stay behind, and steps and named files go out cleaned", () => {
  const m = machine();
  m.run("curate");
  const body = `<!-- ask\nQuentin -->\n%% Quentin again %%\nAs in [[${ENTRY}|mend the ziggurat]], [[Quentin's plan]] and [[zebra-pay-lint]].

1. Check \`ledger/accounts/2026-12/\`. <!-- see private.md -->
2. Run \`./run.sh ~/clients/globex/in\` for Globex.
3. Open [the form](zebra-pay.html), and read [[help]].

## See also
- \`zebra-pay-quentin\`
`;
  const files = {
    "run.sh": "#!/bin/sh\n. ./env.sh\n",
    "env.sh": "cd /home/dana/zebra-pay\n",
    "zebra-pay.html": "<b>Form</b>",
    "private.md": "Quentin",
    "help.md": "Help.",
  };
  addSkill(m, ".wellworn/skills/zebra-pay-close", { fields: TRUSTED, body }, files);
  addSkill(m, ".wellworn/skills/zebra-pay-lint", { fields: TRUSTED });
  addSkill(m, ".wellworn/skills/zebra-pay-quentin");
  m.run(...PUBLISH);
  expect(exported(m)).not.toMatch(/zebra|quentin|ziggurat|globex|dana|private\.md|%%|&lt;!--/i);
  expect(m.list("../out/skills/close")).toEqual(["SKILL.html", "env.sh", "help.md.txt", "project.html.txt", "run.sh"]);
  const page = m.read("../out/skills/close/SKILL.html");
  for (const kept of ["ledger/accounts/2026-12/", "skills/lint/SKILL.html", "close/project.html.txt"])
    expect(page).toContain(kept);
});

test("a skill that is the person's own words waits until they confirm that very text", () => {
  const m = machine();
  transcript({ folder: "/srv/shop" })
    .prompt("remember that Umbrella pays its invoices a month late")
    .reply("Noted.")
    .save(m.home);
  m.run("scan");
  trustAll(m);
  const [name] = m.list("skills");
  expect(m.run(...PUBLISH, "--yes")).toMatch(/until you confirm it.*repeats a prompt/s);
  expect(exported(m)).not.toMatch(/umbrella/i);
  m.run(...PUBLISH, "--include", name);
  m.run(...PUBLISH);
  expect(exported(m)).toContain("Umbrella pays");
  m.write(`skills/${name}/SKILL.md`, `${m.read(`skills/${name}/SKILL.md`)}\nMore.\n`);
  m.run(...PUBLISH);
  expect(exported(m)).not.toMatch(/umbrella/i);
});

test("a possible password or a binary file holds a skill back, and an excluded one stays out of later exports", () => {
  const m = machine();
  for (const name of ["one", "two"]) addTrusted(m, name);
  addSkill(m, ".wellworn/skills/sync", { fields: TRUSTED, body: "Run `./sync prod Summer2024`.\n" });
  addSkill(m, ".wellworn/skills/logo", { fields: TRUSTED, body: "Use logo.png.\n" }, { "logo.png": "\0PNG" });
  expect(m.run(...PUBLISH, "--dry-run")).toMatch(/logo\.png is no text.*may be a password/s);
  expect(m.has("../out")).toBe(false);
  m.run(...PUBLISH);
  m.run(...PUBLISH, "--exclude", "two", "--include", "logo");
  expect(m.run(...PUBLISH)).toContain("two, as you chose");
  expect([m.list("../out/skills"), m.read("../out/skills/logo/logo.png")]).toEqual([["logo", "one"], "\0PNG"]);
  expect(m.attempt([...PUBLISH, "--exclude", "tow"]).stderr).toContain("tow");
});

test("a title, a name and a trigger that repeat a prompt are worded from the steps", () => {
  const m = machine();
  const prompt = "Rebuild the ziggurat report for Quentin";
  transcript({ folder: "/srv/zebra-pay" }).prompt(prompt).run("make report").reply("Done.").save(m.home);
  m.run("scan");
  const text = `---\nname: x\ndescription: ${prompt}.\n${TRUSTED}---\n# ${prompt}\n\n## When to use\nUse when told "${prompt}".\n\n## Procedure\n1. Run \`make report\`\n`;
  m.write("skills/rebuild-ziggurat-report-quentin/SKILL.md", text);
  m.run(...PUBLISH);
  expect(exported(m)).not.toMatch(/ziggurat|quentin/i);
  expect(m.list("../out/skills")).toEqual(["run-make-report"]);
});

test.runIf(process.platform === "linux")(
  "on a terminal, the person sees the list and may leave a skill out",
  async () => {
    const m = machine();
    for (const name of ["one", "two"]) addTrusted(m, name);
    const turns = [
      ["[N]o", "c"],
      ["Publish one?", "y"],
      ["Publish two?", "n"],
      ["Publish 1 skill?", "y"],
    ];
    expect(await onTerminal(m, PUBLISH.join(" "), turns)).toMatch(/Goes out.*Left out\s+two, as you chose/s);
    expect(m.list("../out/skills")).toEqual(["one"]);
  },
);
