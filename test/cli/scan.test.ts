import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generateHistory } from "../../scripts/generate/history.ts";
import { curated, daysAgo } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { saveSessions, transcript } from "../support/transcript.ts";

let weeks = 0;

/** Sessions in which the same routine is asked for, later than all before. */
function work(m, sessions) {
  const at = new Date(Date.UTC(2026, 0, 1 + 7 * weeks++));
  const routine = (session, day) => {
    session.prompt(`Fix bug ${day} in the cart`).edit(`src/cart-${day}.ts`).reply("Fixed.").prompt("create a PR");
    session.run("pnpm run verify:all").run(`git commit -am "Fix bug ${day}"`).run(`git push -u origin fix/${day}`);
    session.run(`gh pr create --base develop --title "Fix bug ${day}"`).reply("The pull request is open.");
  };
  saveSessions(m.home, sessions, routine, { at });
  m.run("scan");
}

function mined() {
  const m = machine();
  work(m, 5);
  const [file] = m.list("drafts");
  return { m, name: file.replace(".md", ""), path: `drafts/${file}` };
}

describe("a scan", () => {
  test("makes no commit the second time, nor after the curator has promoted its draft", () => {
    const { m, name } = mined();
    const commits = m.subjects();
    m.run("scan");
    expect(m.subjects()).toEqual(commits);
    expect(curated(m)).toEqual({ [name]: "promote" });
    m.run("scan");
    expect(m.subjects()).toEqual([`promote: ${name}`, ...commits]);
  });

  test("arrives at the same draft from the ledger alone", () => {
    const { m, path } = mined();
    const other = machine();
    for (const file of m.git("ls-files", "ledger", "config.yaml").split("\n")) other.write(file, m.read(file));
    other.run("scan");
    const timeless = (text) => text.replace(/^generated_at: .*\n/m, "");
    expect(timeless(other.read(path))).toBe(timeless(m.read(path)));
  });

  test("of a history large enough for threads gives the drafts that its ledger gives", () => {
    const m = machine();
    generateHistory(m.home, { seed: 7, bytes: 70e6 });
    m.run("scan");
    const commits = m.subjects();
    expect(m.list("drafts").length).toBeGreaterThan(0);
    rmSync(join(m.vault, ".cache"), { recursive: true });
    rmSync(join(m.home, ".claude"), { recursive: true });
    m.run("scan");
    expect(m.subjects()).toEqual(commits);
  }, 180_000);

  test("of a path that is not there gets one line, and creates nothing", () => {
    const m = machine();
    expect(m.attempt(["scan", "nowhere"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^wellworn: .*does not exist.*\n$/),
    });
    expect(readdirSync(m.home)).toEqual([]);
  });

  test("survives a damaged cache", () => {
    const { m } = mined();
    const commits = m.subjects();
    for (const file of readdirSync(join(m.vault, ".cache"), { recursive: true })) {
      if (file.endsWith(".json")) m.write(`.cache/${file}`, '{"half');
    }
    m.run("scan");
    expect(m.subjects()).toEqual(commits);
  });
});

describe("as evidence grows", () => {
  test("an untouched draft is written anew under its name", () => {
    const { m, path } = mined();
    work(m, 2);
    expect(m.list("drafts")).toHaveLength(1);
    expect(m.read(path)).toMatch(/occurrences: 7\n[\s\S]*updated_at: /);
  });

  test("an edited draft keeps its text and its typed confidence, and gains counters and evidence", () => {
    const { m, name, path } = mined();
    const typed = m.read(path).replace(/^confidence: \d+/m, "confidence: 61 # unsure");
    m.write(path, `${typed.replace("## Procedure", "## Procedure\n\nSee [[our way]].")}My last word.\n`);
    work(m, 2);
    expect(m.read(path)).toMatch(
      /confidence: 61 # unsure\noccurrences: 7\n[\s\S]*See \[\[our way\]\]\.[\s\S]*\nMy last word\.\n$/,
    );
    expect(m.read(path).match(/\]\(\.\.\/ledger\//g)).toHaveLength(7);
    expect(curated(m)).toEqual({ [name]: "keep" });
  });

  test("a draft that the curator archived for its age comes back", () => {
    const { m, name, path } = mined();
    m.write(path, m.read(path).replace(/^generated_at: .*/m, `generated_at: ${daysAgo(20)}`));
    m.git("-c", "user.name=Wellworn", "commit", "-am", "scan: three weeks ago");
    expect(curated(m)).toEqual({ [name]: "archive" });
    m.run("scan");
    expect(m.has(path)).toBe(false);
    work(m, 1);
    expect(m.list("archive")).toEqual([]);
    expect(curated(m)).toEqual({ [name]: "promote" });
  });

  test("a deleted draft stays away, and after two weeks and three sessions is mentioned once", () => {
    const { m, name, path } = mined();
    rmSync(join(m.vault, path));
    work(m, 3);
    expect(m.list("drafts")).toEqual([]);
    expect(m.attempt(["curate"]).stderr).toBe("");
    const archived = `archive/${name}.md`;
    m.write(archived, m.read(archived).replace(/^archived_at: .*/m, `archived_at: ${daysAgo(15)}`));
    expect(m.attempt(["curate"]).stderr).toContain("recurred in 3 sessions");
    expect(m.attempt(["curate"]).stderr).toBe("");
    expect(m.json("list", "dismissed")).toMatchObject([{ name, sessionsSince: 3 }]);

    rmSync(join(m.vault, archived));
    work(m, 1);
    expect([...m.list("drafts"), ...m.list("archive")]).toEqual([]);
  });

  test("a promotion still reverts with plain git", () => {
    const { m, name } = mined();
    m.run("curate");
    const promotion = m.git("rev-parse", "HEAD");
    work(m, 2);
    m.git("revert", "--no-edit", promotion);
    m.run("scan");
    expect(curated(m)).toEqual({ [name]: "hold" });
  });
});

test("a bare password that was given to an unknown program reaches no file of the vault", () => {
  const m = machine();
  transcript().prompt("sign in to staging").run("acmectl login sam Wint3rGarden").reply("Done.").save(m.home);
  m.run("scan");
  expect(m.git("grep", "-h", "acmectl")).toContain("acmectl login sam <redacted:password>");
  expect(spawnSync("grep", ["-r", "Wint3rGarden", m.vault]).status).toBe(1);
});

test("a wish and a playbook wait for one key, and a draft that is not ready says why", () => {
  const m = machine();
  const TOPICS = ["cart", "tax", "stock", "email", "price", "refund"];
  const works = [
    (session, topic) =>
      session.prompt(`Summarise the ${topic} complaints, group them by severity and quote two customers`),
    (session, topic) => session.prompt(`The ${topic} is off`).edit(`src/${topic}.ts`).prompt("always sign the notes"),
    (session, topic) => {
      session.prompt("create a PR").run(`git commit -am "Fix ${topic}"`).run(`git push -u origin fix/${topic}`);
      return session.run(`gh pr create --title "Fix ${topic}"`);
    },
  ];
  saveSessions(m.home, 18, (session, day) => works[day % 3](session, TOPICS[Math.floor(day / 3) % 6]).reply("Done."));
  m.run("scan");
  expect(Object.values(curated(m)).sort()).toEqual(["hold", "hold", "keep"]);
  expect(m.run("list", "drafts")).toMatch(/not ready +a capable agent would guess it/);
});
