// Traps that are not about their project are offered for every project, with one key each.
import type { Draft } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { keepInProject, scope } from "../../deciding/reshape.ts";
import { lineOf } from "../../handbook/read.ts";
import type { Vault } from "../../vault/vault.ts";
import { readKey } from "../ask.ts";
import { print, styled, warn } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";
import { printMarkdown } from "../views/lesson.ts";

export async function offerEverywhere(vault: Vault, notes: Draft[]): Promise<void> {
  for (const note of notes) {
    const subject = note.about === "machine" ? "this machine" : "a program";
    print(styled("dim", `\nThis line of the handbook is about ${subject}, and not about ${note.projects[0]}:`));
    printMarkdown(`- ${lineOf(note)}`);
    const labels = `\n[g]lobal: tell it in every project  [k]eep it in ${note.projects[0]}  [s]kip  [q]uit  `;
    const key = (await readKey(["g", "k", "s", "q"], styled("bold", note.name), labels)) ?? "q";
    if (key === "q") return;
    if (key === "s") continue;
    try {
      printDecided([await (key === "g" ? scope(vault, note.path, []) : keepInProject(vault, note))]);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warn(error.message);
    }
  }
}
