// Sorts a description, typed or dictated with no punctuation, into the parts of a skill. The words stay the person's.

export interface Clause {
  text: string;
  /** Code blocks that followed it. */
  blocks: { lang: string; value: string }[];
}

export interface Description {
  /** What the skill is for, if that was said apart from its steps. */
  topic: string | undefined;
  trigger: string | undefined;
  steps: Clause[];
  /** What to do when a step fails, and what never to do. */
  failures: Clause[];
  hasSections: boolean;
}

const FENCE = /^([ \t]*)(`{3,}|~{3,})([^\n`]*)\n([\s\S]*?)\n[ \t]*\2[ \t]*$/gm;
const LIST_MARK = /^\s*(?:\d{1,3}[.)]|[-*+•])\s+/;
const HEADING = /^(#{1,6}) +(.+)/;
const HESITATION = /\b(?:um+|uh+|erm)\b,? */i;
const OPENING = /^(?:(?:ok(?:ay)?|so|well|please),? +)+/i;
const FAILS = String.raw`(?:fails?|failed|failing|errors?|breaks?|times out|goes wrong|is (?:down|missing)|(?:does ?n[o']t|do ?n[o']t) (?:work|pass)|can ?not|can't)\b`;
export const FAILURE = new RegExp(
  String.raw`\b(?:(?:if|should|in case)\b[^.\n]{0,80}?\b${FAILS}|on (?:any )?(?:failure|error)\b|otherwise\b)`,
  "i",
);
const SEQUENCE =
  /(?:^|,? +)(?:and +)?(?:then|after that|afterwards|finally|lastly|next,|(?<!\b(?:the|a|at|its|of) +)first(?! *(?:$|[,.] *(?:and )?then)))\b,? +/i;
const BEFORE_FAILURE = new RegExp(String.raw`,? +(?:(?:and|but) +)?(?=if\b(?: +\S+){1,4}? +${FAILS} *,? *\w)`, "i");
const FORBIDDING = String.raw`(?:never|don'?t|do not|avoid)\b(?! forget)`;
const PROHIBITION = new RegExp(`^(?:(?:and|but|please|you must|you should) +)*${FORBIDDING}`, "i");
const BEFORE_PROHIBITION = new RegExp(`(?:, +(?:(?:and|but) +)?| +(?:and|but) +)(?=${FORBIDDING})`, "i");
/** A dot that stands alone is a folder. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs)|[ .\\])[.;](?: +|$)|(?<=[?!]) +/;
const WHEN =
  "(?:when(?:ever)?|(?:every|each|any) (?:time|day|morning|week|month|\\w+day)|if (?:I|someone|the user) (?:asks?|says?))";
const TRIGGER = new RegExp(String.raw`\b${WHEN}\b`, "i");
/** Up to a comma or a colon outside code, where an error often has one. */
const TO_PAUSE = "(?:`[^`]*`|[^,:`]|`(?![^`]*`))*";
const LEADING_TRIGGER = new RegExp(String.raw`^((?:${WHEN}|before|after)\b${TO_PAUSE})(?:[,:] *(.*))?$`, "i");
const TRAILING_TRIGGER = new RegExp(String.raw`^(.+?),? +(${WHEN}\b${TO_PAUSE})(?:[,:] *(.*))?$`, "i");
const USE_THIS = /^use(?: (?:this|it))?(?: skill)? +(?=when|before|after|every|each|if)/i;
const TOPIC =
  /^(?:(?:(?:make|create|write|I want|I need) )?an? (?:new )?skill (?:for|to|that|about)|how (?:to|we|I)|to(?= [^:]+:)) +(.+)/i;

/** Code and quotations are blanked while the text is cut, so that no cut falls inside them. */
function cutAt(text: string, pattern: RegExp): string[] {
  const blanked = text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, (quoted) => "_".repeat(quoted.length));
  const cuts = [...blanked.matchAll(new RegExp(pattern, `${pattern.flags}g`))];
  const starts = [0, ...cuts.map(({ index, 0: found }) => index + found.length)];
  return starts.flatMap((start, index) => text.slice(start, cuts[index]?.index).trim() || []);
}

