// `config.yaml`: reading it, its first text, and setting one value in it.
import { isNode, parseDocument, stringify } from "yaml";
import { describeFault } from "./field-types.ts";
import { readFields } from "./fields.ts";
import { CONFIG, FORMAT } from "./layout.ts";
import { refuseUnreadable } from "./note-limits.ts";
import { listSettings, type Settings, settingsSchema } from "./settings.ts";
import { NoteError, UserError } from "./user-error.ts";

function plainKey(key: string): string {
  return key.toLowerCase().replaceAll("-", "_");
}

/** Keys in any case; a key with nothing after it is as good as absent. */
function tidy(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const filled = Object.entries(value).filter(([, inner]) => inner !== "" && inner !== null);
  return Object.fromEntries(filled.map(([key, inner]) => [plainKey(key), tidy(inner)]));
}

export function parseSettings(text: string, path = CONFIG): Settings {
  const source = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  function fail(offset: number, reason: string): never {
    throw new NoteError(path, source.slice(0, offset).split("\n").length, reason);
  }
  refuseUnreadable(path, source);
  const { data, spans } = readFields(source, 0, fail);
  if (Number(data.format) > FORMAT) {
    throw new UserError(`${path}: the vault has format ${data.format}, and this Wellworn reads ${FORMAT}; upgrade it`);
  }
  const values = tidy(data);
  const result = settingsSchema.safeParse(values);
  if (result.success) return result.data;
  const fault = describeFault(result.error, values);
  const node = parseDocument(source).getIn(fault.path, true);
  return fail((isNode(node) ? node.range?.[0] : spans.get(fault.path[0] ?? "")?.start) ?? 0, fault.reason);
}

/** Every setting is there as a comment, so a later release's better default still reaches this vault. */
export function defaultConfig(): string {
  const lines = [
    "# Wellworn's settings, at their defaults. Remove a # to change one, or run `wellworn config KEY VALUE`.",
  ];
  let group = "";
  for (const { key, description, fallback } of listSettings()) {
    const [first = "", name] = key.split(".");
    if (first !== group) lines.push("", ...(name ? [`${first}:`] : []));
    group = first;
    const indent = name ? "  " : "";
    const line = `${name ?? first}: ${stringify(fallback).trim()}`;
    lines.push(`${indent}# ${description}`, indent + (key === "format" ? line : `# ${line}`));
  }
  return `${lines.join("\n")}\n`;
}

function inline(value: unknown): string {
  return stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();
}

/** Takes the `#` off the setting's line where the file still has it, so the value stands under its description. */
function uncomment(text: string, [first, name]: string[]): string {
  const line = name
    ? new RegExp(`(^${first}:\\r?\\n(?:(?:  .*)?\\r?\\n)*?  )# (${name}: )`, "m")
    : new RegExp(`^()# (${first}: )`, "m");
  return text.replace(line, "$1$2");
}

/** A setting's path as the file spells it. */
function spelledIn(text: string, key: string): string[] {
  let group: unknown = parseDocument(text).toJS();
  return key.split(".").map((name) => {
    const [spelled = name, inner] = Object.entries(group ?? {}).find(([other]) => plainKey(other) === name) ?? [];
    group = inner;
    return spelled;
  });
}

/** The file's text with one setting changed, and the rest as it was. */
export function withSetting(text: string, key: string, value: unknown): string {
  const path = spelledIn(text, key);
  const source = parseDocument(text).hasIn(path) ? text : uncomment(text, path);
  const document = parseDocument(source);
  const node = document.getIn(path, true);
  if (isNode(node) && node.range && node.range[1] > node.range[0]) {
    const [start, end] = node.range;
    const before = source.slice(0, start).replace(/:\s+$/, ": ");
    return before + inline(value) + source.slice(start + source.slice(start, end).trimEnd().length);
  }
  if (path.length > 1 && !document.get(path[0])) document.set(path[0], document.createNode({}));
  document.setIn(path, value);
  return document.toString({ lineWidth: 0 });
}
