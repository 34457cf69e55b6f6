// One stage of a PowerShell pipeline: a command with its arguments, or an expression.
import { inputPlaceholder, shorten } from "../inline-text.ts";
import type { ShellWord } from "../simple-command.ts";
import { type CallNode, call, group, type ShellNode } from "../tree.ts";
import { isDevice } from "../written-files.ts";
import { aliasedBy, posixSpelling, programSpelling } from "./names.ts";
import { type Cursor, readWord, skipSpace, take, type Word } from "./powershell-words.ts";

/** By name in lower case, the variables that were given one text and no other. */
export type Variables = Map<string, ShellWord | undefined>;

const STARTS_EXPRESSION = /(?=[$("'[@!{,+-]|\d+(?![\w\\/-]))/y;
const REDIRECTION = /[1-6*]?>>?(&[1-6])?/y;

/** Methods that only compute. What any other does is not known. */
const ONLY_COMPUTES =
  /^(?:(?:get|to|is|from|read|trim|pad|index|lastindex|starts|ends|contains|match|add|append(?!all)|tryparse)\w*|new|split|join|replace|substring|insert|format|parse|escape|exists|combine|equals|round|floor|ceiling|min|max|abs|where|foreach|newguid|writeline|dispose|close)$/i;
const WRITES_FILE = /^(?:write|append)all\w+$/i;
const FILE_METHOD = /::(read|write|append)All\w+\(\s*(?:"([^"]*)"|'([^']*)'|([^,]*))/i;

function readWords(cursor: Cursor, words: Word[]): string[] {
  const writes: string[] = [];
  for (;;) {
    skipSpace(cursor);
    const redirection = take(cursor, REDIRECTION);
    if (redirection?.[1]) continue;
    if (redirection) skipSpace(cursor);
    const word = readWord(cursor);
    if (!word) return writes;
    if (!redirection) words.push(word);
    else if (!isDevice(word.value)) writes.push(word.value);
    if (word.raw.endsWith(",")) take(cursor, /\s*/y);
  }
}

const hasEffects = (method: string): boolean => !ONLY_COMPUTES.test(method) && !WRITES_FILE.test(method);
const methodCall = (raw: string, method: string): ShellWord[] => [{ raw, value: `${method}()` }];

function codeIn(words: Word[]): ShellNode[] {
  return words.flatMap(({ nested }) => nested.map((code) => group("substitution", [code])));
}

/** It runs no program, as a bare assignment runs none, unless it calls a method that may do anything. */
function expressionOf(words: Word[], writes: string[]): CallNode {
  const raw = words.map((word) => word.raw).join(" ");
  const methods = words.flatMap((word) => word.methods);
  const [, access = "", ...operands] = FILE_METHOD.exec(raw) ?? [];
  const path = posixSpelling(operands.find(Boolean) ?? "");
  const reads = /^read/i.test(access) ? [{ raw: path, value: path }] : [];
  if (path !== "" && reads.length === 0) writes.push(path);
  const acting = methods.find(hasEffects);
  const substitutions = codeIn(words);
  if (acting) return call({ words: methodCall(raw, acting), substitutions, writes });
  const input = words.length === 1 && /^@?["']/.test(raw) ? words[0]?.value : undefined;
  return call({ env: [{ raw, value: raw }], substitutions, writes, reads, input });
}

/** A path is put where its variable stood. Any other text may be a secret, which only its variable's name marks. */
function withVariable(word: Word, variables: Variables): ShellWord {
  const known = word.raw.startsWith("$") ? variables.get(word.raw.toLowerCase()) : undefined;
  if (known && /^(?:[A-Za-z]:|\.\.?|~|\$TMPDIR)\//.test(known.value)) return known;
  return { raw: word.raw, value: known && /\s/.test(known.value) ? known.value : word.value };
}

function commandOf(
  operator: string,
  [name, ...args]: [Word, ...Word[]],
  writes: string[],
  variables: Variables,
): ShellNode {
  if (name.raw.startsWith("{")) return group("list", name.nested, writes);
  const typed = withVariable(name, variables);
  const values = args.map(({ value }) => value);
  const cmdlet = operator === "" ? aliasedBy(typed.value, values) : undefined;
  const program = cmdlet ?? programSpelling(typed.value);
  const blocks = args.filter(({ raw }) => raw.startsWith("{"));
  if (blocks.length > 0 && /^(?:ForEach-Object|Measure-Command)$/.test(program)) {
    const body = args.flatMap(({ nested }) => nested);
    return group(program === "Measure-Command" ? "list" : "loop", body, writes);
  }
  const unset = program === "Remove-Item" ? values.filter((value) => /^env:/i.test(value)) : [];
  if (unset.length === 1 && values.length - values.filter((value) => /^-|^Silently|^Ignore/i.test(value)).length === 1)
    return call({ exports: true, env: unset.map((path) => ({ raw: "", value: `${path.replace(/^env:\/?/i, "")}=` })) });

  // An alias is written out: other shells have programs of these names.
  const raw = `${operator === "&" ? "& " : ""}${cmdlet ?? typed.raw}`;
  const methods = args.flatMap((arg) => arg.methods.filter(hasEffects).map((one) => methodCall(arg.raw, one)));
  // `ForEach-Object Delete` calls that method of each item.
  const member =
    program === "ForEach-Object" ? values.find((value) => /^(?:delete|kill|stop|remove|move)/i.test(value)) : undefined;
  return call({
    words: [
      ...(operator === "." ? [{ raw: ".", value: "." }] : []),
      { raw, value: member ? `${member}()` : program },
      ...args.map((arg) => withVariable(arg, variables)),
    ],
    substitutions: [...codeIn([name, ...args]), ...methods.map((words) => call({ words }))],
    writes,
  });
}

export function readStage(cursor: Cursor, variables: Variables): ShellNode | undefined {
  const operator = take(cursor, /&(?!&)[ \t]*|\.[ \t]+/y)?.[0].trim() ?? "";
  const isExpression = operator === "" && take(cursor, STARTS_EXPRESSION) !== undefined;
  const first = readWord(cursor, !isExpression && operator === "");
  if (operator !== "" && !first) cursor.parsed = false;
  if (!first) return undefined;
  const words: [Word, ...Word[]] = [first];
  const writes = readWords(cursor, words);
  return isExpression ? expressionOf(words, writes) : commandOf(operator, words, writes, variables);
}

/** A long text that is piped into an interpreter is a script, as a heredoc would be. */
export function markPipedScript([first, next]: ShellNode[]): void {
  const text = first?.type === "call" && first.input !== undefined ? first.env[0] : undefined;
  if (text && next?.type === "call" && shorten(text) !== text)
    text.raw = inputPlaceholder(next.words.map(({ value }) => value));
}
