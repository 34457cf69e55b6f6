import { sortBy, uniqBy } from "es-toolkit/array";
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { addTo, commonest, countSessions, share, sum, unique } from "../../../vault-schema/tally.ts";
import { commandName } from "../../steps/command.ts";
import { plainName } from "../../steps/corrected.ts";
import { hasRole } from "../../tools/index.ts";
import { isReady } from "../draft/confidence.ts";
import { trapLine } from "../handbook/traps.ts";
import { isInAgentFolder } from "../news.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { SAFEGUARD } from "../templates/template.ts";
import { type Action, isAloneInCall, isEdit } from "../timeline.ts";
import { fixInAnyWay } from "./any-way.ts";
import { type Attempt, attemptAfter } from "./attempts.ts";
import { fixByContrast, type Strike } from "./contrast.ts";
import { namedWords } from "./differences.ts";
import { differenceIn, type Fix, fixesAmong, idOf, isPlainGit, MIN_SESSIONS } from "./fixes.ts";
import { headlineOf } from "./headline.ts";
import { isContradicted } from "./necessity.ts";
import { type Remedy, remedyOf } from "./remedy.ts";
import { quoteOf, signatureOf, signatureWithoutNames } from "./signature.ts";

export interface Recovery {
  pattern: Pattern;
  failures: Action[];
  /** The steps that were taken to fix them. */
  remedies: Action[];
  /** Its line among a workflow's pitfalls, unless the handbook has it. */
  pitfall?: Phrase[];
}

const LINES_READ = 3;
/** That makes any snapshot test pass, also when the test was right. */
const ACCEPTS_OUTPUT =
  /^--?(?:update(?:-?(?:goldens?|snap\w*))?|u|accept|bless)$|snapshot[-_](?:update|accept)|insta accept|^(?!\w*(?:NO_|SKIP|DISABLE))\w*UPDATE\w*=/i;

/** A failure's error lines by their signatures. */
export function errorsOf({ step }: Action, sign = signatureOf): Map<string, string> {
  const lines = step.outcome === "failed" ? (step.errors ?? []).slice(0, LINES_READ) : [];
  const signed = lines.map((line) => [sign(line), line]);
  return new Map(signed.filter((pair): pair is [string, string] => pair[0] !== undefined));
}

interface Trouble {
  signature: string;
  strikes: Strike[];
  attempts: Attempt[];
}

/** What goes wrong inside an installed skill's script is that skill's to tell, unless the script could not be started. */
function mayBeTrap(action: Action): boolean {
  const { command, step } = action;
  if (isEdit(action) || !step.errors) return false;
  return (
    !isInAgentFolder(command?.classification.script ?? "") ||
    namedWords(action).includes(command?.words[0]?.value ?? "")
  );
}

function troublesOf(
  failures: Action[],
  sign: typeof signatureOf,
  isWanted: (strikes: Strike[]) => boolean = () => true,
): Trouble[] {
  const errors = new Map(failures.map((action) => [action, errorsOf(action, sign)]));
  const bySignature = new Map<string, Strike[]>();
  for (const [failure, own] of errors)
    for (const [signature, line] of own) addTo(bySignature, signature, { failure, line });
  const troubles = [...bySignature]
    .filter(([, strikes]) => isWanted(strikes))
    .map(([signature, strikes]): Trouble => {
      const attempts = strikes.flatMap(({ failure, line }) => {
        // A later line, such as advice, may be gone while the error itself is still there.
        const [first = ""] = errors.get(failure)?.keys() ?? [];
        const failsAlike = (action: Action): boolean => [signature, first].some((one) => errors.get(action)?.has(one));
        return attemptAfter(failure, line, failsAlike) ?? [];
      });
      return { signature, strikes, attempts };
    });
  return sortBy(troubles, [({ attempts }) => -standing(attempts)]);
}

