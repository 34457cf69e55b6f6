import manifest from "../../../package.json" with { type: "json" };
import { shownPath } from "../../agents/own-command.ts";
import { findTranscripts } from "../../capture/discover.ts";
import { HOSTS } from "../../hosts/index.ts";
import { setSetting } from "../../setup/config.ts";
import { detectHosts } from "../../setup/install.ts";
import { plainText, series } from "../../text/series.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { readKey, requireTerminal } from "../ask.ts";
import { connectAgents } from "../commands/install.ts";
import { printProse } from "../prose.ts";
import { print } from "../terminal.ts";
import { showDemo } from "../views/demo.ts";
import { showFirstRun } from "../views/first-run.ts";
import { CONNECT, type NextStep, printNextSteps } from "../views/next-steps.ts";
import { noHistoryNotice } from "../views/scan.ts";
import { askExclusions } from "./install.ts";

/** Enter means yes, so this is only for what leaves the person's own files as they are. */
async function offer(question: string): Promise<boolean> {
  return /^[y\r]$/.test((await readKey(["y", "n", "\r"], `\n${question} [Y/n] `)) ?? "");
}

async function mayScan(vault: Vault): Promise<boolean> {
  const key = await readKey(["y", "l", "n", "\r"], "\nRead them? [Y]es  [l]eave some projects out  [n]o  ");
  if (key !== "l") return key === "y" || key === "\r";
  const answers = await askExclusions(vault.settings);
  for (const [setting, value] of Object.entries(answers ?? {})) await setSetting(vault, setting, value);
  return answers !== undefined;
}

async function offerInstall(vault: Vault, steps: NextStep[]): Promise<void> {
  const agents = plainText(series(detectHosts().map((host) => HOSTS[host].title)));
  const isWanted = agents !== "" && (await offer(`Connect ${agents}? You see each change first.`));
  if (isWanted) print();
  const isConnected = isWanted && (await connectAgents(vault, { hooks: true, nextSteps: steps }));
  if (!isConnected) printNextSteps(vault, [CONNECT, ...steps]);
}

export async function welcome(vault: Vault): Promise<void> {
  requireTerminal("run `scan`, `curate` and `install --yes`");
  const transcripts = findTranscripts([]);
  printProse(manifest.description);
  print();
  if (transcripts.files.length === 0) {
    printProse(noHistoryNotice([]));
    if (await offer("See what it finds in a made-up one?")) await showDemo();
    return offerInstall(vault, []);
  }
  printProse(
    `This machine has ${counted(transcripts.files.length, "transcript")}. Reading them calls no model, sends nothing ` +
      `anywhere, and writes only to a new vault in ${shownPath(vault.dir)}.`,
  );
  if (!(await mayScan(vault))) {
    print("Nothing was changed.");
    return printNextSteps(vault, [
      ["Read your history", "scan"],
      ["See an example", "demo"],
    ]);
  }
  print();
  await offerInstall(vault, await showFirstRun(vault, transcripts, { isPaged: true }));
}
