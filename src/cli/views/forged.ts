import { join } from "node:path";
import type { Draft } from "../../../vault-schema/contents.ts";
import type { Check, ForgeRecord } from "../../../vault-schema/forge-record.ts";
import { newCommands } from "../../authoring/new-commands.ts";
import { skillPart } from "../../authoring/polish-prompt.ts";
import type { Forged } from "../../forge/run.ts";
import { costText, outcomeText, summaryOf } from "../../lifecycle/forge-summary.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, printJson, type Style, styled, warn } from "../terminal.ts";
import { printChanges } from "./changes.ts";
import type { NextStep } from "./next-steps.ts";
import { printNextSteps } from "./next-steps.ts";

const STYLES: Record<Check["outcome"], Style> = { passed: "green", failed: "red", unmeasured: "yellow" };
const EXIT_CODES: Record<ForgeRecord["status"], number> = {
  passed: 0,
  unproven: 0,
  closed: 0,
  open: 1,
  failed: 1,
  missed: 2,
  quarantined: 2,
};

function printResult(before: Draft, after: Draft): void {
  print();
  printChanges(skillPart({ ...before, name: after.name }), skillPart(after));
  for (const command of newCommands(after, { draft: before, seen: [], note: "" })) {
    print(styled("yellow", "New command, from the builder: "), command);
  }
}

function nextSteps({ record: { status, scope, name }, waiting, quarantined }: Forged): NextStep[] {
  if (waiting)
    return [
      ["Promote it", "promote", waiting.name],
      ["Take it back", "undo", waiting.name],
    ];
  if (quarantined) return [["Have the draft back", "restore", quarantined.name]];
  if (status === "quarantined")
    return [["Retire the skill, which is still live", "tier", name, "archived", "--second-opinion"]];
  if (status === "missed") return [["Change its description", "edit", name]];
  if (scope === "probes" || (status !== "open" && status !== "failed")) return [];
  const resume: NextStep = ["Go on from there", "forge", name, "--resume"];
  return status === "open" ? [resume, ["Give it up", "forge", name, "--close"]] : [resume];
}

/** Also sets the exit code. `before` is the draft that a whole forge began with. */
export function reportOutcome(
  vault: Vault,
  forged: Forged,
  before: Draft | undefined,
  { json }: { json?: true },
): void {
  const { record, waiting } = forged;
  const summary = summaryOf(record);
  // A script that runs the probes must not take "could not run" for a pass.
  process.exitCode = record.scope === "probes" && record.status === "unproven" ? 1 : EXIT_CODES[record.status];
  if (record.status === "failed" || record.status === "open") {
    warn(
      `wellworn: the ${record.scope} of ${record.name} ${record.status === "open" ? "stopped" : "failed"}: ${record.reason}`,
    );
  }
  if (json) {
    printJson({ ...summary, checks: record.checks, waiting: waiting?.name ?? null });
    return;
  }
  if (record.checks.length > 0) print();
  for (const { outcome, text } of record.checks) print(styled(STYLES[outcome], outcome.padEnd(12)), text);
  if (before && waiting) printResult(before, waiting);
  const isSaid = record.status === "failed" || record.status === "open";
  print(
    "\n",
    styled("bold", `${record.name}: ${summary.status}`),
    isSaid ? "; it is as it was." : `; ${outcomeText(summary)}.`,
  );
  print(styled("dim", `${costText(summary)}. The record: ${join(vault.dir, record.path)}`));
  printNextSteps(vault, nextSteps(forged));
}
