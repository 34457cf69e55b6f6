import type { Command } from "commander";
import { unique } from "../../../vault-schema/tally.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import type { Connection, MachineRecord } from "../../agents/connections.ts";
import { shownPath } from "../../agents/own-command.ts";
import { projectLinkFolder, userLinkFolders } from "../../agents/skill-folders.ts";
import { backupPath, type Wiring } from "../../agents/wiring/plan.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { HOSTS } from "../../hosts/index.ts";
import { setSetting } from "../../setup/config.ts";
import { chooseConnections, install, planInstall, sharedFiles } from "../../setup/install.ts";
import { addStarters, findStarters, type Starter } from "../../setup/starters.ts";
import { counted } from "../../text/wording.ts";
import { listShards } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm, requireTerminal } from "../ask.ts";
import { onVault } from "../command-spec.ts";
import { printFacts, printLabelled, printProse } from "../prose.ts";
import { print, printJson, styled, warn } from "../terminal.ts";
import { warnOfExclusions } from "../views/exclusions.ts";
import type { NextStep } from "../views/next-steps.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { printStarters } from "../views/starters.ts";
import { printDiff, reportFaults, wiringJson } from "../views/wiring.ts";
import { scopeOf, type WiringOptions, withWiringOptions } from "../wiring-options.ts";

const LABEL_WIDTH = 13;
const MOST_NAMED = 6;

interface Options extends WiringOptions {
  hooks: boolean;
  starters?: true | string[];
  /** Given by the welcome, which has asked its own questions and has its own advice. */
  nextSteps?: NextStep[];
}

/** The summary comes last, since a diff of this length pushes what is above it off the screen. */
function printPlan(vault: Vault, connections: Connection[], { changes }: Wiring): void {
  printDiff(changes);
  for (const connection of connections) {
    const { host, root, by } = connection;
    const folders = root ? [projectLinkFolder(host, root) ?? []].flat() : userLinkFolders(connection, vault.settings);
    const links =
      folders.length > 0
        ? `links in ${unique(folders).map(shownPath).join(" and ")}`
        : "nothing, since it has no known folder in a project";
    printLabelled(
      [styled("bold", HOSTS[host].title.padEnd(LABEL_WIDTH))],
      by === "install" ? `hooks, the MCP server, and ${links}` : links,
    );
  }
  printFacts({ Files: changes.map(({ path }) => shownPath(path)).join(", ") }, LABEL_WIDTH);
  print();
}

function printOutcome(
  vault: Vault,
  connections: Connection[],
  { changes, record }: Wiring & { record: MachineRecord },
  [starter]: string[],
  nextSteps: NextStep[] = [
    listShards(vault).length > 0 ? ["See what it has found", "report"] : ["Read your history now", "scan"],
  ],
): void {
  const links = unique(Object.values(record.linked).flatMap(({ names }) => names));
  const named = links.length > 0 && links.length <= MOST_NAMED ? `: ${links.join(", ")}` : "";
  const files = changes.length > 0 ? `${counted(changes.length, "file")} written` : "No file had to change";
  printProse(`${files}; ${counted(links.length, "skill")} linked${named}.`);
  for (const { path, before, backup } of changes) {
    if (before !== undefined && backup === "make") print(styled("dim", `Backup: ${shownPath(backupPath(path))}`));
  }
  const wired = connections.filter(({ by }) => by === "install");
  if (wired.length > 0) print("Each project's own skills are linked into that project when a session starts in it.");
  for (const { host } of wired.filter(({ host }) => wiringOf(host).trust)) {
    print(`${HOSTS[host].title} runs a hook only once you trust it. It asks when you next start it.`);
  }
  print(
    wired.length > 0
      ? "From the next session on, new history is read in the background."
      : "With no hooks, run scan and curate yourself.",
  );
  const removal: NextStep[] = starter ? [["Put a starter away", "dismiss", starter]] : [];
  printNextSteps(vault, [...nextSteps, ["Check the wiring", "doctor"], ...removal, ["Take it all out", "uninstall"]]);
}

function warnOfLinks({ linked }: MachineRecord): void {
  for (const [folder, { taken, failure }] of Object.entries(linked)) {
    for (const name of taken) warn(`Not linked: ${shownPath(folder)} has a ${name} that is not Wellworn's.`);
    if (failure) warn(`Not linked: ${failure}`);
  }
}

/** Nothing if the person cancels. */
async function chooseStarters(vault: Vault, { starters }: Options, asks: boolean): Promise<Starter[] | undefined> {
  if (starters) return findStarters(vault, starters === true ? undefined : starters);
  return asks ? (await import("../dialogs/install.ts")).askStarters(await findStarters(vault)) : [];
}

function declined(): false {
  print("Nothing was changed.");
  return false;
}

/** Returns whether it went ahead. */
export async function connectAgents(vault: Vault, options: Options): Promise<boolean> {
  const { dryRun, yes, json, nextSteps } = options;
  const connections = chooseConnections(scopeOf(options), options);
  const hosts = connections.map(({ host }) => host);
  const asks = !dryRun && !yes && !nextSteps;
  if (asks) requireTerminal("pass --yes to take the defaults, or --dry-run to see the diff");
  const isForUser = !options.project;
  const answers = asks ? await (await import("../dialogs/install.ts")).askSettings(vault.settings, { isForUser }) : {};
  const starters = answers && (await chooseStarters(vault, options, asks));
  if (!answers || !starters) return declined();
  const added = starters.flatMap(({ name, state }) => (state === "new" ? name : []));

  const plan = planInstall(vault, connections);
  if (!json || asks) {
    printPlan(vault, connections, plan);
    printStarters(vault, starters);
  }
  for (const path of sharedFiles(connections, plan)) {
    const fact = `Git tracks ${shownPath(path)}, and the change holds this machine's paths`;
    if (yes && !dryRun) throw new UserError(`${fact}; install without --project, or confirm it without --yes`);
    warn(`${fact}: keep it out of your commits.`);
  }
  if (dryRun) {
    if (json) printJson({ hosts, starters: added, ...wiringJson(plan) });
    else print("Dry run, nothing changed.");
    reportFaults(plan);
    return false;
  }
  if (!(await confirm("Go ahead?", options))) return declined();

  const { exclude } = vault.settings;
  for (const [key, value] of Object.entries(answers)) await setSetting(vault, key, value);
  if ("exclude.projects" in answers) await warnOfExclusions(vault, exclude);
  if (added.length > 0) await addStarters(vault, added);
  const done = await install(vault, connections);
  if (json) printJson({ hosts, starters: added, ...wiringJson(done) });
  else printOutcome(vault, connections, done, added, nextSteps);
  warnOfLinks(done.record);
  reportFaults(done);
  return true;
}

export default function define(command: Command): void {
  withWiringOptions(command)
    .option("--no-hooks", "link the skills, and wire nothing")
    .option("--starters [names]", "add the starter skills, or only these, between commas", (typed: string) =>
      typed.split(",").map((name) => name.trim()),
    )
    .option("-y, --yes", "take the defaults, and ask nothing")
    .action(onVault(connectAgents));
}
