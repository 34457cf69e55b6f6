import { type Command, InvalidArgumentError, Option } from "commander";
import { ownCommand } from "../../agents/own-command.ts";
import { DEFAULT_LIMIT, type SearchOptions, searchVault } from "../../looking/search.ts";
import type { Marked } from "../../search/excerpt.ts";
import { KINDS } from "../../search/note.ts";
import type { Hit } from "../../search/search.ts";
import { factsOf, summaryOf } from "../../search/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printProse } from "../prose.ts";
import { print, printJson, type Span, styled, warn } from "../terminal.ts";

/** What `show` takes: a name, or the id at the end of a ledger entry's path. */
function handleOf({ name, path }: Hit): string {
  return name ?? /(\w+)\.md$/.exec(path)?.[1] ?? path;
}

function highlighted(pieces: Marked, style?: "bold"): Span[] {
  return pieces.map((piece, index) =>
    index % 2 === 1 ? styled("yellow", piece) : style ? styled(style, piece) : piece,
  );
}

function printHit(hit: Hit): void {
  print(...highlighted(hit.markedTitle, "bold"));
  print("  ", styled("dim", [...factsOf(hit), handleOf(hit)].join(" · ")));
  if (hit.excerpt.some(Boolean)) printProse("  ", ...highlighted(hit.excerpt));
  print();
}

function hitJson({ path, title, kind, name, projects, at, archived, excerpt }: Hit): Record<string, unknown> {
  return { path, title, kind, name, projects, at: at || undefined, archived, excerpt: excerpt.join("") };
}

async function run(vault: Vault, words: string[], options: SearchOptions & Flags): Promise<void> {
  const results = await searchVault(vault, words.join(" "), { ...options, isForAgent: !process.stdout.isTTY });
  if (options.json) {
    if (results.understood || results.isPartial) warn(summaryOf(results));
    return printJson(results.hits.map(hitJson));
  }
  for (const hit of results.hits) printHit(hit);
  print(summaryOf(results));
  if (results.total > results.hits.length) print(styled("dim", "For all: "), `--limit ${results.total}`);
  const [best] = results.hits;
  if (best) print(styled("dim", "To read one: "), ownCommand(vault, "show", handleOf(best)));
}

function positive(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("It should be a whole number above 0.");
  return Number(value);
}

export default function define(command: Command): void {
  command
    .argument("[words...]", 'what to find; may hold "in PROJECT", "in skills" and a time such as "last tuesday"')
    .option("--project <name>", "only what applies to this project")
    .addOption(new Option("--kind <kind>", "only this kind of note").choices(KINDS))
    .option("--since <time>", 'from this time on, such as 2026-12-01 or "3 weeks ago"')
    .option("--until <time>", "up to and including this time")
    .option("--archived", "search the archive too")
    .option("--limit <count>", "the most results to print", positive, DEFAULT_LIMIT)
    .option("--json", "print JSON")
    // A flag such as --force-with-lease is something to search for.
    .allowUnknownOption()
    .action(onVault(run));
}
