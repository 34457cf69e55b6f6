import { expect, test } from "vitest";
import { machine } from "../support/machine.ts";
import { saveReleases } from "../support/release.ts";

test("a setting changes on its own line, and the file's comments stay", () => {
  const m = machine();
  m.run("curate");
  const before = m.read("config.yaml");
  m.run("config", "curator.archive_days", "30");
  m.run("config", "exclude.paths", "~/clients/**, /srv/{a,b}");
  expect(m.read("config.yaml")).toBe(
    before
      .replace("# archive_days: 14", "archive_days: 30")
      .replace("# paths: []", 'paths: [~/clients/**, "/srv/{a,b}"]'),
  );
  expect(m.json("config", "exclude.paths")).toEqual(["~/clients/**", "/srv/{a,b}"]);
  expect(m.subjects()[0]).toBe("config: exclude.paths");
});

test.each([
  "format: 1\n",
  "\ufeffformat: 1\r\ncurator:\r\n  archive_days: 3 # short\r\n",
  "format: 1\ncurator:\n",
  "Format: 1\nCurator:\n  Archive_Days: 3\n",
])("a setting can be changed in the file %j", (text) => {
  const m = machine();
  m.write("config.yaml", text);
  m.run("config", "curator.archive_days", "30");
  expect(m.run("config", "curator.archive_days")).toBe("30\n");
});

test("a bad value or an unknown key is bad usage, and creates nothing", () => {
  const m = machine();
  expect(m.attempt(["config", "promotion", "maybe"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("auto, ask"),
  });
  expect(m.attempt(["config", "promotoin"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("did you mean promotion"),
  });
  expect(m.has(".")).toBe(false);
});

test("a change to the exclusions names what it lets in again, and what the ledger still holds", () => {
  const m = machine();
  saveReleases(m, 1);
  m.run("scan");
  expect(m.attempt(["config", "exclude.projects", "payroll"]).stderr).toBe("");
  expect(m.attempt(["config", "exclude.projects", "shop"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/read payroll again.* config exclude.projects payroll,shop\./),
  });
  m.run("config", "exclude.projects", "payroll,shop");
  const { stderr } = m.attempt(["config", "exclude.projects", "shop"]);
  expect(stderr).toMatch(/No longer excluded.*: payroll\n/);
  expect(stderr).toMatch(/still holds 1 entry of shop\. .* forget --project shop\n/);
});
