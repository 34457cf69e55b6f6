// Front matter and settings as people type them.
import { isMap, isNode, isScalar, parseDocument, visit } from "yaml";

/** Where a top-level field stands, from its key to the end of its value. */
export interface FieldSpan {
  start: number;
  end: number;
}

interface ReadFields {
  data: Record<string, unknown>;
  spans: Map<string, FieldSpan>;
}

/** ASCII marks are hidden from YAML as the private characters from here on. */
const MASKS = 0xe000;

function mask(mark: string): string {
  return String.fromCharCode(MASKS + mark.charCodeAt(0));
}

/** A value that YAML's own quotes or block marks enclose whole. */
const ENCLOSED =
  /^(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*')\s*(?:#.*)?$|^(?:"(?:\\.|[^"\\])*|'(?:''|[^'])*)$|^[|>][-+\d]*\s*(?:#.*)?(?:\n|$)/s;

/** A list, a comment or quotes under a key are meant as YAML. */
const YAML_BELOW = /^[-#"'[]/;

/**
 * People write `description: Deploy: fix #12` and mean all of it. In a line of prose, the marks that YAML would act
 * on are swapped for private characters of the same length, so offsets hold. A `# ` begins a comment only after a
 * sentence's end or two spaces, since "the # of rows" is prose.
 */
function maskProse(yaml: string): string {
  return yaml.replace(
    /^((?:description|title|argument-hint|when_to_use) *:(?:\s*\n)?[ \t]+)(\S.*(?:\n+[ \t]+\S.*)*)/gim,
    (line, key: string, prose: string) => {
      if (ENCLOSED.test(prose) || (key.includes("\n") && YAML_BELOW.test(prose)) || prose.startsWith("# ")) return line;
      return key + prose.replace(/^[`@*&!%[\]{}"'|>#,?-]|:(?=\s|$)|(?<=\s)#(?=\S)|(?<=[^\s.!?] )#/g, mask);
    },
  );
}

/** Tabs and non-breaking spaces as indent, or after a key or a dash, look like spaces, and are read as them. */
export function plainSpaces(yaml: string): string {
  return yaml
    .replace(/^\t+/gm, (tabs) => " ".repeat(tabs.length))
    .replace(/^[ \u00a0]*(?:-|[\w-]+:)?(?:(?<=[-:])[ \t\u00a0]*)?/gm, (lead) => lead.replace(/\s/g, " "));
}

function unmask(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return value.replace(/[\ue021-\ue07e]/g, (masked) => String.fromCharCode(masked.charCodeAt(0) - MASKS));
}

/** `trimEnd` would also take characters that are text to YAML, and they would be left behind when the field is cut. */
function endOfText(yaml: string, end: number): number {
  let at = end;
  while (/[ \t\n]/.test(yaml[at - 1] ?? "")) at--;
  return at;
}

function remedyAt(yaml: string, offset: number): string {
  const line = yaml.slice(yaml.lastIndexOf("\n", offset) + 1).split("\n", 1)[0] ?? "";
  if (line.startsWith("```")) return "remove the lines of ```";
  if (/^ *\t/m.test(yaml)) return "indent with spaces, and not with tabs";
  if (/^\s*[\w-]+:\S/.test(line)) return "put a space after the colon";
  return line.includes(":") ? "put the value in quotes" : "write the line as `key: value`";
}

/** Every scalar is read as a string, so an id such as `12e4567` stays what it is. `base` is added to offsets. */
export function readFields(yaml: string, base: number, fail: (offset: number, reason: string) => never): ReadFields {
  const deep = yaml.search(/^[ -]*(?:[\w-]+: *)?(?:[[{]\s*){51}/m);
  if (deep >= 0) fail(base + deep, "brackets are nested over 50 deep; put the value in quotes");
  const masked = maskProse(plainSpaces(yaml));
  const document = parseDocument(masked, {
    schema: "failsafe",
    prettyErrors: false,
    logLevel: "error",
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error) fail(base + error.pos[0], `this is not valid YAML (${error.message}); ${remedyAt(yaml, error.pos[0])}`);
  const fields: ReadFields = { data: Object.create(null), spans: new Map() };
  if (document.contents === null) return fields;
  if (!isMap(document.contents)) fail(base, "expected lines of the form `key: value`");

  // Cutting the field that an alias names would leave the rest unreadable.
  if (yaml.includes("*")) {
    visit(document, {
      Alias: (_, { range }) => fail(base + (range?.[0] ?? 0), "a value begins with *; put it in quotes"),
    });
  }
  // Of two equal keys YAML would keep the last, and the first could be an exclusion.
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        const name = String(key.value).toLowerCase();
        if (seen.has(name)) fail(base + (key.range?.[0] ?? 0), `\`${name}\` is set twice; keep one`);
        seen.add(name);
      }
    },
  });
  for (const { key, value } of document.contents.items) {
    if (!isScalar(key) || !key.range) fail(base, "expected lines of the form `key: value`");
    const [start, keyEnd] = key.range;
    const name = String(key.value).toLowerCase();
    // YAML takes no key over 1,024 characters, and escaping can make one six times as long.
    if (name.length > 100) fail(base + start, "a field's name is over 100 characters; shorten it");
    const end = isNode(value) && value.range ? value.range[1] : keyEnd + 1;
    fields.spans.set(name, { start: base + start, end: base + endOfText(masked, end) });
    try {
      const parsed: unknown = isNode(value) ? value.toJS(document) : "";
      if (parsed !== "" && parsed !== null)
        fields.data[name] = /^(description|title|argument-hint|when_to_use)$/.test(name) ? unmask(parsed) : parsed;
    } catch (cause) {
      fail(base + start, `\`${name}\` cannot be read (${(cause as Error).message}); put the value in quotes`);
    }
  }
  return fields;
}
