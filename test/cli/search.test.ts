import { beforeAll, expect, test } from "vitest";
import { addDraft, daysAgo } from "../support/drafts.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

const m = machine();
const titles = (...args) => m.json("search", ...args).map(({ title }) => title);

function session(project, at, prompt, command) {
  transcript({ folder: `/home/dev/${project}`, at })
    .prompt(prompt)
    .run(command)
    .reply("Done.")
    .save(m.home);
}

beforeAll(() => {
  session("shop", daysAgo(1), "Rollback the cart release", "git push --force-with-lease");
  session("shop", "2025-03-04T09:00:00Z", "Rollback the old schema", "bin/rails db:migrate");
  session("blog", "2025-05-06T09:00:00Z", "Rollback the theme", "make theme");
  m.run("scan");
  addDraft(m, "gone", { status: "rejected", steps: ["make quokka"] });
  addDraft(m, "live", { steps: ["make wombat"] });
  m.run("curate");
  m.write("skills/live/SKILL.md", m.read("skills/live/SKILL.md").replace("tier: hot", "tier: cold"));
  addDraft(m, "waiting", { steps: ["just wombat"] });
});

test("JSON gives the path, title and kind of each result", () => {
  expect(m.json("search", "--force-with-lease")).toMatchObject([
    { path: expect.stringMatching(/^ledger\/shop\/.*\.md$/), title: "Rollback the cart release", kind: "ledger" },
  ]);
});

test("flags and plain words filter alike", () => {
  expect(titles("rollback")).toHaveLength(3);
  expect(titles("rollback", "--project", "blog")).toEqual(["Rollback the theme"]);
  expect(titles("rollback in blog")).toEqual(["Rollback the theme"]);
  expect(titles("rollback", "--since", "2025-03-04", "--until", "2025-03-04")).toEqual(["Rollback the old schema"]);
  expect(titles("rollback in march 2025")).toEqual(["Rollback the old schema"]);
  expect(titles("rollback", "yesterday")).toEqual(["Rollback the cart release"]);
});

test("the terminal shows an excerpt and the time that was understood", () => {
  const output = m.run("search", "db:migrate on 2025-03-04");
  expect(output).toContain("  bin/rails db:migrate\n");
  expect(output).toContain("1 result on Tue 4 Mar 2025.");
});

test("cold skills and unsaved drafts are found, and the archive only when asked for", () => {
  expect(m.json("search", "wombat").map(({ path }) => path)).toEqual(
    expect.arrayContaining(["skills/live/SKILL.md", "drafts/waiting.md"]),
  );
  expect(m.json("search", "wombat", "--kind", "skill")).toMatchObject([{ name: "live" }]);
  expect(titles("quokka")).toEqual([]);
  expect(m.json("search", "quokka", "--archived")).toMatchObject([{ path: "archive/gone.md", archived: true }]);
});

test("a later scan is found", () => {
  session("shop", "2025-03-20T09:00:00Z", "Add a platypus", "make");
  m.run("scan");
  expect(titles("platypus")).toEqual(["Add a platypus"]);
});

test.each([
  [["x", "--project", "shp"], /no project named "shp"; did you mean shop/],
  [["x", "--since", "whenever"], /"whenever" is no time/],
  [[], /nothing to search for/],
  [["x".repeat(2000)], /over 1,000 characters/],
])("bad input gets one clear line (%#)", (args, message) => {
  const { status, stderr } = m.attempt(["search", ...args]);
  expect(status).not.toBe(0);
  expect(stderr).toMatch(message);
});

test("a list that is cut short says how to get all of it", () => {
  expect(m.run("search", "rollback", "--limit", "1")).toContain("For all: --limit 3");
});
