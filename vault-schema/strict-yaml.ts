// The vault reads front matter as people type it. Hosts read it as YAML, and skip a skill or cut its text short.
import { isDeepStrictEqual } from "node:util";
import { isMap, parseDocument, stringify } from "yaml";
import { plainSpaces } from "./fields.ts";
import { writeField } from "./front-matter.ts";
import { lineAt, type Note, parseFrontMatter } from "./note.ts";
import { type Splice, withSameBody } from "./note-edit.ts";
import { SPEC_KEYS } from "./skill-spec.ts";
import { ifReadable } from "./user-error.ts";

/** Hosts want text here, so YAML must not take the value for a number or a list. */
const TEXT_KEYS = ["name", "description"];
/** The `yaml` package takes these, and other readers do not. */
const NOT_PORTABLE = /^[\t\u00a0]|^[\w-]+:(?: *\t|\u00a0)|(?![\t\n])[\p{Cc}\ufffe\uffff]/mu;
/** A `#word` that stands for a value or follows several words of one, as in `channel: post to #releases`. */
const HASH_IN_TEXT = /^([ \t]*(?:[\w-]+:|-) +)((?:[^\s"'|>[{#]\S* +[^\s#][^#\n]* )?#[^\s#].*)$/gm;

interface Misread {
  key: string;
  reason: string;
  mend: Splice;
}

/** The one field in `text`. Nothing if it is not valid YAML. */
function readField(text: string, schema: "core" | "failsafe"): [key: string, value: unknown] | undefined {
  const document = parseDocument(text, { schema, logLevel: "silent" });
  if (document.errors.length > 0) return undefined;
  try {
    return isMap(document.contents) ? Object.entries(document.toJS())[0] : undefined;
  } catch {
    // A value that begins with * names an anchor that is not there.
    return undefined;
  }
}

/** Lists of tools and hooks are no text, and hosts act on them, so there a `#` begins a comment. */
function meantValue(key: string, text: string, read: unknown): unknown {
  const plain = plainSpaces(text);
  if (/tools$|^hooks$/.test(key) || !isDeepStrictEqual(readField(plain, "failsafe")?.[1], read ?? "")) return read;
  const quoted = plain.replace(HASH_IN_TEXT, (_, lead: string, value: string) => lead + JSON.stringify(value.trim()));
  // In a block of text the line is whole already.
  const meant = quoted === plain || /: +[|>]/.test(plain) ? undefined : readField(quoted, "failsafe");
  return meant ? meant[1] : read;
}

function faultOf(key: string, text: string, meant: unknown): string | undefined {
  const [spelled, value] = readField(text, "failsafe") ?? [];
  if (NOT_PORTABLE.test(text)) return "has a tab, a non-breaking space or a control character; YAML wants spaces";
  if (spelled === undefined) return "is not valid YAML; put the value in quotes";
  if (spelled !== key && SPEC_KEYS.includes(key)) return `is written \`${spelled}\`, which YAML takes for another key`;
  // Hosts take the usual `[file]` for the hint that it is.
  if (meant === undefined || (key === "argument-hint" && Array.isArray(value))) return undefined;
  if (TEXT_KEYS.includes(key) && typeof meant === "string" && typeof readField(text, "core")?.[1] !== "string")
    return "is not text to YAML; put the value in quotes";
  return isDeepStrictEqual(value, meant) ? undefined : "is cut short by YAML; put the value in quotes";
}

/** With spaces and the key put right if that is enough, since the field then keeps its comments and its numbers. */
function mendOf(key: string, text: string, meant: unknown, read: unknown, length: number): string {
  const name = SPEC_KEYS.includes(key) ? key : (/^[\w-]+/.exec(text)?.[0] ?? key);
  const tidied = plainSpaces(text).replace(/^[\w-]+:[ \t]*/, `${name}: `);
  if (!faultOf(key, tidied, meant)) return tidied;
  const field = typeof meant === "string" ? writeField(name, meant) : stringify({ [name]: meant ?? "" }).trimEnd();
  const rest = text.slice(length);
  return field + plainSpaces(meant === read ? rest : rest.replace(/^.*/, ""));
}

function misreadFields({ source, spans, data, fieldsEnd }: Note): Misread[] {
  return [...spans].flatMap(([key, span], index, all) => {
    const { start } = span;
    const end = all[index + 1]?.[1].start ?? fieldsEnd;
    const text = source.slice(start, end);
    const meant = meantValue(key, text, data[key]);
    const reason = faultOf(key, text, meant);
    if (!reason) return [];
    return { key, reason, mend: { start, end, text: mendOf(key, text, meant, data[key], span.end - start) } };
  });
}

/** Each field that a host would read otherwise than it was meant, in words. */
export function yamlFaults(note: Note): string[] {
  return misreadFields(note).map(({ key, reason, mend }) => `line ${lineAt(note, mend.start)}: \`${key}\` ${reason}`);
}

/** A skill's text with those fields written as YAML wants them. Every other byte stays, as does a text that cannot be read. */
export function withStrictYaml(text: string): string {
  const note = ifReadable(() => parseFrontMatter("", text));
  const mends = note ? misreadFields(note).map(({ mend }) => mend) : [];
  return note && mends.length > 0 ? withSameBody(note, text, mends) : text;
}
