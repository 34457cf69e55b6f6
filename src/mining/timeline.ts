// A project's ledger as lines of work. No rule cuts tasks apart reliably, so a line runs through a whole session, and
// each thing that hints at a new task puts distance between the steps around it.
import type { LedgerEntry, LedgerStep, Turn } from "../../vault-schema/episode.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { type Command, hidesScript } from "../steps/command.ts";
import { adoptCommandKeys } from "../steps/mcp.ts";
import { stepOf } from "../steps/step.ts";

/** A step at its place in a line of work. */
export interface Action {
  key: string;
  step: LedgerStep;
  command?: Command;
  entry: LedgerEntry;
  /** Among all the steps of its entry, from 1. */
  position: number;
  turn: Turn;
  /** The last turn that did more than agree to go on. */
  opening: Turn;
  /** The slash command or skill that was directing the agent, unless that was loaded long before. */
  under?: string;
  /** All sessions that one script started count as one. */
  session: string;
  line: Action[];
  /** All the project's runs of this step, line by line. */
  peers: Action[];
  index: number;
  /** Steps of one tool call share it. */
  call: number;
  /** The distance from the line's start. */
  at: number;
}

const DISTANCE = {
  command: 1,
  sameCall: 0.5,
  repeat: 0.25,
  firstEdit: 1.5,
  edit: 0.1,
  assent: 0.5,
  approval: 2,
  prompt: 3.5,
  pause: 4,
  skill: 4,
};
/** A host counts all work after a skill's loading as that skill's. An agent follows one for about so many steps. */
const FOLLOWS_SKILL = 20;
const PAUSE_MS = 6 * 3_600_000;
const ASSENT =
  /\b(?:y|yes|yep|yeah|ok|okay|sure|go|ahead|on|proceed|continue|approved?|confirm(?:ed)?|lgtm|do|it|that|next|looks|good|great|retry|try|again|please|thanks)\b/gi;

/** "Looks good, apply it" lets the same task go on. */
const APPROVAL = /^(?:yes|yep|lgtm|looks good|go ahead|approved?)\b.{0,30}$/i;

function onlyAgrees(prompt: string): boolean {
  return prompt.length <= 40 && prompt.replace(ASSENT, "").replace(/\W+/g, "") === "";
}

export function isEdit({ step }: { step: LedgerStep }): boolean {
  return step.kind === "edit" || step.kind === "write";
}

export function hasEdit(steps: LedgerStep[]): boolean {
  return steps.some((step) => isEdit({ step }));
}

export function isAloneInCall({ line, index, call }: Action): boolean {
  return line[index - 1]?.call !== call && line[index + 1]?.call !== call;
}

export function passed({ step }: Action): boolean {
  return step.outcome === "ok";
}

function distanceTo(key: string, step: LedgerStep, previous: Action | undefined): number {
  if (isEdit({ step })) return previous && isEdit(previous) ? DISTANCE.edit : DISTANCE.firstEdit;
  if (previous?.key === key || hidesScript({ key })) return DISTANCE.repeat;
  return step.chained ? DISTANCE.sameCall : DISTANCE.command;
}

function isOutputOf(previous: Action | undefined, { text }: LedgerStep): boolean {
  const target = / >>? (\S+)$/.exec(previous?.step.text ?? "")?.[1];
  return target !== undefined && text.endsWith(target.replace(/^(?:\.+\/)+/, ""));
}

function lineOf(entries: LedgerEntry[], session: string): Action[] {
  const line: Action[] = [];
  let [at, call] = [0, 0];
  let opening: Turn | undefined;
  const loadedAt = new Map<string | undefined, number>();
  entries.forEach((entry, index) => {
    let position = 0;
    if (Date.parse(entry.started) - Date.parse(entries[index - 1]?.ended ?? "") > PAUSE_MS) at += DISTANCE.pause;
    for (const turn of entry.turns) {
      const agrees = onlyAgrees(turn.prompt) && !turn.command;
      at += agrees ? DISTANCE.assent : APPROVAL.test(turn.prompt) ? DISTANCE.approval : DISTANCE.prompt;
      if (!agrees || !opening) opening = turn;
      for (const step of turn.steps) {
        const { key, command } = stepOf(step);
        position++;
        if (!step.chained) call++;
        if (step.kind === "skill") at += DISTANCE.skill;
        if (step.kind === "skill" && !turn.command) loadedAt.set(step.text, line.length);
        if (key === undefined || (step.kind === "write" && step.chained && isOutputOf(line.at(-1), step))) continue;
        at += distanceTo(key, step, line.at(-1));
        const under = line.length - (loadedAt.get(step.under) ?? line.length) > FOLLOWS_SKILL ? undefined : step.under;
        line.push({
          key,
          step,
          command,
          entry,
          position,
          turn,
          opening,
          under,
          session,
          line,
          peers: [],
          index: line.length,
          call,
          at,
        });
      }
    }
  });
  return line;
}

const STARTS_ANOTHER = /^(?:(?:pnpm|yarn|bun) (?!run |-)|(?:php|ruby|python3?|node|bash|sh) (?=\w[\w.-]*\/))(.*)/;

/** `pnpm tsc` is `npx tsc`, and `php bin/console` is `bin/console`, if the project also starts them in that way. */
function adoptProgramKeys(actions: Action[]): void {
  const keys = new Set(actions.map(({ key }) => key));
  for (const action of actions) {
    const text = action.command?.classification.script && STARTS_ANOTHER.exec(action.step.text)?.[1];
    const key = text && stepOf({ kind: "shell", text }).key;
    if (key && keys.has(key)) action.key = key;
  }
}

/** One line for each session's main agent, and one for each subagent. */
export function linesOfWork(entries: LedgerEntry[], sessionOf: (entry: LedgerEntry) => string): Action[][] {
  const groups = groupBy(entries, (entry) => `${entry.session} ${entry.subagent ?? ""}`);
  const lines = [...groups.values()].map((group) => lineOf(group, group[0] ? sessionOf(group[0]) : ""));
  const actions = lines.flat();
  adoptCommandKeys(actions);
  adoptProgramKeys(actions);
  for (const peers of groupBy(actions, ({ key }) => key).values()) for (const action of peers) action.peers = peers;
  return lines;
}
