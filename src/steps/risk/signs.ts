// Signs of harm that hold for any program: in its verbs, its options, its variables and the places that it names.

import { CHANGE_SERVICE, type Harm, LIVE_SYSTEM, OTHER_MACHINE, RUN_CODE, SEND } from "../../tools/harms.ts";
import { hasRole } from "../../tools/index.ts";
import { STAGES, THINGS } from "../../tools/vocabulary.ts";
import type { Action } from "../actions.ts";
import { checkKindOf, isCheckingProgram } from "../checks.ts";
import { harmOfVerb, isVerb, type Meaning, meaningOf } from "../meaning.ts";
import { type Reach, reachOf } from "../reach.ts";
import { argvOf } from "../shell/simple-command.ts";
import { isCmdlet } from "../shell/windows/names.ts";
import { wordsOf } from "../verbs.ts";
import { isElsewhere } from "./network.ts";

/** A cloud's command tree is this deep: `gcloud compute instance-groups managed rolling-action restart`. */
const MOST_NAMING_WORDS = 6;
const NAME = /^:?[A-Za-z][\w:-]*(?:\.[a-z_]+)*(?:\[.*\])?$/;
const FILE = /\/|\.(?:\w{1,4}|proto|graphql|swift|prisma|ipynb)$/;

/** What follows these is the name of a package or of something new, and may be any word. */
const TAKES_ANY_NAME = /^(?:add|install|i|remove|uninstall|update|upgrade|require|get|new|init|create|generate|g)$/;
/** These open the application itself, with its database, to the code that they are given. */
const OPENS_APPLICATION = /^(?:runner|console|tinker|dbshell|shell|shell_plus|rpc|eval)$/;

/** Options with which a script is told to act in earnest. */
const IN_EARNEST =
  /^--(?:live(?:-?mode)?|apply|execute|commit|confirm\w*|for-real|remote|linked|no-dry-?run|dry-?run=(?:false|no|0))$/;
const ADDRESSES_A_SERVICE =
  /^--?(?:\w+-)?(?:db|database|host|hostname|server|uri|dsn|endpoint|bucket|topic|queue|channel|cluster|context|region|recipients?|webhook)$/;
const SWITCHED_OFF = /^(?:0|false|no|off|)$/i;

/** The words that say what a command does, with its options and files left out. */
function namingWords({ program, script, subcommands, ownArgv }: Action, reach: Reach): string[] {
  const start = script === undefined ? 0 : Math.max(ownArgv.indexOf(script), 0);
  // A build system's target ends in its name, as `//search:k8s.apply` does.
  const words = ownArgv
    .slice(start)
    .map((word) => word.replace(/^\/\/\S*:(\S+)/, (_, name) => name.replaceAll(".", "-")));
  const isValue = (index: number): boolean => reach === "toolchain" && /^-[\w-]*\w$/.test(words[index - 1] ?? "");
  const operands = words.filter(
    (word, index) =>
      index > 0 && (subcommands.includes(word) || (NAME.test(word) && !FILE.test(word) && !isValue(index))),
  );
  const first = operands.indexOf(subcommands[0] ?? "");
  const named = operands.slice(Math.max(first, 0)).slice(0, MOST_NAMING_WORDS);
  if (reach === "service") return named.flatMap(wordsOf);
  if (reach === "toolchain") return TAKES_ANY_NAME.test(named[0] ?? "") ? [] : named.slice(0, 3).flatMap(wordsOf);
  // In `scripts/deploy/run.sh` the folder says it.
  const path = (script ?? program).replace(/\.\w{1,4}$/, "");
  const own = wordsOf(path);
  const folder = own.some(isVerb) ? [] : wordsOf(path.split("/").at(-2) ?? "").filter(harmOfVerb);
  return [...folder, ...own, ...named.flatMap(wordsOf)];
}

