// A skill's title, name and trigger may be what the person typed. They are worded anew from its steps.
import type { Skill } from "../../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { insertion, type Splice, spliced } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { roleOf } from "../../../vault-schema/passages.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { coreCommands } from "../../procedure/index.ts";
import { shorten } from "../../text/wording.ts";

/** Fewer words than these are in a prompt by chance: in a title, in any other text, and as a part of a prompt. */
const [TITLE_WORDS, TEXT_WORDS, PART_WORDS] = [3, 5, 6];
const COMMANDS_NAMED = 3;
const ANY_REQUEST = "when asked for this kind of work";
const QUOTED_TRIGGER = /when (?:asked to|the user says) "[^"\n]*"(?:(?:,|,? or) "[^"\n]*")*/g;

export interface Prompt {
  project: string;
  words: string;
  count: number;
}

export interface Reworded {
  /** Set if the skill has a new title. */
  title?: string;
  description: string;
  body: string;
  doubts: string[];
}

/** Between spaces, so that one text is found in another only as whole words. */
function wordsOf(text: string): Omit<Prompt, "project"> {
  const words =
    text
      .toLowerCase()
      .match(
        /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu,
      ) ?? [];
  return { words: ` ${words.join(" ")} `, count: words.length };
}

/** An entry's title is its prompt as it is cut short elsewhere too. */
export function promptsIn(entries: LedgerEntry[]): Prompt[] {
  return entries.flatMap(({ project, title, turns }) =>
    unique([title, ...turns.flatMap(({ prompt, request = "" }) => [prompt, request])])
      .map((text) => ({ project, ...wordsOf(text) }))
      .filter(({ count }) => count >= TITLE_WORDS),
  );
}

function repeatsPrompt(text: string, prompts: Prompt[], fewest: number): boolean {
  const { words, count } = wordsOf(text);
  return prompts.some((prompt) =>
    prompt.count <= count
      ? prompt.count >= fewest && words.includes(prompt.words)
      : count >= fewest && (count >= PART_WORDS || count * 2 > prompt.count) && prompt.words.includes(words),
  );
}

function titleFromSteps(skill: Skill): string | undefined {
  const commands = unique(coreCommands(skill).map(({ path }) => path)).slice(0, COMMANDS_NAMED);
  return commands.length > 0 ? `Run ${commands.join(", ")}` : undefined;
}

/** `skill` is read from its cleaned text, and has the origin, projects and pattern of the one in the vault. */
export function withoutPrompts(skill: Skill, all: Prompt[]): Reworded {
  const { origin, projects, pattern, passages } = skill;
  const prompts =
    origin === "imported" ? [] : all.filter(({ project }) => projects.length === 0 || projects.includes(project));
  const isMined = origin === "mined" || origin === "requested";
  const unquoted = (text: string): string => (isMined ? text.replace(QUOTED_TRIGGER, ANY_REQUEST) : text);
  const note = parseNote(skill.path, unquoted(skill.text));
  // These patterns' titles are the person's words, also when the ledger has lost the prompt.
  const isQuoted = isMined && pattern.some((part) => /^(?:question|rule|request (?![0-9a-f]{12}$))/.test(part));
  const isTyped = isQuoted || repeatsPrompt(skill.title, prompts, TITLE_WORDS);
  const title = isTyped ? titleFromSteps(skill) : undefined;
  const isTelling = (text: string): boolean =>
    (title !== undefined && (isQuoted || wordsOf(text).words.includes(wordsOf(skill.title).words))) ||
    repeatsPrompt(text, prompts, TEXT_WORDS) ||
    (text.match(/["“][^"”\n]+["”]/g) ?? []).some((quote) => repeatsPrompt(quote, prompts, TITLE_WORDS));

  const triggers = note.sections.filter((section) => roleOf(section.title) === "when");
  const splices = triggers.flatMap(({ blocks, end }): Splice[] => {
    const start = blocks[0] ? startOf(blocks[0]) : end;
    return isTelling(note.source.slice(start, end)) ? [{ start, end, text: `Use ${ANY_REQUEST}.\n\n` }] : [];
  });
  const heading = note.blocks.find((block) => block.type === "heading" && block.depth === 1);
  const place = heading ? { start: startOf(heading), end: endOf(heading) } : insertion(note.bodyStart, "");
  if (title) splices.push({ ...place, text: `# ${title}\n` });

  const said = passages.find(({ role, prose }) => role !== "when" && repeatsPrompt(prose, prompts, TEXT_WORDS));
  const quoted = isTyped && !title ? skill.title : said?.prose.trim();
  const description = unquoted(skill.description);
  return {
    ...(title && { title }),
    description: isTelling(description) ? `${title ?? skill.title}. Use ${ANY_REQUEST}.` : description,
    body: spliced(note, splices).slice(note.bodyStart),
    doubts: quoted ? [`it repeats a prompt of yours: "${shorten(quoted.replace(/\s+/g, " "), 80)}"`] : [],
  };
}