/** How unlikely an agent is to find the fix at its first try. That it failed in session after session counts for much. */
function specificityOf({ differences: [difference], fixed }: Fix, { steps }: Remedy): number {
  const isPlain =
    difference?.kind === "run"
      ? isPlainGit(difference.what)
      : fixed.every(({ failure }) => failure.key.startsWith("git ")) && difference?.kind !== "again";
  // In a chain, the error may be the formatter's own.
  const formats =
    difference?.kind === "run" &&
    difference.action.command?.classification.check === "format" &&
    countSessions(fixed.filter(({ failure }) => isAloneInCall(failure) || failure.key === "git commit")) < MIN_SESSIONS;
  // A linter that finds something tells of its own mode that mends it.
  const mendsItself = fixed.every(
    ({ failure: { command, key } }) =>
      /^(?:lint|format)$/.test(command?.classification.check ?? "") &&
      command?.classification.script === undefined &&
      difference?.action.key === key &&
      /^(?:add --(?:fix|write)|drop --check|run )/.test(idOf(difference)),
  );
  if (isPlain || formats || mendsItself || difference?.what === ".") return 0.15;
  return Math.max(0.65, ...steps.map(({ specificity }) => specificity));
}

function doubtsAbout({ differences, fixed }: Fix, { steps, showsRetry }: Remedy): string[] {
  const doubts: string[] = [];
  if (differences.some(({ what }) => ACCEPTS_OUTPUT.test(what))) doubts.push("it accepts whatever the tests now print");
  if (fixed.some(({ failure, retry }) => SAFEGUARD.test(failure.step.text) && !SAFEGUARD.test(retry.step.text)))
    doubts.push("it does for real what the failed command only meant to try");
  // The agent has the failed command's own values at hand, and no others.
  const added = showsRetry ? steps.slice(0, -1) : steps;
  if (added.some(({ kind, text }) => kind === "shell" && /<(?:id|name|value)>/.test(text)))
    doubts.push("it does not say what goes into a blank");
  return doubts;
}

/** Another line that the failures nearly always had, which may be the one that a later failure shows. */
function secondQuote(signature: string, fixed: Attempt[]): Phrase[] | undefined {
  const others = fixed.flatMap(({ failure }) =>
    [...errorsOf(failure)].flatMap(([own, line]) => (own === signature ? [] : { own, line })),
  );
  const usual = commonest(others, ({ own }) => own);
  return usual.length >= Math.max(2, 0.6 * fixed.length)
    ? ["The output may also say ", code(quoteOf(usual.map(({ line }) => line))), "."]
    : undefined;
}

/** The command that failed, or the one program whose commands did. */
function subjectOf(fixed: Attempt[], name: string | undefined): Phrase[] {
  if (name) return [code(name)];
  const [program, ...others] = unique(fixed.map(({ failure }) => failure.command?.classification.program));
  return program && others.length === 0 ? ["a ", code(program), " command"] : ["a command"];
}

