// What a hook or the person refuses again and again. It is told as "do not", and never with a way round.
import { code } from "../../../vault-schema/markdown.ts";
import { commonest, countSessions, share } from "../../../vault-schema/tally.ts";
import { commandName, hidesScript } from "../../steps/command.ts";
import { FILE_TOOLS } from "../../steps/key.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { bySetting } from "../templates/cells.ts";
import { templateOf, textOf } from "../templates/template.ts";
import { type Action, isAloneInCall, isEdit, passed } from "../timeline.ts";

/** A hook is a rule. A person also stops a call only to say something, so it takes more of theirs. */
const MIN_SESSIONS = { hook: 2, person: 3 };
/** Of the tries since the first refusal. Below this, it was refused for the moment and not for itself. */
const REFUSED = 0.75;

/** What `rm` is refused for is its file, and not that it is `rm`. */
function nameOf(refused: Action[], option: string): string {
  const [{ command, step }] = refused as [Action];
  if (!command) return step.text;
  return FILE_TOOLS.has(command.classification.program)
    ? textOf(templateOf(refused))
    : `${commandName(command)} ${option}`.trim();
}

function refusalPattern(project: Project, runs: Action[], option: string): Pattern[] {
  // Where a call of several steps was refused, nothing tells for which of them.
  const all = runs.filter((run) => run.step.outcome === "refused" && isAloneInCall(run));
  const refused = commonest(all, ({ step }) => step.refusedBy);
  const [first] = refused;
  const by = first?.step.refusedBy;
  if (!first || !by || countSessions(refused) < MIN_SESSIONS[by]) return [];
  const since = runs.filter((run) => run.entry.started >= first.entry.started && (passed(run) || all.includes(run)));
  const success = share(since, (run) => !passed(run));
  if (success < REFUSED) return [];

  const name = nameOf(refused, option);
  const [verb, who] = [first.command ? "run" : "call", by === "hook" ? "a hook here" : "the user"];
  const sightings = refused.map(({ entry, session }) => sightingOf(entry, session));
  return [
    newPattern(project, "error-recovery", [`refused ${first.key} ${option}`.trim()], {
      title: `Do not ${verb} ${name}`,
      trigger: [`when about to ${verb} `, code(name)],
      line: { section: "traps", words: [`Do not ${verb} `, code(name), `: ${who} refuses it.`] },
      sightings,
      merits: { consistency: 1, success, recency: recencyOf(project, sightings), specificity: 1 },
    }),
  ];
}

export function findRefusals(project: Project): Pattern[] {
  return project.steps.flatMap((runs) => {
    const refused = runs.filter((run) => run.step.outcome === "refused" && !isEdit(run) && !hidesScript(run));
    if (countSessions(refused) < MIN_SESSIONS.hook) return [];
    // It may be one option that is refused, as `--no-verify` is.
    const options = bySetting(runs, ({ role, stem }) => (role === "flag" ? stem : []));
    const tries = [["", runs] as const, ...options].map(([option, own]) => refusalPattern(project, own, option));
    return tries.find((patterns) => patterns.length > 0) ?? [];
  });
}
