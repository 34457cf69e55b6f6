// What a person asked to have remembered, and what an agent flagged in a `★ Skill candidate:` block. Each gives a draft.
import type { LedgerEntry, Turn } from "../../../vault-schema/episode.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { intentOf } from "../../steps/purpose.ts";
import { keywordsOf, sentencesOf } from "../../text/keywords.ts";
import { titleFrom } from "../../text/title.ts";
import { capitalize } from "../../text/wording.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project } from "../project.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { templateOf } from "../templates/template.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import { isRequest } from "../workflows/phrases.ts";
import { titleOfSteps } from "../workflows/title.ts";
import { askedTo } from "../workflows/trigger.ts";
import { subjectTrigger } from "./subject-trigger.ts";

interface Request {
  entry: LedgerEntry;
  /** What is to be remembered, without the words that ask for it. Empty for a bare "remember this". */
  content: string;
  /** As it was put. */
  words: string;
  /** The work that it points at. */
  actions: Action[];
  by: string;
}

const MAX_STEPS = 12;
const ONE_RUN_QUESTION =
  "Which of these values change from run to run? Guess: none but the placeholders (there is one run to go by).";
const ASKS_TO_REMEMBER =
  /(?:(?:and|please|also|now|can you|could you) )*\b(?:remember|memori[sz]e|don'?t forget|keep in mind|(?:note|save|keep) (?:this|that|it))(?: (?:this|that|these|it|to|the following)\b)?(?: (?:for )?(?:next time|the future|from now on))?[\s,.:;!?-]*/i;
const ASKS_FOR_SKILL = /\b(?:skill|runbook|playbook)\b|\bsave \w+ (?:workflow|procedure|recipe|routine|steps)\b/i;
const SKILL_SUBJECT =
  /\b(?:an? ((?:[\w-]+ ){1,2})(?:skill|runbook|playbook)|(?:skill|runbook|playbook) (?:called|named|for|to) ([^.,;!?\n]+))/i;

/** "Make notes/deploy.md a skill" points at what the file says. */
const DOCUMENT = /[\w./-]*?([a-z][\w-]{3,})\.md\b/i;

/** What is to be kept, without the words that ask for it. */
function contentOf(request: string): string {
  const [, kind, subject] = SKILL_SUBJECT.exec(request) ?? [];
  const content = ASKS_FOR_SKILL.test(request)
    ? (subject ?? kind ?? /:\s+(\S[\s\S]*)/.exec(request)?.[1] ?? "")
    : request.replace(ASKS_TO_REMEMBER, "");
  const isFiller = /^(?:new|reusable|proper|small|(?:this|that|it|next time|later)\b.*)?\W*$/i.test(content.trim());
  return isFiller || keywordsOf(content).size === 0 ? "" : content.replace(/^[\s,.:-]+|[\s,:-]+$/g, "");
}

/** The last use of each command that passed, in order. */
function stepsOf(actions: Action[]): Action[] {
  const done = actions.filter(
    (action) => passed(action) && !hidesScript(action) && !/^(?:file:|(?:mkdir|touch|open) )/.test(action.key),
  );
  const last = [...groupBy(done, ({ key }) => key).values()].flatMap((uses) => uses.slice(-1));
  // Tidying files up is no procedure, and what it removed is gone.
  if (last.every(({ key }) => /^(?:rm|rmdir|mv|git (?:add|rm|mv|commit))\b/.test(key))) return [];
  return last.sort((a, b) => a.index - b.index).slice(-MAX_STEPS);
}

/** The agent made the skill itself, so there is nothing left to propose. */
function wroteSkill({ steps }: Turn): boolean {
  return steps.some((step) => isEdit({ step }) && step.outcome === "ok" && step.text.endsWith("/SKILL.md"));
}

function requestsIn(project: Project): Request[] {
  const wanted = project.entries.filter(
    (entry) =>
      entry.turns.some(({ request }) => request) || entry.highlights.some(({ kind }) => kind === "skill-candidate"),
  );
  if (wanted.length === 0) return [];
  const actionsOf = groupBy(project.actions, ({ turn }) => turn);
  const sessions = groupBy(project.entries, (entry) => `${entry.session} ${entry.subagent}`);
  const workIn = (turns: Turn[]): Action[] => stepsOf(turns.flatMap((turn) => actionsOf.get(turn) ?? []));

  return wanted.flatMap((entry) => {
    const session = sessions.get(`${entry.session} ${entry.subagent}`) ?? [];
    const previous = session[session.indexOf(entry) - 1];
    const asked = entry.turns.flatMap(({ request }, index): Request[] => {
      if (!request || entry.subagent || (ASKS_FOR_SKILL.test(request) && entry.turns.slice(index).some(wroteSkill)))
        return [];
      const content = contentOf(request);
      const pointsAtWork = ASKS_FOR_SKILL.test(request) || content === "" || /^how\b/i.test(content);
      // "This" is what was just done, unless the request came with the task itself.
      const places = [entry.turns.slice(0, index), previous?.turns ?? [], entry.turns.slice(index)];
      const actions =
        pointsAtWork && !DOCUMENT.test(request) ? (places.map(workIn).find((work) => work.length > 0) ?? []) : [];
      return [{ entry, content, words: request, actions, by: "you asked for it" }];
    });
    const flagged = entry.highlights.filter(({ kind }) => kind === "skill-candidate");
    const by = "an agent proposed it";
    return [
      ...asked,
      ...flagged.map(({ text }) => ({
        entry,
        content: text.replace(/^★? ?skill candidate:?\s*/i, ""),
        words: text,
        actions: workIn(entry.turns),
        by,
      })),
    ];
  });
}

/** The request's own words, unless steps and a title say it all. With nothing else, the agent's last answer is what was meant. */
function statementOf({ content, words, actions, entry }: Request, title: string): string | undefined {
  const document = content === "" ? DOCUMENT.exec(words)?.[0] : undefined;
  if (document) return `Follow \`${document}\`.`;
  if (actions.length === 0) return capitalize(content) || entry.answer || entry.title;
  return content.length > title.length + 1 ? capitalize(content) : undefined;
}

/**
 * The person's own words for it, the file that they named, what the steps do, or else the answer. A name and a title
 * travel with a skill, so the task's prompt gives them only where it is all that there is to keep.
 */
function subjectOf({ content, words, entry }: Request, work: string | undefined): string {
  const said = sentencesOf(content)[0]?.replace(/^how (?:to|we|you|i) /i, "");
  const named = DOCUMENT.exec(words)?.[1]?.replace(/[_-]+/g, " ");
  return said || named || work || sentencesOf(entry.answer)[0] || entry.title;
}

function patternOf(project: Project, same: Request[], signature: string): Pattern[] {
  const [request] = same;
  if (!request) return [];
  const { entry, content, actions, by } = request;
  const parts = actions.map((action) => ({ action, template: templateOf([action]) }));
  const values = linkBlanks(
    parts.map(({ template }) => template),
    () => entry,
  );
  const described = parts.flatMap(({ action, template }) => {
    const step = procedureStep([action], template);
    return step ? [{ step, intent: intentOf(action) }] : [];
  });
  const steps = described.map(({ step }) => step);
  const title = titleFrom(
    subjectOf(request, steps.length > 0 ? titleOfSteps(described.map(({ intent }) => intent)) : undefined),
  );
  const isOrder = isRequest(title) || (steps.length > 0 && content === "");
  return [
    newPattern(project, steps.length > 0 ? "repeated-workflow" : "domain-pattern", [signature], {
      origin: "requested",
      title,
      trigger: steps.length > 0 && isOrder ? [askedTo(title)] : subjectTrigger(content || title),
      statement: statementOf(request, title),
      steps,
      values,
      questions: steps.length > 0 ? [[ONE_RUN_QUESTION]] : [],
      sightings: same.map((each) => sightingOf(each.entry, project.sessionOf(each.entry))),
      doubts: [by],
      merits: { consistency: 0.5, success: 1, recency: 1, specificity: 0.7 },
    }),
  ];
}

export function findRequests(project: Project): Pattern[] {
  const identity = ({ content, entry }: Request): string =>
    `request ${[...keywordsOf(content)].slice(0, 12).join(" ") || entry.id}`;
  return [...groupBy(requestsIn(project), identity)].flatMap(([signature, same]) =>
    patternOf(project, same, signature),
  );
}
