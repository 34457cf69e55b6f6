// What speaks for keeping a workflow. Each merit runs from 0 to 1.
import { compareText, mean, share, sum, unique } from "../../../vault-schema/tally.ts";
import { isNewFilePattern, isSource } from "../../steps/files.ts";
import { hasRole } from "../../tools/index.ts";
import { INSTALL } from "../../tools/intents.ts";
import type { Run } from "../discover/candidate.ts";
import { reachesOut } from "../draft/effects.ts";
import { isNewsSetting, isOwnScript, isUsualLauncher, namesOwnFile } from "../news.ts";
import { cellsOf } from "../templates/cells.ts";
import { isBound, type Part } from "./part.ts";
import { isRequest } from "./phrases.ts";
import type { Trigger } from "./trigger.ts";

/** How much one step tells that an agent would not have guessed. */
const NEWS = {
  ownStep: 0.5,
  ownPlace: 0.3,
  ownOption: 0.15,
  otherWork: 0.15,
  usualTask: 0.1,
  ownPhrase: 0.45,
  request: 0.2,
};
/** A step of some runs counts for this much of one that all take. */
const PARTIAL = 0.7;

/** A step is the project's own on evidence: a script, a task, a file that belongs to the routine, or a tool of its name. */
export function newsOf({ step, template: { model, settings }, intent }: Part): number {
  if (!model?.command)
    return step.kind === "mcp" || (isSource(step.text) && !isNewFilePattern(step.text)) ? NEWS.otherWork : NEWS.ownStep;
  const { command, entry } = model;
  const { program } = command.classification;
  if (isOwnScript(command) || program.startsWith(entry.project)) return NEWS.ownStep;
  if (namesOwnFile(step)) return NEWS.ownPlace;
  if (hasRole(program, "standard") || /^(?:git|gh (?!api)|glab (?!api))/.test(step.key)) return 0;
  const own = hasRole(program, "versionControl") ? [] : settings.filter((one) => isNewsSetting(one, command));
  const isOwnPlace =
    step.folder !== undefined ||
    !isUsualLauncher(cellsOf(model).launcher) ||
    own.some(({ role }) => role === "variable");
  const ofForm = isOwnPlace ? NEWS.ownPlace : own.length > 0 ? NEWS.ownOption : 0;
  // Any agent builds, tests and installs. Other work is a little news, whether or not its program is known.
  if (!intent.check && intent !== INSTALL) return ofForm + NEWS.otherWork;
  return ofForm || ((command.inner ?? command).classification.script === undefined ? 0 : NEWS.usualTask);
}

/** An order in any language names its steps by their English names. */
function isOwnPhrase(phrase: string): boolean {
  return !isRequest(phrase) && !/\b(?:commit|push|pr)\b/i.test(phrase);
}

/** Any agent can open a pull request. Checks that are also run at other times are told by themselves. */
export function isEverydayHandOver(parts: Part[]): boolean {
  return (
    parts.some(({ step }) => reachesOut(step)) &&
    parts.every((part) => newsOf(part) === 0 || (part.intent.check && (part.step.partial || !isBound(part))))
  );
}

/** What the person means by a phrase of their own, such as "merged", is news too. */
export function newsIn(parts: Part[], { phrases }: Trigger): number {
  const ofPhrase = phrases.length === 0 ? 0 : phrases.some(isOwnPhrase) ? NEWS.ownPhrase : NEWS.request;
  const ofSteps = isEverydayHandOver(parts)
    ? 0
    : sum(parts.map((part) => newsOf(part) * (part.step.partial ? PARTIAL : 1)));
  // What two everyday steps are called is soon guessed.
  if (ofSteps === 0 && ofPhrase === NEWS.ownPhrase && parts.length <= 2) return NEWS.request;
  // An order that names everyday steps needs no explaining.
  return ofSteps === 0 && ofPhrase === NEWS.request ? 0 : Math.min(1, ofPhrase + ofSteps);
}

/** Whether the runs had the same steps, in the same order, in the same form. `usual` leaves out the steps of some runs. */
export function consistencyOf(usual: Part[], orders: number[][]): number {
  const presence = mean(usual.map(({ slot }) => slot.size / orders.length));
  const inOrder = share(orders, (order) => order.every((number, index) => number > (order[index - 1] ?? 0)));
  return mean([presence, inOrder, mean(usual.map(({ template }) => template.agreement))]);
}

/** The share of the steps that the earlier half of its sessions taught, which the later half then took. */
export function heldLater(parts: Part[], runs: Run[]): number {
  const sessions = unique(
    runs.toSorted((a, b) => compareText(a.anchor.entry.started, b.anchor.entry.started)).map(({ session }) => session),
  );
  const early = new Set(sessions.slice(0, Math.ceil(sessions.length / 2)));
  const [earlier, later] = [true, false].map((isEarly) => runs.filter(({ session }) => early.has(session) === isEarly));
  const taught = parts.filter(({ slot }) => share(earlier ?? [], (run) => slot.has(run)) > 0.5);
  const held = taught.map(({ slot }) => share(later ?? [], (run) => slot.has(run)));
  return held.length > 0 ? mean(held) : 0;
}
