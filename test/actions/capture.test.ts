import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generateHistory } from "../../scripts/generate/history.ts";
import { seeded } from "../../scripts/generate/random.ts";
import { captureHistory } from "../../src/capture/capture-history.ts";
import { findTranscripts } from "../../src/capture/discover.ts";
import { readHistory } from "../../src/capture/index.ts";
import { openVault } from "../../src/vault/vault.ts";
import { writeVault } from "../../src/vault/writer.ts";
import { write } from "../../vault-schema/change.ts";
import { fileOf, scratch } from "../support/captured.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

function capturing() {
  const here = machine();
  async function capture(paths = [join(here.home, ".claude")], options = {}) {
    const transcripts = findTranscripts(paths);
    return writeVault(await openVault(here.vault), (writer) => captureHistory(writer, { transcripts, ...options }));
  }
  const entries = () => here.git("ls-files", "ledger").split("\n").filter(Boolean);
  /** Every name and text in the vault, its cache included. */
  function everything() {
    const names = readdirSync(here.vault, { recursive: true, encoding: "utf8" }).filter(
      (name) => !name.startsWith(".git"),
    );
    return names.map((name) => name + (statSync(join(here.vault, name)).isFile() ? here.read(name) : "")).join("\n");
  }
  return { ...here, capture, entries, everything, tree: () => here.git("rev-parse", "HEAD:ledger") };
}

const session = (options = {}) => transcript(options).prompt("Build the shop").run("make").reply("Built.");

test("a second scan reads nothing and commits nothing, and a later one reads only what is new", async () => {
  const here = capturing();
  const growing = session();
  const size = statSync(growing.save(here.home)).size;
  expect(await here.capture()).toMatchObject({ transcripts: 1, added: 1, bytesRead: size });
  const commits = here.subjects();
  expect(await here.capture()).toMatchObject({ transcripts: 1, changed: 0, bytesRead: 0 });
  rmSync(join(here.vault, ".cache"), { recursive: true });
  expect(await here.capture()).toMatchObject({ added: 0, updated: 0 });
  expect(here.subjects()).toEqual(commits);

  const grown = statSync(growing.prompt("try again").run("make all").save(here.home)).size;
  expect(await here.capture()).toMatchObject({ added: 0, updated: 1, bytesRead: grown - size });
  expect(here.read(here.entries()[0])).toContain("make all");
});

test("pieces, cut anywhere and in any order, give the ledger of one scan", async () => {
  const files = generateHistory(scratch(), { seed: 3, bytes: 2e6, projects: 2 }).slice(0, 4);
  const once = capturing();
  await once.capture(files);
  const random = seeded(4);
  const pieces = capturing();
  const scans = files.flatMap((file) => {
    const bytes = readFileSync(file);
    const growing = fileOf("");
    const [first, second] = [random.below(bytes.length), random.below(bytes.length)].sort((a, b) => a - b);
    const ends = [first, second, bytes.length];
    const grow = () => {
      writeFileSync(growing, bytes.subarray(0, ends.shift()));
      return growing;
    };
    return [grow, grow, grow, () => fileOf(bytes.subarray(0, random.below(bytes.length)))];
  });
  while (scans.length > 0) await pieces.capture([scans.splice(random.below(scans.length), 1)[0]()]);
  expect(pieces.tree()).toBe(once.tree());
});

test("the tail of a transcript is kept until the whole is found", async () => {
  const whole = session();
  const [tail, full] = [fileOf(whole.lines.slice(1).join("\n")), fileOf(whole.text())];
  for (const order of [
    [tail, full],
    [full, tail],
  ]) {
    const here = capturing();
    for (const file of order) {
      await here.capture([file]);
      expect(here.entries()).toHaveLength(1);
    }
    expect(here.entries()[0]).toContain("build-the-shop");
  }
});

test("a file that was cut removes nothing, and one that was replaced is read from its start", async () => {
  const here = capturing();
  const first = session();
  const path = first.save(here.home);
  await here.capture();
  const before = here.tree();
  writeFileSync(path, `${first.lines[0]}\n`);
  await here.capture();
  expect(here.tree()).toBe(before);
  writeFileSync(path, session().text());
  expect(await here.capture()).toMatchObject({ added: 1, skipped: {} });
});

test("what is no transcript is counted, and the scan goes on", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "empty.jsonl"), "");
  writeFileSync(join(folder, "other.json"), '{"name":"shop"}');
  writeFileSync(join(folder, "good.jsonl"), session().text());
  symlinkSync(join(folder, "gone"), join(folder, "dangling.jsonl"));
  symlinkSync(folder, join(folder, "loop"));
  const { added, skipped } = await capturing().capture([folder]);
  const names = { otherFiles: ["other.json"], unreadableFiles: ["dangling.jsonl"] };
  expect(added).toBe(1);
  expect(skipped).toEqual({ emptyFiles: 1, otherFiles: 1, unreadableFiles: 1, names });
  expect(() => findTranscripts([join(folder, "gone")])).toThrow(/gone does not exist/);
});