/** "If it fails, then stop" is one thought. */
function clausesOf(sentence: string): string[] {
  return cutAt(sentence, BEFORE_FAILURE).flatMap((part) =>
    /^(?:if|unless)\b/i.test(part) && !TRIGGER.test(part)
      ? part
      : cutAt(part, SEQUENCE).flatMap((step) => cutAt(step, BEFORE_PROHIBITION)),
  );
}

function clausesIn(prose: string): string[] {
  // A line that begins in lower case after an unfinished one was only wrapped.
  const lines = prose.replace(/(?<=[^\s.:;!?`])\n(?=[ \t]*[a-z])/g, (end, at: number) =>
    at - prose.lastIndexOf("\n", at - 1) > 60 ? " " : end,
  );
  return lines.split("\n").flatMap((line) => {
    if (HEADING.test(line)) return line;
    const spoken = cutAt(line, HESITATION).join(" ");
    if (LIST_MARK.test(line)) return spoken.replace(LIST_MARK, "");
    return cutAt(spoken.replace(OPENING, ""), SENTENCE_END).flatMap(clausesOf);
  });
}

function readClauses(text: string): Clause[] {
  const clauses: Clause[] = [];
  let offset = 0;
  const addProse = (end?: number): void => {
    for (const clause of clausesIn(text.slice(offset, end))) clauses.push({ text: clause, blocks: [] });
  };
  for (const { index, 0: whole, 1: indent, 3: lang = "", 4: code = "" } of text.matchAll(FENCE)) {
    addProse(index);
    if (clauses.length === 0) clauses.push({ text: "Use this:", blocks: [] });
    clauses.at(-1)?.blocks.push({ lang: lang.trim(), value: code.replace(new RegExp(`^${indent}`, "gm"), "") });
    offset = index + whole.length;
  }
  addProse();
  return clauses;
}

/** A clause's trigger, and what else it says. Only the opening clause may imply one; a later one must say "use when". */
function splitTrigger(text: string, isOpening: boolean): { trigger?: string; rest: string[] } {
  if ((!isOpening && !USE_THIS.test(text)) || FAILURE.exec(text)?.index === 0) return { rest: [text] };
  const [, leading, after] = LEADING_TRIGGER.exec(text.replace(USE_THIS, "")) ?? [];
  if (leading) return { trigger: leading, rest: after ? [after] : [] };
  const [, before, trailing, more] = TRAILING_TRIGGER.exec(text) ?? [];
  return before && trailing ? { trigger: trailing, rest: more ? [before, more] : [before] } : { rest: [text] };
}

export function readDescription(text: string): Description {
  const description: Description = {
    topic: undefined,
    trigger: undefined,
    steps: [],
    failures: [],
    hasSections: false,
  };
  const { steps, failures } = description;
  for (const clause of readClauses(text)) {
    const [, depth, heading] = HEADING.exec(clause.text) ?? [];
    if (depth === "#") description.topic ??= heading;
    else if (depth) description.hasSections = true;
    if (depth && clause.blocks.length === 0) continue;
    const isOpening = steps.length === 0;
    const { trigger, rest } = description.trigger ? { rest: [clause.text] } : splitTrigger(clause.text, isOpening);
    description.trigger ??= trigger;
    const parts = rest.length === 0 && clause.blocks.length > 0 ? ["Use this:"] : rest;
    for (const [index, part] of parts.entries()) {
      const blocks = index === parts.length - 1 ? clause.blocks : [];
      const named = TOPIC.exec(part)?.[1] ?? (part.endsWith(":") ? part : undefined);
      if (named && steps.length === 0 && !description.topic && blocks.length === 0) {
        const [topic = "", ...first] = cutAt(named, /:(?: +|$)/);
        description.topic = topic;
        if (first.length > 0) steps.push({ text: first.join(": "), blocks });
      } else
        (FAILURE.exec(part)?.index === 0 || PROHIBITION.test(part) ? failures : steps).push({ text: part, blocks });
    }
  }
  return description;
}
