import { accessSync, constants } from "node:fs";
import { faultText } from "../../../vault-schema/user-error.ts";
import { ownCommand } from "../../agents/own-command.ts";
import { handbookFaults } from "../../handbook/faults.ts";
import { readContents } from "../../vault/contents.ts";
import { inspectWorkTree } from "../../vault/edits.ts";
import { gitFolder } from "../../vault/git.ts";
import { ledgerFaults } from "../../vault/ledger.ts";
import { hasRepository, type Vault } from "../../vault/vault.ts";
import { refuseMidOperation, refuseUnsettled } from "../../vault/writer.ts";
import { type Diagnosis, orOk } from "./diagnosis.ts";

/** Throws what a write would throw. */
export function checkGit(vault: Vault): Diagnosis[] {
  const { dir } = vault;
  if (!hasRepository(vault)) {
    return [{ check: "git", state: "note", found: `There is no vault in ${dir} yet.`, fix: ownCommand(vault, "scan") }];
  }
  for (const folder of [dir, gitFolder(dir)]) accessSync(folder, constants.W_OK);
  refuseMidOperation(dir);
  const tree = inspectWorkTree(dir, { readOnly: true });
  refuseUnsettled(dir, tree);
  return [{ check: "git", state: "ok", found: `${dir} is on ${tree.branch}, and can be written.` }];
}

export async function checkNotes(vault: Vault): Promise<Diagnosis[]> {
  const contents = await readContents(vault);
  const faults = [...contents.unreadable, ...handbookFaults(contents), ...(await ledgerFaults(vault))];
  return orOk(
    "notes",
    faults.map((fault) => ({ state: "fail", found: faultText(fault), fix: `Edit that line in ${vault.dir}.` })),
    "Every note can be read.",
  );
}
