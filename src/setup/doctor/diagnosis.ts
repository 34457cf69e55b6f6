import type { MachineRecord } from "../../agents/connections.ts";
import type { Vault } from "../../vault/vault.ts";

export interface Diagnosis {
  check: string;
  /** A `note` is worth knowing, and does not fail the command. */
  state: "ok" | "note" | "fail";
  found: string;
  fix?: string;
}

/** A diagnosis before it is given the name of its check. */
export type Symptom = Omit<Diagnosis, "check">;

export type Check = (vault: Vault, record: MachineRecord) => Diagnosis[] | Promise<Diagnosis[]>;

export function orOk(check: string, problems: Symptom[], found: string): Diagnosis[] {
  return problems.length > 0 ? problems.map((problem) => ({ check, ...problem })) : [{ check, state: "ok", found }];
}
