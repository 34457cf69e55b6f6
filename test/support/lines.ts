import remarkParse from "remark-parse";
import { unified } from "unified";
import { writeMinedDraft } from "../../vault-schema/mined-draft.ts";
import { daysAgo } from "./drafts.ts";

export const HANDBOOK = "skills/shop-handbook/SKILL.md";

const CATEGORIES = { commands: "repeated-workflow", traps: "error-recovery", rules: "domain-pattern" };

/** What mining would hand over for a line. Without options, it is the command `make NAME` of the project shop. */
export function lineFinding(name, options = {}) {
  const { handbook = "commands", command = `make ${name}`, error = `no ${name} was found`, ...rest } = options;
  const isTrap = handbook === "traps";
  const { line = isTrap ? `\`${error}\`: run \`${command}\`.` : `Check ${name}: \`${command}\``, ...more } = rest;
  const { procedure = handbook === "rules" ? line : `1. Run \`${command}\``, project = "shop", ...fields } = more;
  const markdown = [
    `# About ${name}\n\n## Handbook line\n\n${line}`,
    isTrap && procedure && `## When to use\n\nUse when \`make all\` fails with \`${error}\`.`,
    procedure && `## Procedure\n\n${procedure}`,
  ];
  return {
    ...{ id: `${project}-${name}`, name, description: `About ${name}.`, origin: "mined", handbook },
    ...{ category: CATEGORIES[handbook], confidence: 90, occurrences: 4, projects: [project], sourceSession: "s1" },
    ...{ signature: [`${handbook === "rules" ? "use" : "command"} ${name}`], requires: [], related: [] },
    body: unified().use(remarkParse).parse(markdown.filter(Boolean).join("\n\n")).children,
    evidence: [],
    runs: [{ path: "ledger/shop/2026-01/2026-01-05-a-task-0123456789ab.md", label: "2026-01-05 A task", steps: [] }],
    ...fields,
  };
}

/** Writes the draft of a line as a scan would, into a vault that is created first if need be. */
export function addLine(machine, name, options) {
  if (!machine.has("config.yaml")) machine.run("curate");
  const finding = lineFinding(name, options);
  machine.write(`drafts/${name}.md`, writeMinedDraft(finding, { id: finding.id, name, generatedAt: daysAgo(1) }, []));
}

/** The items of a handbook, without their markers. */
export function linesOf(machine, path = HANDBOOK) {
  return machine.has(path) ? (machine.read(path).match(/(?<=^[-*] ).*/gm) ?? []) : [];
}

export function editHandbook(machine, change, path = HANDBOOK) {
  machine.write(path, change(machine.read(path)));
}

/** The line that `addLine` gives a command. */
export function check(name) {
  return `Check ${name}: \`make ${name}\``;
}