function recoveryOf(project: Project, signature: string, fix: Fix): Recovery[] {
  const { fixed, inVain, otherwise, differences } = fix;
  const [difference] = differences;
  // The ledger holds no file contents, so it cannot tell a cure that was an edit.
  if (!difference || difference.kind === "edit") return [];
  const remedy = remedyOf(fix);
  const failure = commonest(fixed, (attempt) => attempt.failure.key)[0]?.failure;
  if (remedy.steps.length === 0 || !failure || isContradicted(difference, fixed)) return [];

  const { command, step } = failure;
  const shared = quoteOf(uniqBy(fixed, ({ session, line }) => `${session} ${line}`).map(({ line }) => line));
  // The shell echoes the pattern that lacked its quotes, and the next one may begin otherwise.
  const quote = difference.kind === "quote" ? shared.replace(/: \S*…\S*$/, "") : shared;
  const [headline, line] = [headlineOf(quote), trapLine(fix, quote, remedy)];
  const name = command ? (command.inner ? command.classification.path : commandName(command)) : step.text;
  const subject = subjectOf(fixed, remedy.isForOneCommand ? name : undefined);
  const sightings = (fix.struck ?? fixed.map(({ failure }) => failure)).map(({ entry, session }) =>
    sightingOf(entry, session),
  );
  const record = `fixed it ${fixed.length} of ${fixed.length + Math.ceil(inVain)} times`;
  const secondCause = "Is there a second cause? Guess: yes (the error also went away without this fix).";

  const pattern = newPattern(project, "error-recovery", [`error ${signature}`, idOf(difference)], {
    title: `Fix "${headline}"${remedy.isForOneCommand && headline.split(" ").length < 4 && !headline.includes(name) ? ` from ${name}` : ""}`,
    trigger: ["when ", ...subject, " fails with ", code(quote)],
    line,
    sign: secondQuote(signature, fixed),
    steps: remedy.steps,
    statement: remedy.showsRetry ? undefined : "Run the command that failed again.",
    verification: [`The command passes without this error (this ${record}).`],
    values: remedy.values,
    questions: otherwise >= 2 && !line ? [[secondCause]] : [],
    sightings,
    doubts: doubtsAbout(fix, remedy),
    merits: {
      consistency: fixed.length / (fixed.length + otherwise),
      success: (fixed.length / (fixed.length + inVain)) * (0.7 + 0.3 * share(fixed, ({ hadEdits }) => !hadEdits)),
      recency: recencyOf(project, sightings),
      specificity: specificityOf(fix, remedy),
    },
  });
  return [
    {
      pattern,
      failures: fixed.map(({ failure }) => failure),
      remedies: fixed.flatMap((attempt) =>
        differences.flatMap((each) => (each.kind === "run" ? (differenceIn(attempt, each)?.action ?? []) : [])),
      ),
      pitfall: line ? undefined : [code(quote), ": ", ...remedy.advice, ` (${record}).`],
    },
  ];
}

/** The signature that explains most sessions goes first; of two lines of one failure, the more telling one. */
function standing(attempts: Attempt[]): number {
  const rank =
    sum(attempts.map(({ failure, line }) => failure.step.errors?.indexOf(line) ?? 0)) / (attempts.length || 1);
  return countSessions(attempts.filter(({ worked }) => worked)) * (1 - rank / 4);
}

/** Who is told how to start `python` need not be told again for `python3`. */
function repeats({ pattern }: Recovery, { pattern: other }: Recovery): boolean {
  const [own, theirs] = [pattern, other].map(({ steps }) => steps.map(({ text }) => text).join("\n"));
  const isOnlyStart = pattern.steps.length === 1 && hasRole(plainName(own?.split(" ").at(-1) ?? ""), "interpreter");
  return isOnlyStart && own === theirs && isReady(other);
}

export function findRecoveries(project: Project): Recovery[] {
  const failures = project.actions.filter(mayBeTrap);
  const joinsSeveral = (strikes: Strike[]): boolean => unique(strikes.map(({ line }) => signatureOf(line))).length > 1;
  // What no exact signature explains may be one error with another name in it each time.
  const groups = [...troublesOf(failures, signatureOf), ...troublesOf(failures, signatureWithoutNames, joinsSeveral)];
  const explained = new Set<Action>();
  const all = groups.flatMap(({ signature, attempts, strikes }) => {
    const isOpen = ({ failure }: Strike): boolean => !explained.has(failure);
    const atOnce = fixesAmong(attempts.filter(isOpen));
    const otherwise = (): Fix | undefined =>
      fixInAnyWay(strikes.filter(isOpen), attempts.filter(isOpen)) ?? fixByContrast(strikes.filter(isOpen));
    const fixes = atOnce.length > 0 ? atOnce : [otherwise() ?? []].flat();
    for (const { failure } of fixes.flatMap(({ fixed }) => fixed)) explained.add(failure);
    return fixes.flatMap((fix) => recoveryOf(project, signature, fix));
  });
  const ranked = all.toSorted((a, b) => countSessions(b.failures) - countSessions(a.failures));
  return all.filter((one) => !ranked.slice(0, ranked.indexOf(one)).some((other) => repeats(one, other)));
}
