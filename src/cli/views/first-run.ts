import { bestBy } from "../../../vault-schema/tally.ts";
import { shownPath } from "../../agents/own-command.ts";
import type { Discovery } from "../../capture/discover.ts";
import { type Curation, curate, previewCuration } from "../../curating/curate.ts";
import { handbooksIn } from "../../handbook/read.ts";
import { readProjectLines } from "../../instructions/plan.ts";
import type { Costs } from "../../looking/costs/costs.ts";
import { readCosts } from "../../looking/costs/index.ts";
import { currentProject } from "../../lookup/which-project.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { readKey } from "../ask.ts";
import { printFacts, printProse } from "../prose.ts";
import { print, styled } from "../terminal.ts";
import { printCosts } from "./costs.ts";
import type { NextStep } from "./next-steps.ts";
import { stepsForDrafts } from "./pending.ts";
import { countsOf, pausedNotice, warnOfNotices } from "./plan.ts";
import { printProjectLines } from "./project-lines.ts";
import { printScanReport, scanWithProgress } from "./scan.ts";

/** What the first run prints after the costs, with a handbook of the usual size. */
const CLOSING_ROWS = 24;
const PROMPT_ROWS = 3;

const GLOSSARY =
  "The ledger has an entry for each task in your history. What recurs there becomes a draft, and the curator " +
  "promotes those that are proven and harmless to skills or handbook lines.";

/** Waits while the costs are read, where what follows would push them off the screen. */
async function pageCosts(vault: Vault, costs: Costs): Promise<void> {
  const rows = process.stdout.rows || Number.POSITIVE_INFINITY;
  const taken = printCosts(vault, costs, { height: rows - PROMPT_ROWS });
  if (taken === 0 || taken + CLOSING_ROWS <= rows) return;
  await readKey(["\r", " ", "y"], styled("dim", "Press Enter to see what Wellworn did. "));
  print();
}

/** The whole pipeline: what it found, and then what it did. Nothing is returned while the curator is paused. */
export async function scanAndCurate(
  vault: Vault,
  transcripts: Discovery,
  { isPaged = false } = {},
): Promise<Curation | undefined> {
  const report = await scanWithProgress(vault, transcripts);
  const curation = await curate(vault);
  const costs = await readCosts(vault, await previewCuration(vault));
  await (isPaged ? pageCosts : printCosts)(vault, costs);
  printScanReport(report);
  if (curation) warnOfNotices(vault, curation);
  else print(pausedNotice(vault));
  return curation;
}

/** The handbook of the project that the person is in or, outside any, the fullest. */
async function printNearestHandbook(vault: Vault): Promise<void> {
  const fullest = bestBy(handbooksIn(await readContents(vault)), ({ lines }) => lines.length);
  const project = (await currentProject(vault)) ?? fullest?.project;
  if (project === undefined) return;
  const handbook = await readProjectLines(vault, project);
  print(handbook.lines.length > 0 ? `\nConnected agents are told this as a session starts in ${project}:\n` : "");
  printProjectLines(handbook);
}

/** Scans, curates and shows a handbook. Returns what the person may want to do next. */
export async function showFirstRun(
  vault: Vault,
  transcripts: Discovery,
  { isPaged = false } = {},
): Promise<NextStep[]> {
  const curation = await scanAndCurate(vault, transcripts, { isPaged });
  printFacts({
    Curator: curation ? countsOf(curation) : "",
    Changed: `only the vault, ${shownPath(vault.dir)}`,
  });
  print();
  printProse(styled("dim", GLOSSARY));
  await printNearestHandbook(vault);
  const waiting = curation?.verdicts.filter(({ action }) => action === "hold") ?? [];
  return [...stepsForDrafts(vault, waiting), ["See every row", "report", "--all"], ["Browse the vault", "site"]];
}
