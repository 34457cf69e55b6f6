import type { Command } from "commander";
import * as z from "zod";
import { AREAS } from "../src/cli/areas.ts";
import type { CommandSpec } from "../src/cli/command-spec.ts";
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

function commandSection(command: Command, { example }: CommandSpec): string {
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [
      `\`${argument.name()}\``,
      prose(help.argumentDescription(argument)),
    ]),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((option) => [`\`${option.flags}\``, prose(help.optionDescription(option))]),
  ];
  return [
    `### ${command.name()}`,
    `${command.description()}.`,
    ["```sh", help.commandUsage(command), `wellworn ${example}`, "```"].join("\n"),
    ...(rows.length > 0 ? [table(["Argument", "Meaning"], rows)] : []),
  ].join("\n\n");
}

async function commandsPage(): Promise<string> {
  const { commands } = await buildProgram(() => true);
  const areas = Object.entries(AREAS).flatMap(([area, specs]) => [
    `## ${area}`,
    ...specs.flatMap((spec) => {
      const command = commands.find((candidate) => candidate.name() === spec.name);
      return command && !spec.hidden ? commandSection(command, spec) : [];
    }),
  ]);
  const intro = `Every command takes \`--help\` and \`--vault DIR\`. Without that, the vault is \`WELLWORN_VAULT\` or \`~/.wellworn\`.
\`wellworn\` alone is \`wellworn status\`; on a terminal with no vault yet, it offers the first scan and \`install\`.
\`--help\` lists the everyday commands, and \`help --all\` every one. The exit code is 0 for success, 1 for a failure, and 2 for bad usage or a failed
check. Progress shows only on a terminal, and \`NO_COLOR\` is honoured. Each command below has its usage, then an example.`;
  return `${[NOTICE, "# Commands", intro, ...areas].join("\n\n")}\n`;
}

function settingsPage(): string {
  const intro = `Settings are in the vault's \`config.yaml\`. Edit it, or run \`wellworn config KEY VALUE\`, where a list goes
between commas. An unknown key or a bad value stops every command with the line at fault, since a misspelt exclusion must
not pass unnoticed. [config.schema.json](../schemas/config.schema.json) gives editors completion.`;
  const rows = listSettings().map(({ key, fallback, description }) => [
    `\`${key}\``,
    `\`${typeof fallback === "string" && fallback ? fallback : JSON.stringify(fallback)}\``,
    prose(description),
  ]);
  return `${[NOTICE, "# Settings", intro, table(["Key", "Default", "Meaning"], rows)].join("\n\n")}\n`;
}

/** By path from the repository's root. A test compares them with the committed ones. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const schemas = Object.entries(SCHEMAS).map(([name, schema]) => [
    `schemas/${name}.schema.json`,
    `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`,
  ]);
  return {
    ...Object.fromEntries(schemas),
    "docs/commands.md": await commandsPage(),
    "docs/settings.md": settingsPage(),
  };
}
