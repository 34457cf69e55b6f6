import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { faultText, UserError } from "../../../vault-schema/user-error.ts";
import { shellQuote } from "../../agents/own-command.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { settleIfPresent } from "../../writing/change-vault.ts";
import { confirm, hasTerminal, requireTerminal } from "../ask.ts";
import { warn } from "../terminal.ts";

/** Opens a note in the person's editor, again while it cannot be read, and commits what they saved. */
export async function editInEditor(vault: Vault, path: string): Promise<void> {
  const chosen = process.env.VISUAL || process.env.EDITOR;
  if (!chosen) requireTerminal("pass --set, --answer or --file");
  const editor = chosen || (process.platform === "win32" ? "notepad" : "vi");
  for (;;) {
    // As git does, since the setting may hold arguments, such as `code --wait`.
    const { status } = spawnSync(`${editor} ${shellQuote(join(vault.dir, path))}`, { shell: true, stdio: "inherit" });
    if (status !== 0) throw new UserError(`the editor, ${editor}, failed; set VISUAL or EDITOR to one that works`);
    const fault = (await readContents(vault)).unreadable.find((note) => note.path === path);
    if (fault && hasTerminal()) warn(faultText(fault));
    if (fault && hasTerminal() && (await confirm("Open it again?", {}))) continue;
    await settleIfPresent(vault);
    if (fault) throw new UserError(faultText(fault), 2);
    return;
  }
}
