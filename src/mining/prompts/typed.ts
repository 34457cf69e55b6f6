// What a person typed, as against what a script, a front end or the clipboard put there.
import type { LedgerEntry, LedgerStep, Turn } from "../../../vault-schema/episode.ts";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { groupBy, unique } from "../../../vault-schema/tally.ts";
import { isQuotable } from "../../redact/quotable.ts";
import { type SpokenWord, spokenWords } from "../../text/spoken-words.ts";
import { withCode } from "../draft/inert.ts";
import type { Project } from "../project.ts";
import { hasEdit } from "../timeline.ts";

export interface Typed {
  entry: LedgerEntry;
  /** What the agent did in answer. */
  steps: LedgerStep[];
  session: string;
  /** Its place among what was typed in its session. */
  position: number;
  /** The turn before it changed files. */
  followsChange: boolean;
  text: string;
  words: SpokenWord[];
}

export const MIN_SESSIONS = 3;
/**
 * A program gives the agent a role, speaks of the person as a third party, or leaves its variables in. A host's
 * command is no request either.
 */
const FROM_PROGRAM =
  /^\W*(?:you are (?:an?|the|agent|\w+ing an?)\b|# |the user\b|\$[a-z]|(?<=\/)[\w:-]+(?: |$))|\$\{?[A-Z]+_[A-Z]|\[\w+_\w+\]$/i;
const PASTE_BEGINS = /```|^ *>|<(?!redacted)\w|^#+ |^-{3}|^\s*[[{⏺●]/m;
/** Up to this length, a prompt that never differs by a letter is a button's. A longer one may be kept for pasting. */
const LONGEST_BUTTON = 80;

const MOST_QUOTES = 5;

export function quoted(texts: string[]): Phrase[][] {
  const shown = unique(texts).filter(isQuotable).slice(0, MOST_QUOTES);
  return shown.map((text) => ["You said: “", ...withCode(text), "”"]);
}

export function isButton(same: Typed[]): boolean {
  const isUnchanged = same.every(({ text }) => text === same[0]?.text);
  return isUnchanged && same.every(({ text, entry }) => entry.headless || text.length <= LONGEST_BUTTON);
}

export function isTyped({ prompt, command }: Turn): boolean {
  return !command && !FROM_PROGRAM.test(prompt);
}

/** Prompts, and the reasons given for refusing a call. A request to remember is a draft of its own. */
export function typedIn({ entries, sessionOf }: Project): Typed[] {
  const own = entries.filter(({ subagent }) => !subagent);
  return [...groupBy(own, ({ session }) => session).values()].flatMap((session) => {
    const turns = session.flatMap((entry) => entry.turns.map((turn) => ({ entry, ...turn })));
    const texts = turns.flatMap(({ entry, ...turn }, index) => {
      const { prompt, request, steps } = turn;
      const isScripted = !isTyped(turn) || (entry.headless && turns.length === 1);
      const reasons = steps.flatMap(({ refusedBy, errors }) => (refusedBy === "person" && errors) || []);
      const said = new Set([request || isScripted ? "" : prompt, ...reasons]);
      const followsChange = hasEdit(turns[index - 1]?.steps ?? []);
      return [...said].map((text) => ({
        entry,
        steps,
        followsChange,
        text: text.split(PASTE_BEGINS, 1)[0]?.trim() ?? "",
      }));
    });
    return texts.flatMap((one, position) =>
      one.text ? { ...one, session: sessionOf(one.entry), position, words: spokenWords(one.text) } : [],
    );
  });
}
