import { COMMITTER } from "../../src/vault/commit-message.ts";

const DAY = 24 * 60 * 60 * 1000;

export function daysAgo(days) {
  return `${new Date(Date.now() - days * DAY).toISOString().slice(0, 19)}Z`;
}

/** A ready draft with steps of its own. A field set to undefined is left out. */
export function draftText(name, { steps = [`make ${name}`], more = "", ...fields } = {}) {
  const all = {
    name,
    description: `Do ${name}.`,
    category: "repeated-workflow",
    confidence: 90,
    occurrences: 5,
    project: "shop",
    generated_at: daysAgo(1),
    ...fields,
  };
  const frontMatter = Object.entries(all).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`));
  const procedure = steps.map((step, index) => `${index + 1}. Run \`${step}\``);
  return ["---", ...frontMatter, "---", "# Title", "", "## Procedure", ...procedure, more].join("\n");
}

/** Writes a draft into a machine's vault, which is created first if need be. */
export function addDraft(machine, name, options = {}) {
  if (!machine.has("config.yaml")) machine.createVault();
  const { file = name, ...rest } = options;
  // With the very time of the draft that became a skill, it would be that draft, saved again by an editor.
  const later = machine.has(`skills/${file}`) && { generated_at: daysAgo(0.9) };
  machine.write(`drafts/${file}.md`, draftText(name, { ...later, ...rest }));
}

/** Runs the curator, and returns its actions by draft. */
export function curated(machine, ...args) {
  return Object.fromEntries(machine.json("curate", ...args).map(({ name, action }) => [name, action]));
}

/** Commits the vault's files as a curator with laxer rules would have. */
export function commitAsCurator(machine, subject) {
  machine.git("add", "--all");
  machine.git("-c", `user.name=${COMMITTER.name}`, "commit", "--message", subject, "--message", "Decided-By: curator");
}
