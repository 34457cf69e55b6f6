// A person asking for something to be kept. Each yields a draft, so pasted or quoted text must never count.
import { blank } from "../../text/wording.ts";

const THIS = "(?:all (?:of )?)?(?:this|that|it|these|those|the above|what (?:you|we) (?:just )?did)(?: [\\w-]+){0,3}";
const SKILL = "an? (?:[\\w-]+ ){0,2}(?:skill|runbook|playbook)\\b";
const LATER = "(?:for )?(?:next time|the future|future (?:sessions|reference|use)|from now on|going forward)";

const ASKS = [
  // In "remember this must not break the API", "this" is that day's work.
  "remember (?:this(?! (?:should|must|will|won'?t|needs|has to))|that|these|how|the following)\\b",
  "remember(?: ?:|,? (?:to |we |I )?(?:always|never)\\b)",
  `(?:remember|don'?t forget|keep in mind|(?:note|save|keep) ${THIS})\\b[^.?!\\n]{0,80}\\b${LATER}`,
  `${LATER},? remember\\b`,
  `memori[sz]e ${THIS}`,
  `(?:make|turn|convert|save|capture|record|package|write(?: up)?) ${THIS} (?:(?:up )?(?:into|as|to) )?${SKILL}`,
  `(?:make|create|write|build|add|draft) ${SKILL} (?:for|from|of|out of) (?!\\w+ (?:project|repo))${THIS}`,
  `${THIS} (?:should|could|would) (?:be|become|make) ${SKILL}`,
  `save (?:this|that|these) (?:workflow|procedure|recipe|routine|steps)\\b(?! (?:to|in|into|as|under|file) )`,
];

/** Only at the start of a clause: "do you remember this?" and "I remember that" ask for nothing. */
const OPENING =
  "(?:^|[.!?,;:–—-] +|\\b(?:and|then|please|now|also|let'?s|(?:can|could|would) (?:you|we)|want you to) )";
const REQUEST = new RegExp(`${OPENING}(?:${ASKS.join("|")})`, "im");
const HINT = /remember|forget|in mind|memori|skill|runbook|playbook|save th|next time|future/i;

/** "Remember that bug we had?" recalls; it does not instruct. */
const RECOLLECTION = /(?:^|[.!?] +)remember (?:this|that|these|how)\b[^.:!\n]{0,200}\?/im;

/** A line that no one types into a prompt: a heading, a log, code, a shell's prompt, a transcript of a chat. */
const PASTED_LINE = /^(?:\s{2,}\S|\t|[#$[{<|]|\/[/*]|[-=+]{3}|\d{4}-\d\d|\S+:\d+|(?:user|human|assistant|error):)/i;
const TYPED_AT_EACH_END = 2000;

/** The same length as the text, with spaces for whatever it quotes. */
function withoutQuotes(text: string): string {
  return text
    .replace(/(```|~~~)[\s\S]*?(?:\1|$)|<(pasted[\w-]*)[\s\S]*?(?:<\/\2>|$)/g, blank)
    .replace(/^ *>.*|`[^`\n]*`|"[^"]{0,600}"|“[^”]{0,600}”|(?<!\w)'[^'\n]{0,200}'(?!\w)/gm, blank);
}

/** Where the person's own lines lie. After "here is the log:" all is pasted, unless a fence or quote shows its end. */
function ownSpans(text: string, own: string): [number, number][] {
  const spans: [number, number][] = [];
  let start = 0;
  let isIntroduced = false;
  let isPasting = false;
  for (const line of own.split("\n")) {
    const end = start + line.length;
    const isQuoted = line.trim() === "" && text.slice(start, end).trim() !== "";
    if (isQuoted && !isPasting) isIntroduced = false;
    if (line.trim() !== "") {
      isPasting ||= isIntroduced || PASTED_LINE.test(text.slice(start, end));
      const isClosingLine = !isIntroduced && end === own.length && own.slice(start - 2, start) === "\n\n";
      if ((!isPasting || isClosingLine) && Math.min(start, own.length - end) < TYPED_AT_EACH_END)
        spans.push([start, end]);
      isIntroduced ||= line.trimEnd().endsWith(":");
    }
    start = end + 1;
  }
  return spans;
}

/** The text from the line in which the person asks. Not yet cut or redacted. */
export function findRequest(typed: string): string | undefined {
  if (!HINT.test(typed)) return undefined;
  const own = withoutQuotes(typed);
  for (const [start, end] of ownSpans(typed, own)) {
    const line = own.slice(start, Math.min(end, start + TYPED_AT_EACH_END)).trim();
    const asked = REQUEST.exec(line);
    if (!asked || RECOLLECTION.test(line)) continue;
    // In a long paragraph the request itself must survive the cut.
    const sentence = asked.index > 250 ? own.slice(start, start + asked.index + 2).lastIndexOf(". ") : -1;
    return typed.slice(sentence < 0 ? start : start + sentence + 2);
  }
  return undefined;
}
