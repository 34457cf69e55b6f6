// Front matter and settings as people type them.
import { isMap, isNode, isScalar, parseDocument } from "yaml";

/** Where a top-level field stands, from its key to the end of its value. */
export interface FieldSpan {
  start: number;
  end: number;
}

interface ReadFields {
  data: Record<string, unknown>;
  spans: Map<string, FieldSpan>;
}

const COLON_MASK = "\ue000";
const HASH_MASK = "\ue001";

/**
 * People write `description: Deploy: fix #12` and mean all of it. In a line of prose, the marks that YAML would act
 * on are swapped for private characters of the same length, so offsets hold.
 */
function maskProse(yaml: string): string {
  return yaml.replace(
    /^((?:description|title) *: +)([^\s"'|>].*(?:\n[ \t]+\S.*)*)/gim,
    (_, key: string, prose: string) =>
      key + prose.replace(/:(?=\s|$)/g, COLON_MASK).replace(/(?<=\s)#(?=\S)/g, HASH_MASK),
  );
}

function unmask(value: unknown): unknown {
  return typeof value === "string" ? value.replaceAll(COLON_MASK, ":").replaceAll(HASH_MASK, "#") : value;
}

/** Every scalar is read as a string, so an id such as `12e4567` stays what it is. `base` is added to offsets. */
export function readFields(yaml: string, base: number, fail: (offset: number, reason: string) => never): ReadFields {
  const masked = maskProse(yaml);
  const document = parseDocument(masked, { schema: "failsafe", prettyErrors: false, uniqueKeys: false });
  const [error] = document.errors;
  if (error) fail(base + error.pos[0], `this is not valid YAML (${error.message}); put the value in quotes`);
  const fields: ReadFields = { data: Object.create(null), spans: new Map() };
  if (document.contents === null) return fields;
  if (!isMap(document.contents)) fail(base, "expected lines of the form `key: value`");

  for (const { key, value } of document.contents.items) {
    if (!isScalar(key) || !key.range) fail(base, "expected lines of the form `key: value`");
    const [start, keyEnd] = key.range;
    const name = String(key.value).toLowerCase();
    if (fields.spans.has(name)) fail(base + start, `\`${name}\` is set twice; keep one`);
    const end = isNode(value) && value.range ? value.range[1] : keyEnd + 1;
    fields.spans.set(name, { start: base + start, end: base + start + yaml.slice(start, end).trimEnd().length });
    try {
      const parsed: unknown = isNode(value) ? value.toJS(document) : "";
      if (parsed !== "" && parsed !== null) fields.data[name] = masked === yaml ? parsed : unmask(parsed);
    } catch (cause) {
      fail(base + start, `\`${name}\` cannot be read (${(cause as Error).message}); put the value in quotes`);
    }
  }
  return fields;
}
