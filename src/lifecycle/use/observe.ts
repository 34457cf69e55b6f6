// One month of a project, read for what it says of each skill.
import type { LedgerEntry, LedgerStep } from "../../../vault-schema/episode.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { isAfter } from "../../../vault-schema/time.ts";
import { readProject } from "../../mining/project.ts";
import type { Action } from "../../mining/timeline.ts";
import type { Outline } from "../../procedure/index.ts";
import { isCommandKey } from "../../steps/key.ts";
import { adoptCommandKeys } from "../../steps/mcp.ts";
import { judgeToldCommand, judgeToldFix, linesBefore, wasTold } from "./advice.ts";
import { runEndingAt } from "./by-hand.ts";
import { departuresOf } from "./compare.ts";
import { fateOf, fixFor } from "./fixes.ts";
import { hasFailed, type Load, loadsIn, nextPrompt, stepsAfter } from "./loads.ts";
import { joinRecords, type Occasion, type Use, type UseRecord } from "./record.ts";
import type { Subject } from "./subject.ts";
import { type Judgement, judgeUse } from "./verdict.ts";
import { outlineAt } from "./versions.ts";

interface Work {
  loads: Load[];
  actions: Map<LedgerStep, Action>;
  sessions: Map<string, LedgerEntry[]>;
}

function occasionOf({ started, path, title, session, host, project }: LedgerEntry): Occasion {
  return { at: started, path, title, session, host, project };
}

function useOf(load: Load, outline: Outline, { applies }: Subject, work: Work): Use {
  const { name, entry } = load;
  const session = work.sessions.get(entry.session) ?? [];
  const actions = stepsAfter(load, session).flatMap((step) => work.actions.get(step) ?? []);
  const departures = departuresOf(outline, actions);
  const judgement = judgeUse({
    name,
    outline,
    actions,
    departures,
    nextPrompt: nextPrompt(load, session),
    finished: entry.finished || session.some(({ started, subagent }) => !subagent && started > entry.ended),
    foreignProject: applies ? undefined : entry.project,
  });
  return { ...occasionOf(entry), ...judgement, departures };
}

function addLoads(record: UseRecord, subject: Subject, work: Work): void {
  const { names, applies, since, until, editions } = subject;
  for (const load of work.loads.filter(({ name }) => names.includes(name))) {
    const { entry } = load;
    const outline = outlineAt(editions, entry.started);
    // An imported skill was in use before it came into the vault. In another project, that was some other skill.
    const isOurs = (applies || isAfter(entry.ended, since)) && !(until && isAfter(entry.started, until));
    if (!outline || !isOurs) continue;
    if (hasFailed(load)) record.failedLoads.push(occasionOf(entry));
    else record.uses.push(useOf(load, outline, subject, work));
  }
}

/** Advice is told once in a session, and so is used once. A misfire outweighs the rest. */
function addAdvised(record: UseRecord, { entry }: Action, judgement: Judgement | undefined): void {
  const earlier = record.uses.filter(({ session }) => session === entry.session);
  const isNews =
    earlier.length === 0 || (judgement?.verdict === "misfired" && earlier.every(({ verdict }) => verdict === "worked"));
  if (judgement && isNews) record.uses.push({ ...occasionOf(entry), ...judgement, departures: [] });
}

function addUnloaded(record: UseRecord, subject: Subject, action: Action, work: Work): void {
  const { since, until, editions, names, lines } = subject;
  const { entry, step } = action;
  const wasThere = isAfter(entry.started, since) && !(until && isAfter(entry.started, until));
  const outline = wasThere ? outlineAt(editions, entry.started) : undefined;
  if (!outline) return;
  // Once loaded, a skill stays before the agent for the rest of the session.
  const isLoaded = work.loads.some(
    (load) =>
      names.includes(load.name) &&
      !hasFailed(load) &&
      load.entry.session === entry.session &&
      load.entry.started <= entry.started,
  );
  const fix = fixFor(action, [...outline.fixes, ...linesBefore(action, subject).flatMap((line) => line.outline.fixes)]);
  const isCured = fix !== undefined && fateOf(action, fix) === "worked";
  const isTold = fix !== undefined && wasTold(action, subject, fix);
  if (fix)
    record.failures.push({ ...occasionOf(entry), step: action.index, answered: isCured && (isTold || isLoaded) });
  if (isLoaded) return;
  // A pitfall that works says nothing of its workflow's steps.
  if (isTold && (outline.isRecovery || lines.length > 0)) addAdvised(record, action, judgeToldFix(action, fix));
  else if (lines.length > 0) addAdvised(record, action, judgeToldCommand(action, subject));
  else {
    const departures = outline.isRecovery && isCured ? [] : runEndingAt(action, outline);
    if (departures && step.by !== "person" && record.byHand.at(-1)?.path !== entry.path)
      record.byHand.push({ ...occasionOf(entry), departures });
  }
}

/** One record for each subject, in their order. */
export function observeMonth(unordered: LedgerEntry[], subjects: Subject[]): UseRecord[] {
  const { entries, lines } = readProject(unordered);
  const actions = lines.flat();
  // An MCP call that does what one of a skill's commands does takes that step.
  const steps = subjects.flatMap(({ editions }) => editions.flatMap(({ outline }) => outline.steps));
  const commands = steps.filter(({ key }) => isCommandKey(key)).map(({ key }) => ({ key, command: true }));
  adoptCommandKeys([...actions, ...commands]);
  const work: Work = {
    loads: entries.flatMap(loadsIn),
    actions: new Map(actions.map((action) => [action.step, action])),
    sessions: groupBy(entries, ({ session }) => session),
  };
  return subjects.map((subject) => {
    const record = joinRecords([]);
    addLoads(record, subject, work);
    const keys = new Set(
      [...subject.editions, ...subject.lines].flatMap(({ outline }) => outline.steps.map(({ key }) => key)),
    );
    const relevant = actions.filter(({ key, step }) => keys.has(key) || step.kind === "mcp" || step.errors);
    if (subject.applies) for (const action of relevant) addUnloaded(record, subject, action, work);
    return record;
  });
}
