// A question that keeps being asked, and keeps getting the same answer.
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { bestBy } from "../../../vault-schema/tally.ts";
import { readCommand } from "../../steps/command.ts";
import { cluster } from "../../text/cluster.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { capitalize } from "../../text/wording.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { hasEdit } from "../timeline.ts";

const QUESTION_OVERLAP = 0.7;
const ANSWER_OVERLAP = 0.8;
const MIN_TIMES = 3;
const LONGEST_QUESTION = 160;
const QUESTION = /^(?:how|what|where|which|why|when|who)\b[^\n]*$|^(?!(?:can|could|would|will) you\b)[^\n]*\?$/i;

interface Asked {
  entry: LedgerEntry;
  session: string;
  question: string;
  keywords: Set<string>;
}

/** An entry keeps the closing answer alone, so only its last prompt can be matched with one. */
function askedIn(entry: LedgerEntry, session: string): Asked[] {
  const turn = entry.turns.at(-1);
  if (!turn || entry.subagent || turn.command || entry.answer === "" || hasEdit(turn.steps)) return [];
  const question = turn.prompt.trim();
  if (question.length > LONGEST_QUESTION || !QUESTION.test(question)) return [];
  const keywords = keywordsOf(question);
  // "Is everything green?" is answered by running something, and the answer is that day's.
  const isState = turn.steps.some(({ kind, text }) => kind === "shell" && readCommand(text)?.classification.check);
  return keywords.size >= 2 && !isState && keywordsOf(entry.answer).size >= 3
    ? [{ entry, session, question, keywords }]
    : [];
}

function patternOf(project: Project, group: Asked[]): Pattern[] {
  const answers = group.map((asked) => ({ ...asked, keywords: keywordsOf(asked.entry.answer) }));
  const agreeing = bestBy(cluster(answers, ANSWER_OVERLAP), (same) => same.length) ?? [];
  const latest = agreeing.at(-1);
  if (!latest || agreeing.length < MIN_TIMES) return [];
  const question = `${capitalize(latest.question.replace(/[?\s]+$/, ""))}?`;
  const sightings = agreeing.map(({ entry, session }) => sightingOf(entry, session));
  const signature = [...(group[0]?.keywords ?? [])].sort().map((word) => `question ${word}`);
  return [
    newPattern(project, "domain-pattern", signature, {
      title: question,
      summary: `The answer to "${question}"`,
      trigger: ["when this is asked, or when you need to know it"],
      statement: latest.entry.answer,
      sightings,
      doubts: ["the answer is an agent's own words, which may repeat what a file or a page told it"],
      merits: {
        consistency: agreeing.length / group.length,
        success: 1,
        recency: recencyOf(project, sightings),
        specificity: 0.7,
      },
    }),
  ];
}

export function findAnswers(project: Project): Pattern[] {
  const asked = project.entries.flatMap((entry) => askedIn(entry, project.sessionOf(entry)));
  return cluster(asked, QUESTION_OVERLAP).flatMap((group) =>
    group.length < MIN_TIMES ? [] : patternOf(project, group),
  );
}
