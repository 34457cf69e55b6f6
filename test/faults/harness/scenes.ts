// Machines on which a command has real work to do.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { desk } from "../../support/connected.ts";
import { addDraft } from "../../support/drafts.ts";
import { machine } from "../../support/machine.ts";
import { saveReleases } from "../../support/release.ts";

const SETTINGS = `${JSON.stringify({ model: "mine", notes: "Keep these. ".repeat(900) }, null, 2)}\n`;

function firstScan() {
  const m = desk();
  saveReleases(m, 4, { folder: m.project });
  return { m, args: ["scan"] };
}

function laterScan() {
  const scene = firstScan();
  scene.m.run("scan");
  saveReleases(scene.m, 3, { folder: scene.m.project, day: 20 });
  addDraft(scene.m, "typed", { confidence: 60 });
  return scene;
}

function curation() {
  const { m } = firstScan();
  m.install();
  m.run("scan");
  addDraft(m, "good");
  addDraft(m, "everywhere", { project: undefined });
  addDraft(m, "weak", { confidence: 20 });
  addDraft(m, "unwanted", { status: "rejected" });
  return { m, args: ["curate"] };
}

function installation() {
  const { m } = firstScan();
  m.run("scan");
  addDraft(m, "good");
  addDraft(m, "everywhere", { project: undefined });
  m.run("curate");
  m.write("../.claude/settings.json", SETTINGS);
  m.write("../shop/.git/info/exclude", "mine.txt\n".repeat(900));
  mkdirSync(join(m.home, ".codex"));
  return { m, args: ["install", "--yes", "--host", "claude-code", "--host", "codex", "--host", "gemini"] };
}

/** Two machines with work of their own meet. The remote lies in the home, so that it is put back with it. */
function synchronisation() {
  const [{ m }, other] = [firstScan(), machine()];
  const remote = join(m.home, "remote.git");
  m.gitIn(m.home, "init", "--bare", "--quiet", remote);
  const args = ["sync", remote, "--yes"];
  saveReleases(other, 2, { folder: m.project, day: 20 });
  other.run("scan");
  addDraft(other, "theirs", { status: "approved" });
  other.run(...args);
  m.run("scan");
  addDraft(m, "ours");
  return { m, args };
}

export const SCENES = {
  "a first scan": firstScan,
  "a later scan": laterScan,
  "a curation": curation,
  "an install": installation,
  "a sync": synchronisation,
};
