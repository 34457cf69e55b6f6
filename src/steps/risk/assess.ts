import { memoized } from "../../../vault-schema/memo.ts";
import { possiblePasswords } from "../../redact/possible-passwords.ts";
import { DELETE_FILES, type Harm, hostile, pastAGuard, unclear, WEAKEN_TLS } from "../../tools/harms.ts";
import { CHANGING_VERBS } from "../../tools/vocabulary.ts";
import { type Action, actionsOf, LATEST_COMMANDS, readActions } from "../actions.ts";
import { checkKindOf } from "../checks.ts";
import { shellInputOf } from "../inner-commands.ts";
import { harmOfVerb, meaningOf } from "../meaning.ts";
import { reachOf } from "../reach.ts";
import { functionCalledBy, inlineScriptIndex } from "../shell/inline-text.ts";
import { languageOf } from "../shell/language.ts";
import { powerShellOperand } from "../shell/windows/launchers.ts";
import { isCmdlet } from "../shell/windows/names.ts";
import { wordsOf } from "../verbs.ts";
import { cannotBeJudged, harmsOf, type Suspicion } from "./hard-to-undo.ts";
import { hostileUses, runsItsInput } from "./hostile.ts";
import { guardsPassed } from "./past-a-guard.ts";
import { guardedAs } from "./paths.ts";
import { isHarmlessByRule } from "./rules.ts";

/** Rules backtrack over a command's words, and no person reviews a longer command anyway. */
const LONGEST_COMMAND = 20_000;

/** Mining marks such a command with a comment, since only it saw the output. */
const SUGGESTED = /#[^#\n]*suggested by tool output/;

