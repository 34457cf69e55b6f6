import type { Command } from "commander";
import type { Diagnosis } from "../../setup/doctor/diagnosis.ts";
import { diagnose } from "../../setup/doctor/index.ts";
import { type Flags, vaultDirOf } from "../command-spec.ts";
import { print, printJson, type Style, styled } from "../terminal.ts";

const STYLES: Record<Diagnosis["state"], Style> = { ok: "green", note: "yellow", fail: "red" };

async function run({ json }: Flags, command: Command): Promise<void> {
  const diagnoses = await diagnose(vaultDirOf(command));
  if (diagnoses.some(({ state }) => state === "fail")) process.exitCode = 2;
  if (json) return printJson(diagnoses);
  const width = Math.max(...diagnoses.map(({ check }) => check.length)) + 2;
  for (const { check, state, found, fix } of diagnoses) {
    print(styled(STYLES[state], state.padEnd(6)), styled("bold", check.padEnd(width)), found);
    if (fix) print(" ".repeat(width + 6), styled("dim", "Fix: "), fix);
  }
}

export default function define(command: Command): void {
  command.option("--json", "print [{check, state, found, fix}]").action(run);
}
