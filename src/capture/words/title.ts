// A title that the person would recognise, from an episode's redacted text.
import type { Episode, LedgerStep } from "../../../vault-schema/episode.ts";
import { oneLine } from "../../../vault-schema/ledger-text.ts";
import { isAcknowledgement } from "./continuation.ts";
import { cutAtWord } from "./cut.ts";

const MAX_LENGTH = 72;

const PLAN = /^(?:Implement|Execute) the following plan:?\s+#+ +(?:(?:Implementation )?Plan ?[:—–-] *)?(.+)/i;

/** Greetings, agreement and politeness before the point. */
const FILLER =
  /^(?:(?:hi|hey|hello|ok|okay|yes|yeah|yep|great|good|nice|cool|perfect|awesome|thanks|thank you|alright|right|so|now|next|then|also|and|but|well|hmm+|oh|ah|btw|lgtm|lg|(?:looks|sounds) good)(?:[,.!:;]+ *| +(?=(?:now|so|please|can|could|let'?s|i|we) ))|(?:ok|okay|now|so|please|pls|lets|let's|let us|go ahead and|(?:can|could|would|will) (?:you|we)|i(?:'d| would) like (?:you )?to|i (?:want|need) (?:you )?to|your (?:task|job) is to) +|you(?:'re| are) (?=\w+ing (?!(?:in|on|with|as) ))|task: *)+/i;

/** An order in the form of a question loses its question mark with its opening. */
const POLITE_QUESTION = /^((?:\w+,? )?(?:can|could|would|will) (?:you|we) .*)\?$/i;

/** What a subagent is told about itself, or a person's agreement, before the task is named. */
const PREAMBLE =
  /^(?:you(?:'re| are)|context|background|working directory|repo(?:sitory)?:|important|i (?:agree|am (?:good|fine))|(?:this is|that'?s) (?:good|fine|great)|here'?s (?:a|the) summary)\b/i;

/** The project's own path has become a dot: "Edit the files in ." */
const DANGLING_ROOT = / (?:in|at|of|from|under|inside) \.[.:]?$/;
const DANGLING_WORDS = /[,:;]?(?: (?:a|an|the|and|or|but|to|of|in|on|at|for|from|with|by|that|is|so|if))*…$/i;

const TRUNK = /^(?:main|master|trunk|develop|dev)$/;

/** Output, code or data. */
const PASTED = /^(?:[$>{[<|❯➜⎿│]|\w\S*@\S+(?:[:$]| \S*\d)|\d{4}-\d\d|at \S+ \(|[-=+*_]{3})/;

function* sentencesOf(text: string): Generator<string> {
  const pieces = text
    .replace(/```[\s\S]*?(?:```|$)/g, "\n")
    .replace(/\[(?:Image|Pasted text) #\d+[^\]]*\]/g, "")
    .replace(/(?<=[a-z,]) ?\n(?=[a-z])/g, " ")
    .split(/\n|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.) +/);
  for (const piece of pieces) {
    if (PASTED.test(piece.trim())) continue;
    const sentence = piece
      .trim()
      .replace(/^(?:#+|[-*]|\d+[.)]) +|\*\*|`/g, "")
      .replace(POLITE_QUESTION, "$1")
      .replace(FILLER, "");
    if (/\p{L}{2}/u.test(sentence) && !isAcknowledgement(sentence)) yield sentence;
  }
}

/** The first two sentences after any preamble, or those of the preamble if it is all there is. */
function openingOf(text: string): (string | undefined)[] {
  const preamble: string[] = [];
  const sentences = sentencesOf(text);
  for (const sentence of sentences) {
    if (!PREAMBLE.test(sentence)) return [sentence, sentences.next().value];
    preamble.push(sentence);
  }
  return preamble;
}

function fromPrompt(prompt: string): string | undefined {
  const plan = PLAN.exec(prompt)?.[1];
  if (plan) return plan.replaceAll("`", "");
  const [first, second] = openingOf(prompt);
  // "Merged." or "One more thing:" needs what follows.
  return first && second && first.length < (first.endsWith(":") ? 40 : 18)
    ? `${first.replace(/(?<![.!?:,])$/, ":")} ${second}`
    : first;
}

/** The agent's own name for the work: the title of its pull request, or the subject of its commit. */
function fromMessages(steps: LedgerStep[]): string | undefined {
  const messages = steps
    .filter(({ kind, outcome }) => kind === "shell" && outcome === "ok")
    .map(
      ({ text }) =>
        /(?: --title|\b(?:commit|describe)\b[^"']* (?:-a?m|--message))[ =](["'])([^<].{5,}?)(?<!\\)\1/.exec(text)?.[2],
    );
  return messages.findLast((message) => message !== undefined)?.replace(/\\(.)/g, "$1");
}

function fromSteps(steps: LedgerStep[]): string | undefined {
  const edit = steps.find(({ kind }) => kind === "edit" || kind === "write");
  return edit ? `Edit ${edit.text}` : steps[0] && `Run ${steps[0].text}`;
}

function tidy(title: string): string {
  const line = oneLine(title)
    .replace(/https?:\/\/[^\s/]+\/\S*?([^\s/]+\/[^\s/]+)\/?(?=\s|$)/g, "$1")
    .replace(/\s+/g, " ")
    .replace(DANGLING_ROOT, "")
    .replace(/(?:,? please)?[.:,;! ]*$/i, "");
  return cutAtWord(
    line.replace(/^\p{Ll}(?=[\p{L}']*(?:[.:] |[ ,-]|$))/u, (letter) => letter.toUpperCase()),
    MAX_LENGTH,
  ).replace(DANGLING_WORDS, "…");
}

/** `continued` is the title of the episode from which this one carries on without a prompt. */
export function titleOf(episode: Pick<Episode, "turns" | "answer" | "branch">, continued?: string): string {
  const { turns, answer, branch } = episode;
  if (continued !== undefined) return `${continued.replace(/ \(continued\)$/, "")} (continued)`;
  const [first] = turns;
  if (first?.command !== undefined) return tidy(`/${first.command} ${first.prompt.split("\n", 1)[0]}`);

  const steps = (): LedgerStep[] => turns.flatMap((turn) => turn.steps);
  const asked = turns.reduce<string | undefined>((title, { prompt }) => title ?? fromPrompt(prompt), undefined);
  if (asked) {
    // Fifty episodes called "Create a PR" or "Merged" are told apart by what came of each.
    const detail =
      (asked.length < 32 ? fromMessages(steps()) : undefined) ?? (asked.length < 14 ? fromPrompt(answer) : undefined);
    return tidy(detail ? `${tidy(asked)}: ${detail}` : asked);
  }
  const onBranch = branch && steps().length > 0 && !TRUNK.test(branch) ? `Work on ${branch}` : undefined;
  return (
    tidy(fromMessages(steps()) ?? onBranch ?? fromPrompt(answer) ?? fromSteps(steps()) ?? first?.prompt ?? "") ||
    "Untitled"
  );
}