const LIFTS_POLICY = /\b(?:pwsh|powershell)\b[^\n;|]* -(?:ex\w*|ep)[ :]+["']?(?:bypass|unrestricted)/i;

const SCRIPT_EFFECTS =
  /\b(?:exec\w*|eval|system|spawn\w*|popen|subprocess|child_process|rmtree|rm(?:Sync|_rf)?|unlink\w*|remove|urlopen|requests|fetch|socket)\b/;

export const UNKNOWN_PROGRAM = "is not known to stay in the working tree";

/** An inline script passes only while none of its words is a deed. */
function hasEffects(script: string): boolean {
  const words = script.split(/[^A-Za-z]+/).flatMap(wordsOf);
  return (
    SCRIPT_EFFECTS.test(script) ||
    words.some(
      (word) => harmOfVerb(word) || (CHANGING_VERBS.has(word) && !/^(?:load|join|on|replace|append|set)$/.test(word)),
    )
  );
}

/** A package's function may do anything, unless its name says that it only reads, checks or builds. */
function callsUnknown(script: string): boolean {
  const isHarmless = (name: string): boolean =>
    /^(?:document|load_all|style_\w+)$/.test(name) || /^(?:reads|checks|builds)$/.test(meaningOf(wordsOf(name)).does);
  return script.includes("://") || [...script.matchAll(/::([\w.]+)\(/g)].some(([, name = ""]) => !isHarmless(name));
}

function doubtsAbout(action: Action): string[] {
  const { program, argv, command } = action;
  if (functionCalledBy(argv) && isHarmlessByRule(action)) return [];
  const doubts: string[] = [];
  const isUnread = command.input !== undefined && shellInputOf(action, command) === undefined;
  if (argv.includes("<script>") || command.input === "<script>") doubts.push("runs a script that is not shown");
  else if (/^[$`<]/.test(program)) doubts.push("runs a program whose name is not shown");
  else if (runsItsInput(action) && (command.pipedFrom.length > 0 || isUnread))
    doubts.push("runs its input as a program");
  else if (!action.runsAnother && hasEffects(argv[inlineScriptIndex(argv)] ?? ""))
    doubts.push("runs an inline script with effects");
  else if (functionCalledBy(argv) && callsUnknown(argv[inlineScriptIndex(argv)] ?? "")) doubts.push(UNKNOWN_PROGRAM);
  else if (program === "awk" && argv.some((word) => /\bsystem\s*\(/.test(word)))
    doubts.push("runs an inline script with effects");
  else if (powerShellOperand(argv)?.is === "encoded") doubts.push("runs a script that is not shown");
  else if (cannotBeJudged(action)) doubts.push(UNKNOWN_PROGRAM);
  if (argv.includes("<more>") && !action.harmless && !action.line.startsWith("git add "))
    doubts.push("is too long to show whole");
  return doubts;
}

export const UNPARSED = "does not parse as a shell command";
const TOO_LONG = "is too long to judge";

/** A risk, with the action that has it or else the text that shows it. */
export interface FoundRisk extends Suspicion {
  action?: Action;
  mark?: string;
}

/** Text that looks like PowerShell or cmd may yet be given to a POSIX shell, to which `r\m` is `rm`. */
function risksAsPosix(commandText: string, asWindows: Action[]): FoundRisk[] {
  if (languageOf(commandText) === "posix") return [];
  const { actions } = readActions(commandText, "posix");
  const programs = new Set(asWindows.flatMap(({ program, command }) => [program, command.program]));
  return actions
    .filter(({ command }) => !isCmdlet(command.program) && command.shell === undefined)
    .flatMap((action) =>
      [...harmsOf(action), ...guardsPassed(action), ...hostileUses(action, actions)]
        // `.\dist` is build output, although `.dist` is none.
        .filter(
          (harm: Suspicion) => !harm.isGuess && !(harm.reason === DELETE_FILES.reason && programs.has(action.program)),
        )
        .map((harm) => ({ ...harm, action })),
    );
}

export const findRisks = memoized((commandText): FoundRisk[] => {
  if (commandText.length > LONGEST_COMMAND) return [unclear(TOO_LONG)];
  const { parsed, actions } = actionsOf(commandText);
  const ofActions = (judge: (action: Action) => Suspicion[]): FoundRisk[] =>
    actions.flatMap((action) => judge(action).map((harm) => ({ ...harm, action })));
  const marked = (mark: string | undefined, harm: Harm): FoundRisk[] => (mark ? [{ ...harm, mark }] : []);
  const found = [
    ...ofActions(harmsOf),
    ...ofActions(guardsPassed),
    ...ofActions((action) => hostileUses(action, actions)),
    ...marked(LIFTS_POLICY.exec(commandText)?.[0], pastAGuard("lifts PowerShell's execution policy")),
    ...marked(/::ServerCertificateValidationCallback/i.exec(commandText)?.[0], WEAKEN_TLS),
    ...marked(SUGGESTED.exec(commandText)?.[0], hostile("fetches or runs something that tool output suggested")),
    ...ofActions((action) => doubtsAbout(action).map(unclear)),
    ...(parsed ? [] : [unclear(UNPARSED)]),
    ...marked(/<redacted:|\bREDACTED\b/.exec(commandText)?.[0], unclear("holds a redacted value")),
    ...marked(possiblePasswords(commandText)[0], unclear("has an operand that may be a password")),
  ];
  const isNew = ({ reason }: FoundRisk): boolean => found.every((risk) => risk.reason !== reason);
  return [...found, ...risksAsPosix(commandText, actions).filter(isNew)];
}, LATEST_COMMANDS);

/** Why a person should look before an agent learns this command; empty if nothing speaks against it. */
export function assessRisk(commandText: string): Harm[] {
  const kinds = new Map(findRisks(commandText).map(({ reason, kind }) => [reason, kind]));
  return [...kinds].map(([reason, kind]) => ({ kind, reason }));
}

/** The risks of a step that writes or edits this file. */
export function assessWrite(path: string): Harm[] {
  const what = guardedAs(path, "write");
  return what ? [hostile(`changes ${what}`)] : [];
}

/** A script's variables are seldom known, and one with such a name holds what the script made itself. */
const MADE_BY_SCRIPT = /^`\$[{(]?\w*(?:te?mp|work|scratch|build|dist|out|cache|cover)/i;

/** The risks in a script of the project's. It was written to be run, so what merely cannot be judged does not count. */
export function assessRecipe(source: string): FoundRisk[] {
  return findRisks(source).filter(({ kind, reason, destroys, action }) => {
    if (kind === "unclear") return reason === TOO_LONG;
    const cleansUp = MADE_BY_SCRIPT.test(destroys ?? "");
    const stopsItsOwn = action?.program === "kill" && action.argv.some((word) => word.startsWith("$"));
    return !cleansUp && !stopsItsOwn;
  });
}

/** Whether its name is all that is known of what it does, as of a script of the project's. */
export function isOpaque(commandText: string): boolean {
  return actionsOf(commandText).actions.some(
    (action) => !action.harmless && /^(?:own|unknown)$/.test(reachOf(action)) && !checkKindOf(action),
  );
}
