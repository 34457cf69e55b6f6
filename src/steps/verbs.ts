import { names } from "../text/word-list.ts";

/** Verbs that only report. A command named by one changes nothing. */
export const READING_VERBS = names(`list ls view show get describe status logs log diff watch checks inspect info top
  history ps plan query search tail events health ping doctor report stats`);

/** The verbs with which command-line tools name their subcommands. They tell `tool db reset` from `tool deploy staging`. */
export const VERBS = new Set([
  ...READING_VERBS,
  ...names(`add analyze apply approve archive assemble attach audit backfill backup bench bootstrap build bump bundle
    check clean clear clone close collect comment commit compare compile configure convert copy cp create delete deploy destroy
    disable down download drop dump edit enable eval exec export extract fetch fix flush fmt format freeze gen generate
    import index init install invalidate launch link lint load lock login make merge migrate move new normalize notarize open pack
    package prepare preview promote provision prune publish pull purge push rebase rebuild record refresh regen
    regenerate register reindex release reload remove rename render replay reset resolve restart restore resume revert
    review rm rollback rotate run scan seed send serve set setup ship sign smoke snapshot squash start stop submit sync
    tag test tidy trigger typecheck uninstall unlock up update upgrade upload validate verify warm`),
]);

/** These may name the thing, with the verb to follow: `tool index rebuild`. */
export const NOUNS_TOO = names(
  "archive backup build bundle export import index lock log migrate package plan record release report review run snapshot tag",
);

/** The words of a name such as `db:migrate`, `fix-notes`, `generateProto` or `scripts/sync_docs.sh`. */
export function wordsOf(name: string): string[] {
  const base = name
    .slice(name.lastIndexOf("/") + 1)
    .replace(/\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|bat|cmd|exs|R|jl|lua|ya?ml)$/, "");
  return (base.match(/[A-Z]?[a-z][a-z\d]*|[A-Z\d]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

export function isVerbal(word: string): boolean {
  return /^[a-z][a-z:-]*$/.test(word) && VERBS.has(wordsOf(word)[0] ?? "");
}
