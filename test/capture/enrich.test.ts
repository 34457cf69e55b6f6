// Entries that were written without descriptions, arguments and costs.
import { appendFileSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exclusionFrom } from "../../src/capture/exclusion.ts";
import { readTranscript } from "../../src/capture/transcript.ts";
import { absorbed, READING } from "../../src/capture/versions.ts";
import { parseEpisode, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { machine } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";
import { pair } from "../sync/pair.ts";
import { codex, save } from "./readers/sessions.ts";

const session = (name, description = "Pack the crates") =>
  transcript({ folder: "/srv/shop", session: name })
    .prompt(`build the ${name}`)
    .tool("Bash", { command: "make pack", description }, { content: "" });
const entries = (pc) => pc.git("ls-files", "ledger").split("\n");

/** Scans, and leaves the vault as a release would have that recorded less. */
function scanPlainly(pc, change = (episode) => episode) {
  pc.run("scan");
  for (const path of entries(pc)) {
    const plain = parseEpisode(path, pc.read(path).replace(/^ +- said .*\n/gm, ""));
    writeFileSync(join(pc.vault, path), writeEpisode(change(plain)));
  }
  // Two machines that scan within one second make the same commit, which a sync would take for their base.
  pc.git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qa", "--amend", "-m", "plain");
  rmSync(join(pc.vault, ".cache"), { recursive: true });
}

test("a scan enriches unedited entries in place, once, and leaves an edited one alone", () => {
  const pc = machine();
  for (const name of ["cart", "till"]) session(name).save(pc.home);
  scanPlainly(pc, (episode) => ({ ...episode, remotes: ["example.com/acme/shop"] }));
  const [cart, till] = entries(pc);
  appendFileSync(join(pc.vault, till), "\nMy note.\n");
  const [plain, edited] = [pc.read(cart), pc.read(till)];
  pc.run("scan");
  expect(entries(pc)).toEqual([cart, till]);
  expect(pc.read(cart)).toContain("   - said `Pack the crates`\n");
  expect(parseEpisode(cart, pc.read(cart))).toMatchObject(parseEpisode(cart, plain));
  expect(pc.read(till)).toBe(edited);

  const head = pc.git("rev-parse", "HEAD");
  rmSync(join(pc.vault, ".cache"), { recursive: true });
  pc.run("scan");
  expect(pc.git("rev-parse", "HEAD")).toBe(head);
});

test("sync takes the enriched copy of an entry, and an edited copy before that, with no conflict", () => {
  const { a, b, meet } = pair();
  const files = ["cart", "till"].flatMap((name) => [a, b].map((pc) => session(name).save(pc.home)));
  scanPlainly(a);
  b.run("scan");
  for (const file of files) rmSync(file);
  const [cart, till] = entries(a);
  appendFileSync(join(a.vault, till), "\nMy note.\n");
  const edited = a.read(till);
  expect(meet().notices).toEqual([]);
  for (const pc of [a, b]) {
    expect(pc.read(cart)).toContain("Pack the crates");
    expect(pc.read(till)).toBe(edited);
  }
});

test("forget takes a string out of descriptions and arguments, and no scan brings it back", () => {
  const pc = machine();
  session("cart", "Pack for bluejay").mcp("crm", "find", { id: "bluejay", host: "bluejay", bluejay: 1 }).save(pc.home);
  pc.run("scan");
  pc.run("forget", "--string", "bluejay", "--yes");
  rmSync(join(pc.vault, ".cache"), { recursive: true, force: true });
  pc.run("scan");
  expect(pc.git("log", "--all", "--patch")).not.toContain("bluejay");
  expect(pc.read(entries(pc)[0])).toMatch(/said `Pack for <redacted:\w+>`/);
});

test("a description is found by search and shown on the site, as text", () => {
  const pc = machine();
  session("cart", "Stack pallets\n---\n# <script>x()</script> !`id` [a](b)").save(pc.home);
  pc.run("scan");
  expect(pc.json("search", "pallets")).toHaveLength(1);
  pc.run("site", "--out", "out");
  const page = readFileSync(globSync(join(pc.home, "out/ledger/*/*/*.html"))[0], "utf8");
  expect(page).toContain("Stack pallets --- # &lt;script&gt;x()&lt;/script&gt; !`id` [a](b)");
});

test("entries of the first reading are read again under their ids, and those that gain nothing stay as they are", () => {
  const pc = machine();
  const wrapped = (request) => `# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\n${request}`;
  const lines = [
    codex.header(),
    codex.prompt(wrapped("fix the button")),
    codex.run("a", "make", 1),
    codex.reply("Again?"),
  ];
  save(codex.rollout(lines), join(pc.home, ".codex/sessions/rollout.jsonl"));
  transcript({ folder: "/srv/work/shop" }).prompt("pack it").run("make pack").save(pc.home);
  scanPlainly(pc, ({ reading: _, ...episode }) => {
    if (episode.host !== "codex") return episode;
    const steps = [{ kind: "shell", text: "make", outcome: "ok" }];
    return { ...episode, events: 99, title: "Files mentioned", turns: [{ prompt: wrapped("fix the button"), steps }] };
  });
  const [misread, right] = entries(pc);
  const before = pc.read(right);
  expect(pc.json("scan")).toMatchObject({ added: 0, updated: 1 });
  expect(entries(pc)).toEqual([misread, right]);
  expect(pc.read(right)).toBe(before);
  expect(parseEpisode(misread, pc.read(misread))).toMatchObject({
    title: "Fix the button",
    turns: [{ steps: [{ outcome: "failed" }] }],
  });
});

test("an entry of the first reading gives way to an episode that has taken it in", () => {
  const part = { id: "b", session: "s", started: "2", ended: "3" };
  const whole = { id: "a", session: "s", started: "1", ended: "3", reading: READING };
  expect(absorbed([part], [whole], new Set(["a"]))).toEqual([part]);
  expect(absorbed([part], [whole], new Set())).toEqual([]);
  expect(absorbed([part], [whole, part], new Set(["a"]))).toEqual([]);
});

test("a forgotten entry does not return as the rest of the one before it", () => {
  const pc = machine();
  const path = transcript()
    .prompt("Build the shop")
    .run("make pack")
    .reply("Shall I go on?")
    .prompt("yes")
    .run("make heron")
    .save(pc.home);
  const second = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .find(({ message }) => message?.content === "yes");
  const read = (forgotten) => readTranscript(path, exclusionFrom({ projects: [], paths: [], forgotten })).episodes;
  const id = shortHash(`claude-code ${second.uuid}`);
  expect(read([])).toHaveLength(1);
  expect(read([id]).filter((episode) => JSON.stringify(episode).includes("heron"))).toMatchObject([{ id }]);
});
