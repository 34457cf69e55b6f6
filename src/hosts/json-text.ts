// Edits to another program's JSON settings by offsets, so that its comments and layout stay. Removing undoes adding.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { NoteError } from "../../vault-schema/user-error.ts";

export type JsonPath = (string | number)[];

/** A settings file's text, with its path for errors. */
export interface JsonFile {
  path: string;
  text: string;
}

function fail({ path, text }: JsonFile, offset: number, reason: string): never {
  throw new NoteError(path, text.slice(0, offset).split("\n").length, reason);
}

function rootOf(file: JsonFile): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(file.text.replace(/^\ufeff/, " "), errors, { allowEmptyContent: true });
  const [first] = errors;
  if (!first) return root;
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  return fail(file, first.offset, `this is not valid JSON (${cause.toLowerCase()})`);
}

/** Of two equal keys the last counts, as it does for the host. */
function childOf({ type, children = [] }: Node, key: string | number): Node | undefined {
  if (typeof key === "number") return type === "array" ? children[key] : undefined;
  return type === "object" ? children.findLast((pair) => pair.children?.[0]?.value === key)?.children?.[1] : undefined;
}

function nodeAt(file: JsonFile, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>((node, key) => node && childOf(node, key), rootOf(file));
}

export function valueAt(file: JsonFile, path: JsonPath): unknown {
  const node = nodeAt(file, path);
  // The parser's objects have no prototype, and would equal no other.
  return node && JSON.parse(JSON.stringify(getNodeValue(node)));
}

/** Gives a value that is there another text. */
export function replaceString(file: JsonFile, path: JsonPath, value: string): string {
  const [{ text }, node] = [file, nodeAt(file, path)];
  if (!node || node.value === value) return text;
  return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function appendTo(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const inside = text.slice(parent.offset, endOf(parent) - 1);
  const at = parent.offset + inside.trimEnd().length;
  if (last && !inside.includes("\n")) return `${text.slice(0, at)},${label}${JSON.stringify(value)}${text.slice(at)}`;
  const outer = eol + indentAt(text, parent.offset);
  const line = last ? eol + indentAt(text, last.offset) : outer + step;
  const entry = line + label + JSON.stringify(value, null, step).replaceAll("\n", line);
  // The comma goes before a comment that follows the last entry, and ours after it.
  const before = last ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}` : text.slice(0, at);
  return before + entry + (inside.includes("\n") ? "" : outer) + text.slice(at);
}

/** Adds a key that is not there, or with a path that ends in -1 a list's last item. Missing parents are made. */
export function add(file: JsonFile, path: JsonPath, value: unknown): string {
  const [key, above] = [path.at(-1), path.slice(0, -1)];
  if (key === undefined) return `${file.text.replace(/(?<=\S)$/, "\n")}${JSON.stringify(value, null, 2)}\n`;
  const parent = nodeAt(file, above);
  if (!parent) return add(file, above, key === -1 ? [value] : { [key]: value });
  if (parent.type !== (key === -1 ? "array" : "object")) {
    const what = above.length > 0 ? `\`${above.join(".")}\`` : "the file";
    return fail(file, parent.offset, `${what} should be ${key === -1 ? "a list" : "an object"}`);
  }
  return appendTo(file.text, parent, key === -1 ? "" : `${JSON.stringify(key)}: `, value);
}

/** The text between two entries, without its comma. */
function withoutComma(between: string): string {
  return between.replace(/\/\/.*|\/\*[\s\S]*?\*\/|,/g, (found) => (found === "," ? "" : found));
}

/** Also removes the parents that this leaves empty, unless a comment stands in them. */
export function remove(file: JsonFile, path: JsonPath): string {
  const { text } = file;
  const [node, parent] = [nodeAt(file, path), nodeAt(file, path.slice(0, -1))];
  if (!node || !parent) return text;
  const entry = node.parent?.type === "property" ? node.parent : node;
  const siblings = parent.children ?? [];
  const index = siblings.findIndex(({ offset }) => offset === entry.offset);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const start = text.slice(0, entry.offset).trimEnd().length;
  const end = next?.offset ?? endOf(parent) - 1;
  const [head, tail] = [text.slice(0, start), text.slice(endOf(entry), end)];
  // A line comment before the entry still needs the line's end.
  const lineEnd = /\/\/.*$/.test(head.slice(previous ? endOf(previous) : parent.offset)) && !/^,?\r?\n/.test(tail);
  const kept = (lineEnd ? "\n" : "") + withoutComma(tail) + text.slice(end);
  if (next) return head + kept;
  if (previous) return text.slice(0, endOf(previous)) + withoutComma(head.slice(endOf(previous))) + kept;
  const hasComment = (head.slice(parent.offset + 1) + tail).trim() !== "";
  if (hasComment) return head + kept;
  return path.length > 1 ? remove(file, path.slice(0, -1)) : head + text.slice(end);
}
