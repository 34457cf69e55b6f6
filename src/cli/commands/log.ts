import type { Command } from "commander";
import { appliesTo } from "../../../vault-schema/contents.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { listDecisions } from "../../looking/log.ts";
import { unknownName } from "../../lookup/unknown-name.ts";
import { checkProjects } from "../../lookup/which-project.ts";
import { counted } from "../../text/wording.ts";
import { readContents } from "../../vault/contents.ts";
import type { LoggedDecision } from "../../vault/decision-log.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { print, printJson } from "../terminal.ts";
import { printDecisions } from "../views/decided.ts";
import { wholeNumber } from "../whole-number.ts";

interface Options {
  project?: string;
  limit: number;
  json?: true;
}

/** Under any name that it has had. */
function about(name: string, log: LoggedDecision[]): LoggedDecision[] {
  const ids = new Set(log.filter((decision) => decision.name === slugify(name)).map(({ id }) => id));
  if (ids.size > 0) return log.filter(({ id }) => ids.has(id));
  throw unknownName("decision", name, log);
}

async function run(vault: Vault, name: string | undefined, { project, limit, json }: Options): Promise<void> {
  const log = await listDecisions(vault);
  if (project !== undefined) await checkProjects(vault, [project], await readContents(vault));
  const wanted = (name === undefined ? log : about(name, log)).filter(
    (decision) => project === undefined || appliesTo(decision, project),
  );
  const shown = limit > 0 ? wanted.slice(0, limit) : wanted;
  if (json) return printJson(shown.map(({ byHand: _byHand, ...decision }) => decision));
  if (shown.length === 0) return print("Nothing has been decided yet.");
  printDecisions(shown);
  if (shown.length < wanted.length) print(`\n${counted(wanted.length - shown.length, "older one")}: pass --limit 0.`);
}

export default function define(command: Command): void {
  command
    .argument("[name]", "only the decisions on this draft or skill")
    .option("--project <name>", "only those that touch this project")
    .option("-n, --limit <count>", "how many; 0 for all", wholeNumber, 30)
    .option("--json", "print JSON")
    .action(onVault(run));
}