/** A task runner does each task that it is given. */
function meaningsOf(action: Action): Meaning[] {
  const { program, ownArgv } = action;
  const reach = reachOf(action);
  if (reach === "files") return [{ does: "builds" }];
  if (isCheckingProgram(program)) return [{ does: checkKindOf(action) === "test" ? "checks" : "builds" }];
  if (!hasRole(program, "taskRunner")) return [meaningOf(namingWords(action, reach))];
  const selects = (option = ""): boolean => /^(?:-pl|-P|-x|-k|-C|--filter|--scope|--tests|--projects?)$/.test(option);
  const tasks = ownArgv.filter((word, index) => index > 0 && NAME.test(word) && !selects(ownArgv[index - 1]));
  return tasks.map((task) => meaningOf(wordsOf(task.replace(/^:.*:/, ""))));
}

function namesStage(word: string): boolean {
  const parts = word.toLowerCase().split(/[^a-z]+|(?<=[a-z])(?=[A-Z])/);
  return parts.some((part) => STAGES.has(part)) || /(?:^|[=:_-])live$/i.test(word);
}

function variablesOf({ command, ownArgv }: Action): string[] {
  return [...command.env.map(({ value }) => value), ...ownArgv.filter((word) => /^[A-Za-z_]\w*=/.test(word))];
}

/** A file or a test that merely has such a name is no sign. One that configures the command is. */
function actsOnStage(action: Action, isTest: boolean): boolean {
  const { argv, command, script, program } = action;
  // A runner's options count too, as in `doppler run -c prd -- …`.
  const ownArgv = [...argvOf(command).slice(0, -argv.length), ...action.ownArgv];
  const isSetting = (option = ""): boolean =>
    isTest ? /^--(?:env|environment|base-?url|url|host|target|stage)$/i.test(option) : option.startsWith("-");
  const given = ownArgv.filter((word, index) => {
    if (word.startsWith("-")) return !isTest || !word.includes("=") || isSetting(word.split("=")[0]);
    if (/:\/\/|^\$/.test(word) || isSetting(ownArgv[index - 1])) return true;
    return !isTest && (index === 0 || word === script || !FILE.test(word));
  });
  const variables = variablesOf(action).filter((variable) => !SWITCHED_OFF.test(variable.replace(/^\w+=/, "")));
  // Node's tools read `NODE_ENV` as a build profile.
  const settings = variables.filter(
    (variable) => !(variable.startsWith("NODE_ENV=") && (isTest || program === "export")),
  );
  return [...given.filter((word) => !variables.includes(word)), ...settings].some(
    (word) => namesStage(word) || /^(?:\w+_)?LIVE\w*=/.test(word),
  );
}

function harmOfOptions({ ownArgv }: Action): Harm | undefined {
  const options = ownArgv.filter((word) => /^--[a-z]/.test(word));
  if (options.some((option) => IN_EARNEST.test(option))) return LIVE_SYSTEM;
  const deeds = options.map((option) => wordsOf(option.slice(2).replace(/=.*/, "")));
  const harms = deeds.flatMap(([verb = "", ...rest]) => {
    const meaning =
      THINGS.has(verb) || /^(?:cache|on|conflicting)$/.test(rest[0] ?? "") ? undefined : meaningOf([verb, ...rest]);
    return meaning?.does === "harm" && harmOfVerb(verb) ? meaning.harm : [];
  });
  return harms[0];
}

function harmOfPlaces(action: Action): Harm | undefined {
  const { ownArgv } = action;
  const variables = variablesOf(action);
  if (variables.some((variable) => /^(?:DRY_?RUN=(?:0|false|no)|(?:CONFIRM|FORCE)\w*=(?:1|true|yes))$/i.test(variable)))
    return LIVE_SYSTEM;
  if (ownArgv.some((word) => /^(?:[\w.+-]+@[\w-]+\.[a-z.]+|<redacted:email>)$/.test(word))) return SEND;
  if ([...ownArgv, ...variables].some((word) => isElsewhere(word.replace(/^[\w-]+=/, "")))) return OTHER_MACHINE;
  const addresses = ownArgv.some((word, index) => {
    const [option = "", value = ownArgv[index + 1] ?? ""] = word.split("=");
    return (
      ADDRESSES_A_SERVICE.test(option) && !(/host$/.test(option) && /^(?:localhost|[\d.]*0\.[01]|-.*|)$/.test(value))
    );
  });
  return addresses ? CHANGE_SERVICE : undefined;
}

