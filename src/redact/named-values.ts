import { alphabetOf } from "./runs.ts";
import { isAmbiguous, kindOfName, NAME_HINT } from "./secret-names.ts";
import { endOfMatch, textBefore } from "./sentences.ts";
import type { SecretKind, Span } from "./span.ts";
import { isCode, isLiteral, looksLikeCredential } from "./values.ts";

/** A name and what leads to its value: `A=`, `"a": `, `a => `, `<a>`, `"name": "A", "value": `, or a space. */
const NAME =
  /(?<![\w.-])([\w.-]{2,80})(\\*["']?,?\s{1,40}\\*["']?value\\*["']?[:=] ?|: ?&?(?:[Ss]tring|str) ?= ?|["'], ?(?=["'])|:-|(?:\\*["']|\*\*|`)?\]?[ \t]{0,20}(?::=|=>|[:=](?![:=]))(?:\*\* )?[ \t]{0,20}|>|[ \t]{1,4})/y;
const NEXT_HINT = new RegExp(NAME_HINT, "gi");
const NAME_LETTERS = alphabetOf(/[\w.-]/);
const SCHEME = /(?:Bearer|Basic|Token|Bot|Digest|ApiKey|Key|OAuth|SSWS) +/iy;
const OPENING_QUOTE = /\\{0,7}["']|[`“‘]/y;
const PLACEHOLDER = /<[\w:. |/-]{1,80}>/y;
const CLOSING_QUOTES: Record<string, string> = { "“": "”", "‘": "’" };
/** How a shell spells `'` between single quotes. */
const QUOTE_IN_QUOTES = /'(?:\\'|"'")'/y;
const BARE = /(?:[^\s"'`\\;&|]|\\[^"'\r\n\t\\]|[;&|](?![\s;&|]|[\w.-]{1,40}(?:[ ]\w+)?=|$))*/y;

/** Where a space alone parts a name from its value: `config set NAME`, `ENV NAME`, a netrc line. */
const SETTER = /(?:\b(?:set|setx|setenv|ENV|config|add|put|create)(?: +-[\w-]+)* +\S*|\blogin \S+\s+)$/;

interface Value {
  start: number;
  end: number;
  quoted: boolean;
}

function matchAt(pattern: RegExp, text: string, index: number): string {
  return text.slice(index, endOfMatch(pattern, text, index) ?? index);
}

function closingIndex(text: string, start: number, quote: string): number {
  for (let index = start; index < text.length; index++) {
    if (text[index] === "\n") return index;
    const inner = quote === "'" && text[index] === quote && matchAt(QUOTE_IN_QUOTES, text, index);
    if (inner) index += inner.length - 1;
    else if (text.startsWith(quote, index) && (quote === "'" || text[index - 1] !== "\\")) return index;
  }
  return text.length;
}

/** The shell word or quoted string at `index`, without its quotes or an authorisation scheme. */
export function valueAt(text: string, index: number): Value {
  const quote = matchAt(OPENING_QUOTE, text, index);
  const start = index + quote.length + matchAt(SCHEME, text, index + quote.length).length;
  if (quote) return { start, end: closingIndex(text, start, CLOSING_QUOTES[quote] ?? quote), quoted: true };
  let end = start + matchAt(BARE, text, start).length;
  const placeholder = matchAt(PLACEHOLDER, text, start);
  if (placeholder) return { start, end: start + placeholder.length, quoted: false };
  while (end > start && ",.:)]}".includes(text.charAt(end - 1))) end--;
  return { start, end, quoted: false };
}

interface Site {
  name: string;
  kind: SecretKind;
  separator: string;
  quoted: boolean;
  endsLine: boolean;
}

function holdsSecret(value: string, { name, kind, separator, quoted, endsLine }: Site): boolean {
  const isPassword = kind === "password";
  if (!isLiteral(value) || /^\s|^[|>][+-]?$|^https?:\/\/[^?]*$/.test(value)) return false;
  if (name === "PASS" && separator !== "=") return false;
  if (isAmbiguous(name)) return !value.includes(" ") && looksLikeCredential(value, isPassword);
  if (!isPassword && (/^\d{1,7}$/.test(value) || value.length < 4)) return false;
  if (separator.trim() === "")
    return !value.startsWith("-") && (quoted || isPassword || kind !== "secret" || /\d/.test(value));
  // After a Markdown label such as `**Token**:`, quoted words are prose.
  if (quoted) return !separator.includes("**") || !value.includes(" ");
  // In `DB_PASSWORD=sun.flower` the value is a shell's word.
  if (isCode(value))
    return isPassword && separator === "=" && /^[A-Z_]+$/.test(name) && !/[([]["']?$|[A-Z_]{4}/.test(value);
  if (/^(?:=|>|:-)$/.test(separator)) return true;
  // `password: swordfish` is a setting when it ends its line, and the start of a sentence otherwise.
  if (endsLine && (isPassword || kind === "secret" || /^[A-Z]+_|^x-|authorization/i.test(name))) return true;
  return looksLikeCredential(value, isPassword);
}

function introducesValue(text: string, match: RegExpExecArray): boolean {
  const [, name = "", separator = ""] = match;
  if (separator === ">")
    return text[match.index - 1] === "<" && text.slice(match.index, match.index + 400).includes(`</${name}>`);
  // `define("NAME", "value")`, but not a list of names; `${NAME:-default}`, but not `${NAME:?message}`.
  if (/^["'], ?$/.test(separator)) return text[match.index - 2] === "(";
  if (separator === ":-") return true;
  if (separator.trim() !== "") return !/\$\{$/.test(textBefore(text, match.index, 2));
  if (name.startsWith("-")) return true;
  const before = textBefore(text, match.index, 80);
  return (
    (/[_.]/.test(name) || /login \S+\s+$/.test(before)) &&
    SETTER.test(before) &&
    /config|env|ENV|set|login/.test(before)
  );
}

/** The next name that may be a secret's, from where `NAME` stands. Trying `NAME` on each word takes far longer. */
function nextName(text: string): RegExpExecArray | null {
  NEXT_HINT.lastIndex = NAME.lastIndex;
  const from = NAME.lastIndex;
  for (let hint = NEXT_HINT.exec(text); hint; hint = NEXT_HINT.exec(text)) {
    let [start, end] = [hint.index, NEXT_HINT.lastIndex];
    while (start > from && NAME_LETTERS[text.charCodeAt(start - 1)] === 1) start--;
    NAME.lastIndex = start;
    const match = NAME.exec(text);
    if (match) return match;
    while (NAME_LETTERS[text.charCodeAt(end)] === 1) end++;
    NEXT_HINT.lastIndex = end;
  }
  return null;
}

/** Values whose name marks them as secret, in variables, options, headers, URLs, JSON, YAML, XML and code. */
export function namedValues(text: string): Span[] {
  const spans: Span[] = [];
  NAME.lastIndex = 0;
  for (let match = nextName(text); match; match = nextName(text)) {
    const [, name = "", separator = ""] = match;
    const kind = name === "key" && /[?&]/.test(text.charAt(match.index - 1)) ? "key" : kindOfName(name);
    if (!kind || !introducesValue(text, match)) continue;

    const { start, end: wordEnd, quoted } = valueAt(text, NAME.lastIndex);
    const end = separator === ">" ? text.indexOf(`</${name}>`, start) : wordEnd;
    const endsLine = /^ *(?:$|[\r\n#"'])/.test(text.slice(end, end + 4));
    if (
      end > start &&
      holdsSecret(text.slice(start, Math.min(end, start + 200)), { name, kind, separator, quoted, endsLine })
    ) {
      spans.push({ kind, start, end, evidence: "context" });
      NAME.lastIndex = end;
    } else if (end - start > 2000) {
      // Reading so long a value again for each name inside it would take quadratic time.
      spans.push({ kind, start, end, evidence: "guess" });
      NAME.lastIndex = end;
    }
  }
  return spans;
}
