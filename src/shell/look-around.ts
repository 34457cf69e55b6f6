import { names, skipOptions } from "./command.ts";
import { commandPath, type Invocation, invocationOf } from "./invocation.ts";

/** Programs that reshape what is piped into them. */
export const FILTERS =
  names(`head tail grep egrep fgrep rg ag sed gsed awk gawk cut sort uniq wc tr jq yq cat less more bat tee
  column nl fold fmt rev tac paste xxd od hexdump strings base64 expand ts true xcpretty xcbeautify json_pp xmllint
  pino-pretty cksum md5 md5sum shasum sha1sum sha256sum bc comm diff`);

/** Programs that show the state of files or of the machine, and shell built-ins that do no work. */
const LOOKERS =
  names(`ls ll la eza exa tree find fd ack stat file du df pwd which whereis type command whoami id hostname uname
  date cal echo printf printenv env realpath readlink basename dirname cmp test [ [[ false : sleep wait ps pgrep top lsof
  netstat ss uptime free nproc man help history jobs seq read set shopt exit return break continue local trap cloc tokei
  sw_vers arch mdfind locate mktemp clear yes disown`);

/** With these arguments, a program that otherwise looks runs a command or sets something. */
const ACTS_AFTER_ALL = /^(?:env (?:-\w+ )*(?:-S|--split-string)|date (?:\S+ )?(?:-s|--set)|hostname \w)/;

/** Queries of package managers and toolchains. */
const QUERIES =
  /^(?:(?:npm|pnpm|yarn|bun) (?:ls|list|view|info|show|why|explain|root|bin|prefix|search|whoami)|(?:pip3?|uv pip|brew|gem|poetry|apt|composer|bundle) (?:list|show|info|freeze|search)|go (?:doc|list|env|version)|cargo (?:tree|metadata|search)|\S+ help)$/;

const VCS_LOOKS = new Map<string, Set<string>>([
  [
    "git",
    names(`status log diff show blame grep shortlog describe rev-parse rev-list ls-files ls-tree ls-remote cat-file merge-base
      show-ref for-each-ref name-rev check-ignore diff-tree diff-index range-diff cherry count-objects whatchanged version`),
  ],
  ["jj", names("status st log diff show evolog obslog interdiff root version")],
  ["hg", names("status st log diff annotate summary id")],
  ["sl", names("status log diff show smartlog")],
  ["svn", names("status st log diff info blame")],
]);
const VCS_LISTINGS =
  /^(?:git (?:remote|reflog|submodule)|(?:git|jj) \S+ (?:list|l|show|log|status|get|get-url|annotate))$/;

/** `git branch` and `git tag` list, unless they are given a name to make or an option that changes one. */
function listsRefs(args: string[]): boolean {
  if (args.some((arg) => /^-[dDmMcCuf]+$|^--(?:delete|move|copy|force|set-upstream|unset-upstream)/.test(arg)))
    return false;
  const selects = /^(?:-l|--list|--contains|--(?:no-)?merged|--points-at|--sort|--format)$/;
  return args.every((arg) => arg.startsWith("-")) || args.some((arg) => selects.test(arg));
}

export function looksAtVersionControl(invocation: Invocation): boolean {
  const { program, subcommands, argv } = invocation;
  const verb = subcommands[0] ?? "";
  const looks = VCS_LOOKS.get(program);
  if (!looks) return false;
  if (looks.has(verb) || VCS_LISTINGS.test(commandPath(invocation))) return true;
  const args = argv.slice(argv.indexOf(verb) + 1);
  if (program === "jj") return verb === "" || args.includes("--list") || (verb === "git" && args.includes("list"));
  if (verb === "branch" || verb === "tag") return listsRefs(args);
  if (verb !== "config" && verb !== "symbolic-ref") return false;
  if (args.some((arg) => /^--(?:unset|remove|edit|delete)/.test(arg))) return false;
  return args.some((arg) => /^(?:--)?get/.test(arg)) || args.filter((arg) => !arg.startsWith("-")).length < 2;
}

const XARGS_VALUED = names("-I -n -P -L -d -s -E -a -J");

/** The commands that `xargs` or `find -exec` runs on each item. */
export function commandsRunOnEach({ program, argv }: Invocation): string[][] {
  if (program === "xargs") return [argv.slice(skipOptions(argv, 1, XARGS_VALUED))];
  if (program !== "find" && program !== "fd") return [];
  const starts = program === "find" ? /^-(?:exec|execdir|ok)$/ : /^(?:-x|-X|--exec|--exec-batch)$/;
  const commands: string[][] = [];
  let current: string[] | undefined;
  for (const word of argv) {
    if (word === ";" || word === "+") current = undefined;
    else if (current) current.push(word);
    else if (starts.test(word)) {
      current = [];
      commands.push(current);
    }
  }
  return commands;
}

export function asksForHelp({ argv }: Invocation): boolean {
  return argv.includes("--help") || (argv.length === 2 && /^(?:--version|-version|-v|-V|-h)$/.test(argv[1] ?? ""));
}

export function looksAround(invocation: Invocation): boolean {
  const { program, argv } = invocation;
  if (program === "" || asksForHelp(invocation)) return true;
  if (ACTS_AFTER_ALL.test(`${program} ${argv.slice(1, 4).join(" ")}`)) return false;
  if (program === "find" && argv.includes("-delete")) return false;
  if (program === "xargs" || LOOKERS.has(program) || FILTERS.has(program)) {
    return commandsRunOnEach(invocation)
      .map(invocationOf)
      .every((inner) => inner.program !== "xargs" && (looksAround(inner) || looksAtVersionControl(inner)));
  }
  return program === "json.tool" || QUERIES.test(commandPath(invocation));
}
