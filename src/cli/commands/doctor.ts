import type { Command } from "commander";
import type { Diagnosis } from "../../setup/doctor/diagnosis.ts";
import { diagnose } from "../../setup/doctor/index.ts";
import { type Flags, vaultDirOf } from "../command-spec.ts";
import { printLabelled } from "../prose.ts";
import { print, printJson, type Style, styled } from "../terminal.ts";

const STYLES: Record<Diagnosis["state"], Style> = { ok: "green", note: "yellow", fail: "red" };

async function run({ json }: Flags, command: Command): Promise<void> {
  const diagnoses = await diagnose(vaultDirOf(command));
  if (diagnoses.some(({ state }) => state === "fail")) process.exitCode = 2;
  if (json) return printJson(diagnoses);
  const width = Math.max(...diagnoses.map(({ check }) => check.length)) + 2;
  for (const { check, state, found, fix } of diagnoses) {
    printLabelled([styled(STYLES[state], state.padEnd(6)), styled("bold", check.padEnd(width))], found);
    const label = [" ".repeat(width + 6), styled("dim", "Fix: ")];
    // What does not end as a sentence ends in a command, which has to be pasted whole.
    if (fix?.endsWith(".")) printLabelled(label, fix);
    else if (fix) print(...label, fix);
  }
}

export default function define(command: Command): void {
  command.option("--json", "print [{check, state, found, fix}]").action(run);
}
