import { readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { UserError } from "../../../vault-schema/user-error.ts";
import type { Erasure } from "../../forgetting/erase.ts";
import { type Forgotten, forget, planForget, type Subject } from "../../forgetting/forget.ts";
import { counted, grouped } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm, hasTerminal } from "../ask.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { narrator, printJson } from "../terminal.ts";

interface Options extends Flags {
  project?: string;
  string?: string | true;
}

const MOST_LISTED = 8;

/** On the command line, the string would enter the shell's history. */
async function readString(): Promise<string> {
  if (!hasTerminal()) return readFileSync(0, "utf8");
  const { isCancel, password } = await import("@clack/prompts");
  const typed = await password({ message: "The string to forget" });
  if (isCancel(typed)) throw new UserError("nothing was forgotten");
  return typed;
}

async function subjectOf(episodes: string[], { project, string }: Options): Promise<Subject> {
  if (episodes.length > 0 === (project !== undefined || string !== undefined)) {
    throw new UserError("name one thing to forget: entries by id or path, --project NAME, or --string", 2);
  }
  if (project !== undefined) return { project };
  if (string === undefined) return { episodes };
  return { text: string === true || string === "-" ? await readString() : string };
}

/** Drafts and skills are all named, since a person may have worked on them. */
function listed(verb: string, paths: string[]): string[] {
  if (paths.length === 0) return [];
  const isLesson = (path: string): boolean => /^(drafts|skills)\//.test(path);
  const shown = [...paths.filter(isLesson), ...paths.filter((path) => !isLesson(path)).slice(0, MOST_LISTED)];
  const rest = paths.length > shown.length ? [`and ${grouped(paths.length - shown.length)} more`] : [];
  return [`${verb} ${counted(paths.length, "file")}:`, ...[...shown, ...rest].map((line) => `  ${line}`)];
}

function describePlan(subject: Subject, { removed, changed, olderVersions, messages, commits }: Erasure): string[] {
  const isAbsent = removed.length + changed.length + olderVersions + messages === 0;
  return [
    ...(isAbsent ? ["It is nowhere in the vault or its history. A tombstone will keep it out of later scans."] : []),
    ...listed("This removes", removed),
    ...listed("text" in subject ? "This blanks it in" : "This takes its traces out of", changed),
    `It rewrites all ${counted(commits, "commit")}, with ${counted(olderVersions, "older version")} of files and ${counted(messages, "message")}, and clears it from the cache.`,
    ...("project" in subject ? ["Later work in that project is not captured either."] : []),
    "It cannot be undone.",
  ];
}

function describeRest(subject: Subject, { strays, changed, hasRemote }: Forgotten): string[] {
  const keepsWords = !("text" in subject) && changed.some((path) => /^(drafts|skills|archive)\//.test(path));
  return [
    `The host's own transcript still has it. ${"text" in subject ? "If it is a credential, revoke it." : "Delete it there as well."}`,
    ...(keepsWords ? ["Skills and edited drafts that cited it keep their own text; read them through."] : []),
    ...(hasRemote
      ? ["The vault's git remote and its other clones have the old history until `sync` replaces it."]
      : []),
    ...strays.map((path) => `${path} is not in git and still holds it; remove it there yourself.`),
  ];
}

async function run(vault: Vault, episodes: string[], options: Options): Promise<void> {
  const subject = await subjectOf(episodes, options);
  const say = narrator(options);
  const { tombstone, erasure } = await planForget(vault, subject);
  for (const line of describePlan(subject, erasure)) say(line);
  if (options.dryRun) return options.json ? printJson(erasure) : undefined;
  if (!(await confirm("Forget it?", options))) return say("Nothing changed.");
  const forgotten = await forget(vault, tombstone);
  for (const line of ["\nForgotten.", ...describeRest(subject, forgotten)]) say(line);
  if (options.json) printJson(forgotten);
}

export default function define(command: Command): void {
  command
    .argument("[entry...]", "ledger entries, by id or path")
    .option("--project <name>", "a project, with its drafts, skills and decisions")
    .addOption(
      new Option(
        "--string [text]",
        "a leaked string; without the text, it is asked for or read from standard input",
      ).conflicts("project"),
    )
    .option("--dry-run", "only show what it would do")
    .option("-y, --yes", "do not ask")
    .option("--json", "print JSON")
    .action(onVault(run));
}
