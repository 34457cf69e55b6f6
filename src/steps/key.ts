// Which step a command is, whatever its arguments.

import { names } from "../text/word-list.ts";
import { FILE_COMMANDS } from "../tools/ecosystems/windows.ts";
import { hasRole, rowsOf } from "../tools/index.ts";
import { checkKindOf } from "./checks.ts";
import type { Classification } from "./classify.ts";
import { invocationOf } from "./invocation.ts";
import { posixEquivalent } from "./shell/windows/equivalents.ts";
import { runsTestFile } from "./unlisted-checks.ts";
import { isVerbal, NOUNS_TOO, VERBS, wordsOf } from "./verbs.ts";
import { onlyQueries, sendsData, WRITES } from "./writes.ts";

/** Programs whose operands are all there is to them: `rm -rf build` and `rm notes.md` are different steps. */
export const FILE_TOOLS = names(
  `rm rmdir cp mv mkdir touch chmod chown ln kill pkill killall open tar zip unzip find xargs del rd copy move md taskkill
  Stop-Process ${FILE_COMMANDS}`,
);
/** Outside the project, a worktree's, a build's or a scratch folder has another name each time. Its file has not. */
const FOLDERS_ELSEWHERE = /^(?:~|\.\.|\/[^/]+|\$\{?\w+\}?)\/\S+(?=\/[^/*\s]+\/?$)/;
const STAGE = /\b(?:staging|stage|production|prod|preprod|qa|uat)\b/;
const XCODE_ACTION = /^(?:test|build|archive|-exportArchive)$/;
const FLAVOUR = /[ /=](integration|e2e|acceptance)(?=[ /]|$)|[ /=-]([atm]san|ubsan)\b/;
const DRY_RUN = /^--dry-?run(?:=(?:client|server|true))?$/;

const MODES = rowsOf("modes");
const SPELLINGS = rowsOf("spellings");

export interface Identity {
  key: string;
  /** The words beyond its subcommands that the key was made of. */
  named: string[];
}

/** In `cmake --build build`, `./add-tenant.sh acme` and `cap staging deploy` the first plain word is an operand. */
export function withoutFalseSubcommands(classification: Classification): Classification {
  const { program, subcommands, script, argv } = classification;
  const [first, ...rest] = subcommands;
  if (first === script && runsTestFile(classification))
    return { ...classification, subcommands: ["test"], path: program };
  if (first === undefined || first === script || (isVerbal(first) && argv[1] === first)) return classification;
  const isSingleCheck = script === undefined && checkKindOf({ ...classification, subcommands: [] }) !== undefined;
  const isNamedForItsWork = script === argv[0] && wordsOf(program).some((word) => VERBS.has(word));
  const isFile = /\.\w{2,4}$/.test(first) && program !== "mix" && !wordsOf(first).some((word) => VERBS.has(word));
  // `-r sent-3` gives an option its value.
  const isValue = /\d/.test(first) && argv[argv.indexOf(first) - 1]?.startsWith("-") && script === undefined;
  if (!isSingleCheck && !isNamedForItsWork && !isFile && !isValue && STAGE.exec(first)?.[0] !== first)
    return classification;
  return { ...classification, subcommands: rest, path: [program, ...rest].join(" ") };
}

/** Subcommands that the shell module cannot know: those of a project's own tool, or of a cloud's deep command tree. */
function furtherNames(classification: Classification): string[] {
  const { argv, subcommands, script, path } = classification;
  const last = subcommands.at(-1) ?? argv[0] ?? "";
  const rest = argv.slice(argv.indexOf(last) + 1);
  if (path === "xcodebuild")
    return rest.filter((word, index) => XCODE_ACTION.test(word) && !rest[index - 1]?.endsWith("Path"));
  if (/^(?:go|cargo|swift|dotnet|mix) run$/.test(path)) {
    const passed = rest.includes("--") ? rest.slice(rest.indexOf("--") + 1) : rest.slice(0, 2);
    return passed.slice(0, 2).filter((word, index) => isVerbal(word) || (index === 0 && /^[.\w][\w./-]*$/.test(word)));
  }
  if (
    checkKindOf(classification) ||
    path.startsWith("git ") ||
    (isVerbal(last) && !NOUNS_TOO.has(last) && last !== script)
  )
    return [];
  const verb = rest.slice(0, 2).findIndex(isVerbal);
  const found = rest.slice(0, verb + 1).filter((word) => STAGE.exec(word)?.[0] !== word);
  return found.every((word) => /^[a-z][a-z:-]*$/.test(word)) ? found : [];
}

/** Every GraphQL call goes to one address. Its first field says which call it is. */
const GRAPHQL_FIELD = /(?:^|=\s*)(?:query|mutation)?[^{}=]*\{\s*(?:\w+:\s*)?(\w+)/;

function endpointOf(argv: string[]): string {
  if (argv.includes("graphql"))
    return `graphql ${argv.flatMap((word) => (word.startsWith("query=") && GRAPHQL_FIELD.exec(word)?.[1]) || [])}`.trim();
  const url = argv.find((word) => /^(?:https?:\/\/|localhost|\/?\w+\/\S+\/)/.test(word)) ?? "";
  return url
    .replace(STAGE, "ENV")
    .replace(/^https?:\/\/|^\/|\?.*/g, "")
    .replace(/(?<=[/:])[\da-f-]*\d[\da-f-]*(?=\/|$)/g, "N");
}

/** `pytest tests/integration` and `cmake --build build-asan` are other steps than the everyday ones, and so is a dry run. */
function flavourOf({ check, argv, path }: Classification): string {
  if (!check && argv.some((word) => DRY_RUN.test(word) || (word === "--check" && path.startsWith("ansible"))))
    return " --dry-run";
  if (check !== "test" && check !== "build") return "";
  const flavour = FLAVOUR.exec(argv.join(" "));
  const word = flavour?.[1] ?? flavour?.[2];
  return word && !path.includes(word) ? ` ${word}` : "";
}

export function withoutFlavour(key: string): string {
  return key.replace(/ (?:integration|e2e|acceptance)$/, "");
}

export function identify(classification: Classification): Identity {
  const { program, subcommands, argv, path } = classification;
  // A file may be copied to another place each time, as into a new worktree.
  if (program === "cp" && argv.at(-1)?.endsWith(`/${argv.at(-2)}`))
    return { key: argv.slice(0, -1).join(" "), named: argv.slice(0, -1) };
  if (FILE_TOOLS.has(program)) {
    const words = [argv[0], ...(posixEquivalent(program, argv, false) ?? argv).slice(1)];
    const varying = program === "kill" ? /^\d+$/ : FOLDERS_ELSEWHERE;
    const key = words.map((word = "") => word.replace(varying, "…")).join(" ");
    const named = argv.filter((word) => !varying.test(word));
    return { key: key.replace(/(?<= )\.\/(?=\w)|(?<=\w)\/(?= |$)/g, ""), named };
  }
  if (program === "export") return { key: `export ${argv[1]?.split("=")[0]}`, named: [] };
  if (hasRole(program, "downloader") || /^(?:gh|glab) api$/.test(path)) {
    const request = invocationOf(posixEquivalent(program, argv, false) ?? argv);
    const client = request.program === program ? path : request.program;
    return { key: `${client} ${endpointOf(argv)}${sendsData(request) ? WRITES : ""}`, named: [] };
  }
  if (hasRole(program, "database") && !onlyQueries(argv.slice(1))) return { key: program + WRITES, named: [] };
  const mode = MODES.find(([name, option]) => name.test(path) && argv.some((word) => option.test(word)));
  if (mode) return { key: mode[2] + flavourOf(classification), named: mode[2].split(" ").slice(2) };
  const named = furtherNames(classification);
  // A development build or a numbered release of a tool is that tool, and `:app:test` is the task `test`.
  const tool = program.replace(/-(?:dev|debug|nightly)$|(?<=^python|^pip)[\d.]+$/, "");
  const verbs = subcommands.map((word) => word.replace(/^:.*:|^\.\//, ""));
  const key = [tool, ...verbs, ...named].join(" ");
  const spelling = SPELLINGS.find(([spelled]) => spelled.test(key));
  return { key: (spelling ? key.replace(...spelling) : key) + flavourOf(classification), named };
}

/** Neither a file's key nor an MCP tool's. */
export function isCommandKey(key: string): boolean {
  return !/^(?:file|mcp):/.test(key);
}

/** Version control, and the clients of the services that host repositories. */
export function actsOnRepository(key: string): boolean {
  return /^(?:git|jj|gh|glab) /.test(key);
}
