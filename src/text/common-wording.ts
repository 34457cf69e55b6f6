// One wording for the prompts that make the same request, with blanks for what varied.
import { addTo, bestBy, sumBy, unique } from "../../vault-schema/tally.ts";
import { LEAD_IN } from "./everyday.ts";
import { type SpokenWord, spokenWords } from "./spoken-words.ts";

interface Prompt {
  text: string;
  words: SpokenWord[];
}

export interface CommonWording<Said> {
  text: string;
  fixed: SpokenWord[];
  values: Record<string, string[]>;
  said: Said[];
}

/** The share of the prompts that must have a word for it to be fixed. */
const FIXED = 0.7;
/** What a word that most of the others lack costs a prompt, where a fixed one is worth 1. */
const STRAY = 0.4;
/** With more blanks of free text, the prompts only share some words. */
const MOST_SUBJECTS = 2;
const EXAMPLES = 3;
const SHAPES = { url: /^https?:/, version: /^v?\d+\.\d[\w.-]*$/, number: /^\d+$/, path: /^\S+[./]\S+$/, subject: /./ };

export function commonWording<Said extends Prompt>(
  said: Said[],
  isQuotable: (text: string) => boolean,
): CommonWording<Said> | undefined {
  const uses = new Map<string, Said[]>();
  for (const typed of said) for (const stem of unique(typed.words.map(({ stem }) => stem))) addTo(uses, stem, typed);
  const isFixed = ({ stem }: SpokenWord): boolean => (uses.get(stem)?.length ?? 0) >= FIXED * said.length;
  const isStray = ({ stem }: SpokenWord): boolean => (uses.get(stem)?.length ?? 0) < Math.max(2, said.length / 2);
  const quotable = said.filter(({ text }) => isQuotable(text));
  const worthOf = (word: SpokenWord): number => (isFixed(word) ? 1 : isStray(word) ? -STRAY : 0);
  const typical = bestBy(quotable, ({ words }) => sumBy(words, worthOf));
  const fixed = typical?.words.filter(isFixed) ?? [];
  if (!typical || fixed.length <= typical.words.length / 2) return undefined;

  /** The words that follow the nth use of a fixed word, or open the prompt, up to the next fixed one. */
  function gapIn({ text, words }: Said, after: SpokenWord | undefined): string {
    const nth = fixed.filter(({ stem }) => stem === after?.stem).indexOf(after as SpokenWord);
    const anchor = words.filter(({ stem }) => stem === after?.stem)[nth];
    const rest = anchor ? words.slice(words.indexOf(anchor) + 1) : after ? [] : words;
    const end = rest.findIndex(isFixed);
    const gap = end < 0 ? rest : rest.slice(0, end);
    const [first, last] = [gap.find(({ kind, text }) => kind !== "function" || /\d/.test(text)), gap.at(-1)];
    return first && last ? text.slice(first.index, last.index + last.text.length) : "";
  }

  const values: Record<string, string[]> = {};
  let [text, offset] = ["", 0];
  for (const after of [undefined, ...fixed]) {
    const own = gapIn(typical, after);
    if (!own) continue;
    const start = typical.text.indexOf(own, after ? after.index + after.text.length : 0);
    const seen = quotable.flatMap((typed) => gapIn(typed, after) || []);
    // What only some prompts add is left as it was typed, unless it names that day's subject.
    const isOfOneDay = spokenWords(own).some(({ kind, stem }) => kind === "telling" && uses.get(stem)?.length === 1);
    if (seen.length < FIXED * quotable.length && !isOfOneDay) continue;
    const shape = Object.entries(SHAPES).find(([, form]) => seen.every((value) => form.test(value)))?.[0];
    const examples = unique(seen).slice(-EXAMPLES);
    const taken = values[`${shape}`] && String(values[`${shape}`]) !== String(examples);
    const name = taken ? `${shape}-${Object.keys(values).length + 1}` : `${shape}`;
    values[name] = examples;
    const isInCode = typical.text.slice(0, start).split("`").length % 2 === 0;
    text += typical.text.slice(offset, start) + (isInCode ? `<${name}>` : `\`<${name}>\``);
    offset = start + own.length;
  }
  if (Object.keys(values).filter((name) => name.startsWith("subject")).length > MOST_SUBJECTS) return undefined;
  return { text: (text + typical.text.slice(offset)).replace(LEAD_IN, ""), fixed, values, said };
}
