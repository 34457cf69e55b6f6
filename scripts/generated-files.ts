import type { Command } from "commander";
import * as z from "zod";
import { AREAS } from "../src/cli/areas.ts";
import { buildProgram } from "../src/cli/program.ts";
import { decisionFields } from "../vault-schema/decision.ts";
import { draftFields } from "../vault-schema/draft-fields.ts";
import { forgeFields } from "../vault-schema/forge-record.ts";
import { listSettings, settingsSchema } from "../vault-schema/settings.ts";
import { skillFields } from "../vault-schema/skill.ts";

const NOTICE = "<!-- Written by `npm run generate`. -->";
const SCHEMAS = {
  config: settingsSchema,
  draft: draftFields,
  skill: skillFields,
  decision: decisionFields,
  forge: forgeFields,
};

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

function prose(text: string): string {
  return text.replace(/[<*]/g, "\\$&");
}

/** Options and examples are left to each command's `--help`. */
function commandItem(command: Command): string {
  const usage = command
    .createHelp()
    .commandUsage(command)
    .replace(/^wellworn | \[options\]/g, "");
  return `- \`${usage}\`: ${prose(command.description())}.`;
}

async function commandSections(): Promise<string[]> {
  const { commands } = await buildProgram(() => true);
  const areas = Object.entries(AREAS).flatMap(([area, specs]) => {
    const shown = specs.filter(({ hidden }) => !hidden);
    const items = shown.flatMap((spec) => commands.filter((command) => command.name() === spec.name).map(commandItem));
    return [`### ${area}`, items.join("\n")];
  });
  const intro = `\`wellworn --help\` lists the everyday commands, and \`help --all\` every one. \`wellworn COMMAND --help\` gives its options and an
example. Scripts should use \`--json\`, since the text may change. The exit code is 0 for success, 1 for a failure, and 2 for
bad usage or a failed check. Every command takes \`--vault DIR\`, and honours \`NO_COLOR\`.`;
  return ["## Commands", intro, ...areas];
}

function settingSections(): string[] {
  const intro = `Edit the vault's \`config.yaml\`, or run \`wellworn config KEY VALUE\`, where a list goes between commas. An unknown key or a
bad value stops every command, since a misspelt exclusion must not pass unnoticed.`;
  const rows = listSettings().map(({ key, fallback, description }) => [
    `\`${key}\``,
    `\`${typeof fallback === "string" && fallback ? fallback : JSON.stringify(fallback)}\``,
    prose(description),
  ]);
  return ["## Settings", intro, table(["Key", "Default", "Meaning"], rows)];
}

async function referencePage(): Promise<string> {
  return `${[NOTICE, "# Commands and settings", ...(await commandSections()), ...settingSections()].join("\n\n")}\n`;
}

/** By path from the repository's root. A test compares them with the committed ones. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const schemas = Object.entries(SCHEMAS).map(([name, schema]) => [
    `schemas/${name}.schema.json`,
    `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`,
  ]);
  return {
    ...Object.fromEntries(schemas),
    "docs/commands.md": await referencePage(),
  };
}
