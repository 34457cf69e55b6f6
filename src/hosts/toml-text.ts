// Edits to another program's TOML settings by offsets, so that its comments and layout stay. A table may be written
// under a header, inline or as dotted keys, and each takes another edit.
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { NoteError } from "../../vault-schema/user-error.ts";
import type { JsonFile } from "./json-text.ts";

type Value = string | string[];

/** A header or a pair, with its whole path. */
interface Entry {
  path: string[];
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

function treeOf({ path, text }: JsonFile): AST.TOMLProgram {
  try {
    return parseTOML(text.replace(/^\ufeff/, " "), { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new NoteError(path, error.lineNumber, `this is not valid TOML (${error.message.toLowerCase()})`);
  }
}

function entriesIn(nodes: Entry["node"][], above: string[]): Entry[] {
  return nodes.flatMap((node) => {
    const path = [...above, ...getStaticTOMLValue(node.key)];
    const table = node.type === "TOMLTable" ? node : node.value;
    return [{ path, node }, ...("body" in table ? entriesIn(table.body, path) : [])];
  });
}

/** Those at the path and inside it, the outer ones first. */
function entriesAt(file: JsonFile, path: string[]): Entry[] {
  return entriesIn(treeOf(file).body[0].body, []).filter((entry) => path.every((key, at) => entry.path[at] === key));
}

function nodeAt(file: JsonFile, path: string[]): Entry["node"] | undefined {
  return entriesAt(file, path).find((entry) => entry.path.length === path.length)?.node;
}

export function tomlValueAt(file: JsonFile, path: string[]): unknown {
  return path.reduce<unknown>((value, key) => Object(value)[key], getStaticTOMLValue(treeOf(file)));
}

/** JSON's strings are TOML's too. */
function written(value: Value): string {
  return typeof value === "string" ? JSON.stringify(value) : `[ ${value.map(written).join(", ")} ]`;
}

/** Gives a key that is there another value. */
export function replaceTomlValue(file: JsonFile, path: string[], value: Value): string {
  const [{ text }, node] = [file, nodeAt(file, path)];
  if (node?.type !== "TOMLKeyValue") return text;
  return text.slice(0, node.value.range[0]) + written(value) + text.slice(node.value.range[1]);
}

/** Adds the table `parent.name`, which is not there. */
export function addTomlTable(file: JsonFile, [parent, name]: [string, string], table: Record<string, Value>): string {
  const [{ text }, node] = [file, nodeAt(file, [parent])];
  const pairs = Object.entries(table).map(([key, value]) => `${key} = ${written(value)}`);
  if (node?.type === "TOMLKeyValue" && node.value.type === "TOMLInlineTable") {
    // An inline table is closed: no header may add to it.
    const last = node.value.body.at(-1);
    const at = last?.range[1] ?? node.value.range[0] + 1;
    return `${text.slice(0, at)}${last ? ", " : ""}${name} = { ${pairs.join(", ")} }${text.slice(at)}`;
  }
  if (node && (node.type === "TOMLKeyValue" || node.kind === "array"))
    throw new NoteError(file.path, node.loc.start.line, `\`${parent}\` should be a table`);
  const gap = text === "" ? [] : text.endsWith("\n") ? [""] : ["", ""];
  return text + [...gap, `[${parent}.${name}]`, ...pairs, ""].join(text.includes("\r\n") ? "\r\n" : "\n");
}

/** What goes with an entry: its comma in an inline table, and elsewhere its lines and a header's blank line. */
function rangeOf(text: string, node: Entry["node"]): [start: number, end: number] {
  const [start, end] = node.range;
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  if (node.type === "TOMLKeyValue" && node.parent.type === "TOMLInlineTable") {
    const previous = node.parent.body[node.parent.body.indexOf(node) - 1];
    if (previous && /^\s*,\s*$/.test(head.slice(previous.range[1]))) return [previous.range[1], end];
    return [start, end + (/^\s*,[ \t]*/.exec(tail)?.[0].length ?? 0)];
  }
  const lineStart = head.replace(/[ \t]+$/, "");
  const from = node.type === "TOMLTable" ? lineStart.replace(/(?<=^|\n)\r?\n$/, "") : lineStart;
  return [from.length, end + (/^[^\n]*\n?/.exec(tail)?.[0].length ?? 0)];
}

export function removeTomlTable(file: JsonFile, path: string[]): string {
  const [first] = entriesAt(file, path);
  if (!first) return file.text;
  const [start, end] = rangeOf(file.text, first.node);
  return removeTomlTable({ ...file, text: file.text.slice(0, start) + file.text.slice(end) }, path);
}
