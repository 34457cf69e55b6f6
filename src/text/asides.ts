// What a person writes into a note for themselves: Obsidian's comments, wiki links and embeds, and HTML comments.
// They are found without the Markdown parser, which knows none of Obsidian's and is too heavy for a session's start.

export interface Aside {
  kind: "comment" | "html" | "link" | "embed";
  start: number;
  end: number;
  written: string;
}

/** What stands in an aside's place. Returning `written` keeps it. */
export type Wording = (aside: Aside) => string;

const FRONT_MATTER = /^\s*---[ \t]*\r?\n[\s\S]*?^---[ \t]*\r?$/my;
const FENCE =
  /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?((`)`{2,}(?!.*`)|~{3,})[\s\S]*?(?:\n[ \t>]*\1[`~]*[ \t]*\r?$|(?![\s\S]))/;
const SPAN = /(?<!`)(?<ticks>`+)(?!`)(?:(?!\n[ \t]*(?:\r?\n|[-*+#] |\d+[.)] |```|%%))[\s\S])*?(?<!`)\k<ticks>(?!`)/;
/** Indented lines after a blank one are code, unless they go on with a list's item. */
const INDENTED = /^(?= {4}|\t)(?<=^(?![-*+] |\d+[.)] )\S.*\r?\n(?:[ \t]*\r?\n)+)(?:(?: {4}|\t).*\r?\n?|\r?\n)+/;
const LITERAL = [FENCE, SPAN, INDENTED, /\\[\\`%[<]/].map(({ source }) => source).join("|");
/** Not a shell's `[[ -f x ]]`, an index such as `rows[[1]]`, or a link that is labelled `[1]`. */
const WIKI_LINK = String.raw`!?\[\[(?! .* \]\]|(?<=\w..)[\d"'])[^[\]\n]+\]\](?!\()`;
const LEDGER_ENTRY = /(?:^|\/)\d{4}-\d\d-\d\d-(?:[^/]*-)?[0-9a-f]{12}(?:\.md)?$/;

export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
}

/** The name of a ledger entry or a decision, and the label of a link to one, repeat what the person asked. */
export function isRecord(target: string): boolean {
  return LEDGER_ENTRY.test(target) || /^(?:\.\.\/){2,}(?:ledger|decisions)\//.test(target);
}

function startsLine(text: string, at: number): boolean {
  return /^[ \t>]*$/.test(text.slice(text.lastIndexOf("\n", at - 1) + 1, at));
}

/** Nothing for a stray mark, as in "100%%". As in Obsidian, one that begins a line and is never closed hides the rest. */
function commentEnd(text: string, start: number, opener: string): number | undefined {
  const closer = opener === "%%" ? "%%" : "-->";
  const at = text.indexOf(closer, start + 2);
  if (startsLine(text, start)) return at < 0 ? text.length : at + closer.length;
  if (at < 0) return undefined;
  if (opener !== "%%") return at + closer.length;
  // Pairing a stray mark with a later comment's first would hide the steps between them, and show the comment.
  const isFar = text.slice(start, at).includes("\n") || /\d%%\s/.test(text.slice(start - 1, start + 3));
  const later = isFar
    ? text
        .slice(start + 2)
        .replace(new RegExp(LITERAL, "gm"), "")
        .split("%%").length - 1
    : 1;
  return later % 2 === 1 ? at + 2 : undefined;
}

function asidesIn(text: string, offset: number): Aside[] {
  const found: Aside[] = [];
  const token = new RegExp(`${LITERAL}|(?<opener>%%|<!--)|(?<link>${WIKI_LINK})`, "gm");
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { opener, link } = match.groups ?? {};
    const end = opener ? commentEnd(text, match.index, opener) : link && token.lastIndex;
    if (!end) continue;
    const kind = opener ? (opener === "%%" ? "comment" : "html") : link?.startsWith("!") ? "embed" : "link";
    found.push({ kind, start: offset + match.index, end: offset + end, written: text.slice(match.index, end) });
    token.lastIndex = end;
  }
  return found;
}

export function frontMatterLength(text: string): number {
  FRONT_MATTER.lastIndex = 0;
  return FRONT_MATTER.exec(text)?.[0].length ?? 0;
}

/** In their order, and none in code. One that begins in the front matter ends there. */
export function findAsides(text: string): Aside[] {
  if (!/%%|\[\[|<!--/.test(text)) return [];
  const body = frontMatterLength(text);
  return [...asidesIn(text.slice(0, body), 0), ...asidesIn(text.slice(body), body)];
}

export interface WikiLink {
  /** A note's name or path, without the heading that is linked to. */
  target: string;
  alias: string | undefined;
  /** It leads to a ledger entry or a decision, also by a name that was cut short. */
  isToRecord: boolean;
  /** The note's own name, or the skill's where the link leads to a SKILL.md. */
  name: string;
}

export function wikiLinkOf({ written }: Aside): WikiLink {
  const [place = "", alias] = written.replace(/^!?\[\[|\]\]$/g, "").split(/\\?\|/);
  const [target = "", heading = ""] = place.split(/#\^?/).map((part) => part.trim());
  const name = target.replace(/(?:\/SKILL)?(?:\.md)?$/, "").replace(/.*\//, "");
  const isToRecord = /^[./]*(?:ledger|decisions)\/|^\d{4}-\d\d-\d\d[-T]/.test(target) || isRecord(target);
  return { target, isToRecord, alias: alias?.trim(), name: name || heading };
}

/** A link leaves the words that Obsidian shows for it, since they are part of their sentence. */
export const forAgents: Wording = (aside) => {
  if (aside.kind === "html") return aside.written.includes("%%") ? withoutInnerComments(aside) : aside.written;
  if (aside.kind !== "link") return "";
  const { isToRecord, alias, name } = wikiLinkOf(aside);
  return isToRecord ? "" : (alias ?? name);
};

function withoutInnerComments({ written }: Aside): string {
  return written.replace(/%%[\s\S]*?%%/g, "");
}

/** A stretch of a note, from the start of a line to the end of one. */
export interface Stretch {
  saved: string;
  /** Empty where nothing but asides stood. */
  shown: string;
  /** Those that `shown` lacks. */
  asides: Aside[];
}

export function stretchesOf(text: string, wording: Wording): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch = { saved: "", shown: "", asides: [] };
  function close(): void {
    // A list's item or a quote that held nothing else goes with its marker.
    if (open.asides.length > 0 && /^[\s>]*(?:[-*+]|\d+[.)])?\s*$/.test(open.shown)) open.shown = "";
    if (open.saved !== "") stretches.push(open);
    open = { saved: "", shown: "", asides: [] };
  }
  function add(plain: string): void {
    for (const line of plain.split(/(?<=\n)/)) {
      const isGap = open.asides.length > 0 && /(?:^|[ \t])$/.test(open.shown);
      const isLineEnd = isGap && /^[ \t]*(?:\r?\n|$)|^[.,;]/.test(line);
      open.saved += line;
      open.shown =
        (isLineEnd && line !== " " ? open.shown.trimEnd() : open.shown) + (isGap ? line.replace(/^[ \t]+/, "") : line);
      if (line.endsWith("\n")) close();
    }
  }
  let position = 0;
  for (const aside of findAsides(text)) {
    const words = wording(aside);
    if (words === aside.written) continue;
    if (aside.start > position) add(text.slice(position, aside.start));
    open = { saved: open.saved + aside.written, shown: open.shown + words, asides: [...open.asides, aside] };
    position = aside.end;
  }
  add(text.slice(position));
  close();
  return stretches;
}

/** A text without asides comes back byte for byte. */
export function withoutAsides(text: string, wording: Wording = forAgents): string {
  return stretchesOf(text, wording)
    .map(({ shown }) => shown)
    .join("");
}