test("a later join moves entries in one commit, together with what is carried over", async () => {
  const here = capturing();
  const push = (each) => each.run("git push", "To example.com:acme/shop.git").save(here.home);
  const old = session({ folder: "/home/dev/old" });
  old.save(here.home);
  push(session());
  await here.capture();
  push(old.prompt("now push it to the remote"));
  const onRefiling = ({ renames }) => [write("drafts/carried.md", [...renames].join())];
  expect((await here.capture(undefined, { onRefiling })).renames).toEqual(new Map([["old", "shop"]]));
  expect(here.list("ledger")).toEqual(["shop"]);
  expect(here.git("show", "--name-status", "--format=%s", "HEAD^")).toMatch(
    /old is now shop\n\nA\tdrafts\/carried.md\nR100/,
  );
});

test("an entry that the person edited is not replaced by a longer version", async () => {
  const here = capturing();
  const growing = session();
  growing.save(here.home);
  await here.capture();
  const [path] = here.entries();
  const edited = here.read(path).replace("Built.", "Built, by me.");
  here.write(path, edited);
  growing.prompt("try again").reply("Again.").save(here.home);
  await here.capture();
  expect(here.entries().map(here.read)).toEqual([edited]);
});

test("no secret or account name reaches the vault or its cache, even from a call that has no result yet", async () => {
  const here = capturing();
  const token = `ghp_${"a1B2".repeat(9)}`;
  transcript({ folder: "/home/someone/shop", branch: token })
    .prompt(`Deploy with ${token}`)
    .fail("./ship", `error: bad token ${token} in /home/someone/.rc`)
    .reply(`★ Insight: ${token}`)
    .tool("Bash", { command: `echo ${token}; ${token} run; cd ${token} && TOKEN=${token} ./ship > ${token}` })
    .slash("ship", token)
    .save(here.home);
  await here.capture();
  expect(here.everything()).toContain("<redacted:");
  expect(here.everything()).not.toMatch(/a1B2|someone/i);
});

test("excluded projects and paths reach neither the ledger nor the cache, until they are let in", async () => {
  const here = capturing();
  const secretive = (folder) => transcript({ folder }).prompt("Plan the takeover").run("make takeover");
  const push = ["git push", "To example.com:acme/vault.git"];
  const exclude = (text) => here.write("config.yaml", `format: 1\n${text}`);
  exclude("exclude:\n  projects: [vault]\n  paths: [/home/dev/clients/*]\n");
  for (const each of [
    secretive("/home/dev/clients/a/web"),
    secretive("/home/dev/vault/web"),
    secretive("/home/dev/v2").run(...push),
  ]) {
    each.save(here.home);
  }
  session()
    .edit("../clients/a/takeover.md")
    .run("cd ../clients/a && make takeover")
    .run("cp a ../clients/takeover")
    .save(here.home);
  expect(await here.capture()).toMatchObject({ added: 1, excluded: 3 });
  secretive("/home/dev/v2").save(here.home);
  await here.capture();
  expect(here.everything()).not.toContain("takeover");
  exclude("");
  expect(await here.capture()).toMatchObject({ added: 4 });
});

test("a forgotten episode stays out of the ledger and the cache", async () => {
  const here = capturing();
  const path = session().prompt("Plan the takeover of the neighbours").reply("Planned.").save(here.home);
  const forgetting = {
    filter: (episode) => (episode.title.includes("takeover") ? undefined : episode),
    isIn: () => false,
  };
  await here.capture(undefined, { forgetting });
  appendFileSync(path, "\n");
  await here.capture(undefined, { forgetting });
  expect(here.entries()).toHaveLength(1);
  expect(here.everything()).not.toContain("takeover");
});

test("with no path the built CLI reads the host's history, wherever its variable points", () => {
  const elsewhere = scratch();
  session().save(elsewhere);
  const here = machine({ CLAUDE_CONFIG_DIR: join(elsewhere, ".claude") });
  session({ folder: "/home/dev/other" }).save(here.home);
  here.run("scan");
  expect(here.list("ledger")).toEqual(["shop"]);
});

test("a history large enough for several threads gives the same entries as one thread", () => {
  const here = machine();
  const paths = generateHistory(here.home, { seed: 5, bytes: 3e6 });
  const padding = `${JSON.stringify({ type: "summary", summary: "a".repeat(1e6) })}\n`.repeat(35);
  for (const path of paths.slice(0, 2)) appendFileSync(path, padding);
  here.run("scan");
  expect(here.git("ls-files", "ledger").split("\n")).toEqual(readHistory(paths).map(({ path }) => path));
});