/** What the words of a command that no rule knows say against it. */
export function harmsBySigns(action: Action): Harm[] {
  const reach = reachOf(action);
  const meanings = meaningsOf(action);
  const named = meanings.flatMap((meaning) => (meaning.does === "harm" ? meaning.harm : []));
  if (named.length > 0) return named;
  if (action.program === "export") return actsOnStage(action, false) ? [LIVE_SYSTEM] : [];
  const only = (...kinds: Meaning["does"][]): boolean =>
    meanings.length > 0 && meanings.every(({ does }) => kinds.includes(does));
  const [check, installs] = [
    checkKindOf(action),
    action.subcommands.some((word) => /^(?:i|install|ci|sync|prune)$/.test(word)),
  ];

  if (reach === "service") {
    if (actsOnStage(action, false) && !action.line.startsWith("gh ")) return [LIVE_SYSTEM];
    return only("reads", "checks") || action.runsAnother ? [] : [CHANGE_SERVICE];
  }
  if (reach !== "files" && action.subcommands.some((word) => OPENS_APPLICATION.test(word)) && !action.runsAnother)
    return [RUN_CODE];
  // A build for production is still a build.
  if (reach === "toolchain" && (installs || only("reads"))) return [];
  if (only("builds") || (check !== undefined && check !== "test"))
    return action.ownArgv.some((word) => /^--(?:push|publish|deploy|upload|submit)$/.test(word))
      ? [CHANGE_SERVICE]
      : [];
  if (actsOnStage(action, only("checks") && reach !== "unknown")) return [LIVE_SYSTEM];
  if (only("checks", "reads") || (reach === "toolchain" && !action.ownArgv.includes("--"))) return [];
  const harm = harmOfOptions(action) ?? harmOfPlaces(action);
  return harm ? [harm] : [];
}

/** Tools that check or generate are named so: `yamllint`, `mockgen`, `typedoc`, `sphinx-build`. */
const NAMED_AS_LOCAL = /(?:lint(?:er)?|fmt|format(?:ter)?|gen|check(?:er)?|tests?|docs?|build|compiler?|cov|tex|mk)$/;
const LOCAL_OPTION = /^--(?:check|fix|write|coverage|noEmit|out-?dir|outfile)$/i;
const SOURCES = /^(?:\.|\.\/\.\.\.|(?:\.\/)?(?:src|lib|app|tests?|docs)(?:\/.*)?|[^/~:][^:]*\.[a-z]\w*)$/;

/** Whether nothing shows what a program does. A script of the project's passes unless a sign speaks against it. */
export function isUnknown(action: Action): boolean {
  const { program, ownArgv, runsAnother } = action;
  if (reachOf(action) !== "unknown") return false;
  // The verb of a cmdlet or a .NET method does not tell where it acts: `New-AzVM` is no generator.
  if (isCmdlet(program) || program.endsWith("()")) return true;
  if (runsAnother) return false;
  const operands = ownArgv.slice(1).filter((word) => !word.startsWith("-"));
  if (/^(?:install|clean|init)$|^fix\b/.test(operands.join(" "))) return false;
  if (meaningOf(operands.filter((word) => !FILE.test(word)).flatMap(wordsOf)).does === "changes") return true;
  if (NAMED_AS_LOCAL.test(program) || meaningsOf(action).some(({ does }) => /reads|checks|builds/.test(does)))
    return false;
  if (meaningsOf(action).some(({ does }) => does === "changes")) return true;
  // A compiler or a converter is given source files and nothing else.
  const isOptionValue = (word: string): boolean => ownArgv[ownArgv.indexOf(word) - 1]?.startsWith("-") === true;
  const onlyFiles = operands.every((word) => SOURCES.test(word) || isOptionValue(word));
  return (
    !ownArgv.some((word) => LOCAL_OPTION.test(word)) && !(onlyFiles && operands.some((word) => SOURCES.test(word)))
  );
}
