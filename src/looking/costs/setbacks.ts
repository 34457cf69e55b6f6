// Each call of one month that failed or was refused, with what it cost.
import { type Cost, type LedgerEntry, type LedgerStep, ledgerSteps } from "../../../vault-schema/episode.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { readProject } from "../../mining/project.ts";
import { errorsOf } from "../../mining/recoveries/detect.ts";
import { type Action, isEdit, passed } from "../../mining/timeline.ts";
import { commandName, hidesScript } from "../../steps/command.ts";
import { isOrdinary, particularsOf } from "./ordinary.ts";

/** With no second try, only what follows at once is taken for an answer to a failure. */
const ANSWERED_WITHIN = 3;
/** A longer name holds a script's whole path, and would leave no room for the error. */
const LONGEST_NAME = 28;

export interface Setback extends Cost {
  step: LedgerStep;
  /** The same for the same failure. */
  signature: string;
  line: string;
  command: string;
  isOrdinary: boolean;
  project: string;
  path: string;
  started: string;
  session: string;
  /** As mining counts them: all sessions that one script started are one. */
  occasion: string;
  /** The number of its call in the entry, and of the first call that its cost cannot cover. */
  span: [from: number, to: number];
}

export interface SessionStart {
  session: string;
  started: string;
}

export interface MonthOfSetbacks {
  sessions: SessionStart[];
  setbacks: Setback[];
}

/**
 * The failed call and those up to its cure are wasted, and the cure is not. Once a retry gets as far as another error,
 * the rest is that error's cost, and the ledger has no time for the part before.
 */
function costOf(failure: Action, retries: Action[], signature: string): Pick<Setback, "calls" | "seconds" | "span"> {
  const { call, step } = failure;
  if (!step.cost) return { calls: 1, seconds: 0, span: [call, call + 1] };
  // The ledger leaves out calls that only read, so the cure is at most this many of its calls away.
  const latest = call + step.cost.calls;
  const end = retries.find((retry) => passed(retry) || (retry.step.errors && !errorsOf(retry).has(signature)));
  if (!end || end.call >= latest) return { ...step.cost, span: [call, latest] };
  return { ...(passed(end) ? step.cost : { calls: end.call - call, seconds: 0 }), span: [call, end.call] };
}

function nameOf({ command, step, key }: Action): string {
  if (!command) return step.text;
  const name = commandName(command);
  return hidesScript({ key }) || name.length > LONGEST_NAME ? command.classification.program : name;
}

function setbackOf(failure: Action): Setback {
  const { step, entry, key } = failure;
  const [signature, line = step.errors?.[0] ?? ""] = [...errorsOf(failure)][0] ?? [];
  const later = failure.line
    .slice(failure.index + 1)
    .filter((next) => next.entry === entry && next.call > failure.call);
  const retries = later.filter((next) => next.key === key);
  const meanwhile = later.slice(0, retries[0] ? later.indexOf(retries[0]) : ANSWERED_WITHIN);
  return {
    step,
    signature: signature ? [signature, ...particularsOf(failure, line)].join(" ") : `${step.outcome} ${key}`,
    line,
    command: nameOf(failure),
    isOrdinary: !signature || isOrdinary(failure, line, meanwhile),
    project: entry.project,
    path: entry.path,
    started: entry.started,
    session: entry.session,
    occasion: failure.session,
    ...costOf(failure, retries, signature ?? ""),
  };
}

/** What the person typed into the shell is no mistake of the agent's. */
function isStopped({ step }: Pick<Action, "step">): boolean {
  return (step.outcome === "failed" || step.outcome === "refused") && step.by !== "person" && !isEdit({ step });
}

/**
 * Parsing commands is most of the work, and a setback is told by its own entry. Only an MCP call needs the others,
 * since it takes the key of any command that does the same.
 */
function withoutSmoothWork(month: LedgerEntry[]): LedgerEntry[] {
  const troubled = new Set(month.filter((entry) => ledgerSteps(entry).some((step) => isStopped({ step }))));
  if ([...troubled].some((entry) => ledgerSteps(entry).some(({ kind }) => kind === "mcp"))) return month;
  return month.map((entry) =>
    troubled.has(entry) ? entry : { ...entry, turns: entry.turns.map((turn) => ({ ...turn, steps: [] })) },
  );
}

export function setbacksIn(month: LedgerEntry[]): MonthOfSetbacks {
  const { entries, lines } = readProject(withoutSmoothWork(month));
  const calls = lines.flatMap((line) => [...groupBy(line.filter(isStopped), ({ call }) => call).values()]);
  return {
    sessions: [...groupBy(entries, ({ session }) => session)].map(([session, [first]]) => ({
      session,
      started: first?.started ?? "",
    })),
    setbacks: calls.flatMap((failures) => failures.slice(0, 1).map(setbackOf)),
  };
}
