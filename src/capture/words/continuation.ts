// Whether a prompt goes on with the task at hand. It is judged on what came before alone, so a transcript that is
// still growing is cut where the finished one will be.

/** The start of a workflow, even after a "yes" or "looks good". */
const STARTS_WORKFLOW =
  /\b(?:commit|push|merged?|release|deploy|publish|ship it|rebase|(?:create|open|raise|make|draft) (?:a |the )?(?:new |draft )?(?:pr|pull request|mr|merge request))\b/i;

const ANSWERS =
  /^\W*(?:y|n|yes|yeah|yep|yup|no|nope|ok|okay|sure|right|correct|agreed?|approved?|lgtm|lg|sgtm|k|thanks|thank you|continue|proceed|resume|go|do it|do that|please do|keep going|carry on|try again|retry|again|done|both|all|(?:sounds|looks) good|option \w+|\d{1,2}|[a-d](?=[.,)]|$))\b/i;
const CORRECTS =
  /^\W*(?:no|nope|wait|actually|but|instead|still|oops|sorry|hmm+|not|don'?t|stop|and|also|same|i meant?)\b/i;
const POINTS_BACK = /\b(?:it|that|this|those|these|them|again|too|as well|instead|still)\b/i;

const SHORT_WORDS = 8;
const ANSWER_WORDS = 25;

export interface Before {
  /** The agent had not finished: the person stopped it, or sent this before any reply. */
  wasCutShort: boolean;
  /** The agent's last reply ended in a question. */
  wasAsked: boolean;
}

export function continuesTask(prompt: string, { wasCutShort, wasAsked }: Before): boolean {
  const words = prompt.split(/\s+/, 200).length;
  if (wasCutShort) return words <= 2 * ANSWER_WORDS || CORRECTS.test(prompt);
  if (STARTS_WORKFLOW.test(prompt)) return false;
  if (CORRECTS.test(prompt)) return words <= 2 * ANSWER_WORDS;
  if (ANSWERS.test(prompt) && words <= (wasAsked ? ANSWER_WORDS : SHORT_WORDS)) return true;
  if (prompt.includes("?")) return words <= 3;
  return words <= SHORT_WORDS && (wasAsked || POINTS_BACK.test(prompt));
}

/** It only agrees, thanks or nudges, and so says nothing of the task. */
export function isAcknowledgement(prompt: string): boolean {
  return ANSWERS.test(prompt) && prompt.split(/\s+/, 5).length <= 3;
}
