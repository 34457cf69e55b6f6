// Running forges and waiting drafts, after the person's own status line.
import { join } from "node:path";
import { CONFIG } from "../../../vault-schema/layout.ts";
import { stripControl } from "../../redact/control.ts";
import { cached } from "../../vault/cache.ts";
import { runningForges } from "../../vault/forge-progress.ts";
import { branchesPath } from "../../vault/git.ts";
import type { Located } from "../../vault/machine-state.ts";
import { stampOf } from "../../vault/stamp.ts";
import { ownLine } from "./own-line.ts";

/** A commit or a new draft shows at once. An edit inside a draft shows within this time. */
const RECOUNT_MS = 60_000;

function waitingDrafts(vault: Located): Promise<number> {
  const watched = [join(vault.dir, CONFIG), join(vault.dir, "drafts"), branchesPath(vault.dir)];
  const key = [Math.floor(Date.now() / RECOUNT_MS), ...watched.map(stampOf)].join();
  return cached(vault, "waiting-drafts", key, async () => {
    const [{ previewCuration }, { openVault }] = [
      await import("../../curating/curate.ts"),
      await import("../../vault/vault.ts"),
    ];
    const { verdicts } = await previewCuration(await openVault(vault.dir));
    return verdicts.filter(({ action }) => action === "hold").length;
  });
}

async function ourPart(vault: Located): Promise<string> {
  const forges = runningForges(vault).map(({ name, stage }) => `forging ${name} (${stage.toLowerCase()})`);
  const waiting = await waitingDrafts(vault);
  const parts = [...forges, ...(waiting > 0 ? [waiting === 1 ? "1 draft waits" : `${waiting} drafts wait`] : [])];
  return parts.length > 0 ? stripControl(`Wellworn: ${parts.join(", ")}`) : "";
}

/** Empty when there is nothing to say. A vault that cannot be read must not cost the person their own line. */
export async function statusLine(vault: Located, after: string | undefined): Promise<string> {
  const parts = await Promise.all([
    after ? ownLine(vault, after).catch(() => "") : "",
    ourPart(vault).catch(() => "Wellworn: the vault cannot be read; run doctor"),
  ]);
  const line = parts.filter(Boolean).join(" · ");
  return line && `${line}\n`;
}
