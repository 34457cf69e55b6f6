import { type Command, Option } from "commander";
import type { Draft } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { scopeFor } from "../../authoring/add-draft.ts";
import type { Gap } from "../../authoring/gaps.ts";
import { MAX_DESCRIPTION_LENGTH, newFromEntries, newFromText } from "../../authoring/new-draft.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { print, printJson, styled, warn } from "../terminal.ts";
import { printLesson } from "../views/lesson.ts";
import { lessonJson } from "../views/lesson-json.ts";
import { printNextSteps } from "../views/next-steps.ts";

interface Options {
  from?: string;
  session?: string | true;
  name?: string;
  project?: string;
  everywhere?: true;
  json?: true;
}

/** Stops reading once the limit is passed, so an endless pipe is refused too. */
async function readPiped(): Promise<string> {
  if (process.stdin.isTTY) throw new UserError("give a description, pipe one in, or pass --from or --session", 2);
  let text = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    text += chunk;
    if (text.length > MAX_DESCRIPTION_LENGTH) break;
  }
  return text;
}

async function makeDraft(vault: Vault, words: string[], options: Options): Promise<{ draft: Draft; gaps: Gap[] }> {
  const { from, session, name } = options;
  const scope = await scopeFor(vault, options, process.cwd());
  if (from === undefined && session === undefined) {
    const text = words.length === 0 || words.join() === "-" ? await readPiped() : words.join(" ");
    return newFromText(vault, text, { name, ...scope });
  }
  if (words.length > 0) throw new UserError("give either a description, --from or --session; quote several words", 2);
  const { findEntries, findSession } = await import("../../authoring/find-work.ts");
  if (from === undefined) {
    const entries = await findSession(vault, session === true ? undefined : session, process.cwd());
    return { draft: await newFromEntries(vault, entries, { name, ...scope }), gaps: [] };
  }
  const [best, ...others] = await findEntries(vault, from);
  for (const { id, started, title } of others) warn(`Also matches: --from ${id}  ${started.slice(0, 10)} ${title}`);
  return { draft: await newFromEntries(vault, [best], { name, ...scope }), gaps: [] };
}

async function run(vault: Vault, words: string[], options: Options): Promise<void> {
  const { draft, gaps } = await makeDraft(vault, words, options);
  if (options.json) return printJson({ ...lessonJson(draft), gaps });
  printLesson(draft);
  print("\nDrafted ", styled("bold", draft.name), ". It waits for you.");
  printNextSteps(vault, [
    gaps.length > 0 ? ["Answer its questions", "review"] : ["Change it", "edit", draft.name],
    ["Have your agent word it", "polish", draft.name],
    ["Make it a skill", "promote", draft.name],
  ]);
}

export default function define(command: Command): void {
  command
    .argument("[description...]", "what the skill should do, and when; without it, what is piped in")
    .option("--from <entry>", "a ledger entry's id or path, or words to search for")
    .addOption(new Option("--session [id]", "the current session so far, or the named one").conflicts("from"))
    .option("--name <name>", "the draft's name")
    .option("--project <name>", "the project that it applies to (default: that of the work, or of this folder)")
    .addOption(new Option("--everywhere", "let it apply to every project").conflicts("project"))
    .option("--json", "print JSON")
    .action(onVault(run));
}
