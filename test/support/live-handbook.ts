import { daysAgo, draftText } from "./drafts.ts";

export const TESTS = "Run the tests: `uv run pytest <path>` in `api/`";
export const TRAP = {
  text: "`make assets` fails with `sprite sheet is missing`: run `make sprites` first.",
  category: "error-recovery",
  steps: ["make sprites"],
  more: "\n## When to use\nUse when `make assets` fails with `sprite sheet is missing`.\n",
};

/** The draft of a line. */
export function lineDraft(name, section, { text, more = "", ...fields }) {
  return draftText(name, { handbook: section, ...fields, more: `${more}\n## Handbook line\n${text}\n` });
}

/**
 * A handbook as the curator leaves it, by section. A line that is a string is one that the person typed. Any other has
 * a note with these fields. `project` is null for the one that applies everywhere.
 */
export function addHandbook(machine, sections, project = "shop") {
  if (!machine.has("config.yaml")) machine.run("curate");
  const name = project ? `${project}-handbook` : "handbook";
  const body = Object.entries(sections).flatMap(([section, lines]) => [
    `\n## ${section[0].toUpperCase()}${section.slice(1)}`,
    ...lines.map((line, index) => {
      if (typeof line === "string") return `- ${line}`;
      const archived = { archived_as: "handbook", archived_by: "curator", archived_at: daysAgo(1) };
      const note = `${name}-${section}-${index}`;
      machine.write(
        `archive/${note}.md`,
        lineDraft(note, section, { project: project ?? undefined, ...archived, ...line }),
      );
      return `- ${line.text}`;
    }),
  ]);
  const metadata = `metadata:\n  category: handbook\n${project ? `  project: ${project}\n` : ""}`;
  machine.write(
    `skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: How things run.\n${metadata}---\n${body.join("\n")}\n`,
  );
  machine.run("curate");
}
