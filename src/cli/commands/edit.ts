import { readFileSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { stem } from "../../../vault-schema/layout.ts";
import { editLesson } from "../../deciding/edit.ts";
import { findLive } from "../../lookup/find-lesson.ts";
import { readContents } from "../../vault/contents.ts";
import { readDecisionLog } from "../../vault/decision-log.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { settleIfPresent } from "../../writing/change-vault.ts";
import { onVault } from "../command-spec.ts";
import { editInEditor } from "../dialogs/editor.ts";
import { print } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";

interface Options {
  set?: Record<string, string>;
  answer?: (string | undefined)[];
  file?: string;
  json?: true;
}

function collectField(typed: string, fields: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ""] = /^([a-z][\w-]*)=(.*)$/is.exec(typed) ?? [];
  if (!key) throw new InvalidArgumentError("It should be KEY=VALUE.");
  return { ...fields, [key.toLowerCase()]: value.trim() };
}

function collectAnswer(typed: string, answers: (string | undefined)[] = []): (string | undefined)[] {
  const [, number, text = ""] = /^([1-9]\d?)(?:=(.*))?$/s.exec(typed) ?? [];
  if (!number) throw new InvalidArgumentError("It should be NUMBER=TEXT, or the number alone to take the guess.");
  answers[Number(number) - 1] = text;
  return answers;
}

async function openEditor(vault: Vault, name: string, json: boolean): Promise<void> {
  await settleIfPresent(vault);
  const contents = await readContents(vault);
  // A note that cannot be read is the one most in need of an editor.
  const broken = contents.unreadable.find(({ path }) => stem(path) === name || path.startsWith(`skills/${name}/`));
  const { path } = broken ?? findLive(name, contents);
  const [text, known] = [readText(vault.dir, path), (await readDecisionLog(vault)).length];
  await editInEditor(vault, path);
  const log = await readDecisionLog(vault);
  const logged = log.slice(0, log.length - known);
  if (logged.length > 0 || json) printDecided(logged, json);
  else print(readText(vault.dir, path) === text ? `${path} is unchanged.` : `Saved ${path}.`);
}

async function run(vault: Vault, name: string, { set, answer, file, json }: Options): Promise<void> {
  if (!set && !answer && file === undefined) return openEditor(vault, name, json === true);
  const text = file === undefined ? undefined : readFileSync(file === "-" ? 0 : file, "utf8");
  printDecided([await editLesson(vault, name, { text, fields: set ?? {}, answers: answer ?? [] })], json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "a draft or skill")
    .option("--set <key=value>", "set a field, or remove it with an empty value; may be repeated", collectField)
    .option("--answer <number=text>", "answer an open question; the number alone takes its guess", collectAnswer)
    .option("--file <path>", "replace the whole text; - reads standard input")
    .option("--json", "print [{name, action, reason}]")
    .action(onVault(run));
}
