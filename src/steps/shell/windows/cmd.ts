// Reads the simple forms of cmd: commands, their operators, `set`, and one-line `if` and `for`.
import { showPlaceholders } from "../placeholders.ts";
import type { ShellWord } from "../simple-command.ts";
import { type CallNode, call, type GroupNode, group, pipe, type ShellNode, type Syntax } from "../tree.ts";
import { isDevice } from "../written-files.ts";
import { posixSpelling } from "./names.ts";

const PART = /((?:"[^"\n]*"?|\^.|\d?>&\d|[^&|\n"^])*)(&&|\|\||[&|\n]|\^?$)/gs;
const WORD = /(\d?>&\d)|(\d?>>?|<)|(?:"[^"]*"?|\^.|[^\s"^<>])+/gs;
const COMMENT = /^[ \t]*@?(?:rem\b|:).*/gim;
const IF =
  /^(?:if +(?:\/i +)?(?:not +)?(?:(?:exist|defined|errorlevel) +(?:"[^"]*"|\S+)|\S+? *(?:==| (?:equ|neq|lss|leq|gtr|geq) ) *\S+)|else)\s*/i;
const FOR = /^for [^(]*\([^)]*\) +do\s*/i;
const SET = /^set +"?([\w.]+)=(.*?)"?\s*$/is;

function wordOf(typed: string): ShellWord {
  const raw = showPlaceholders(typed);
  const value = posixSpelling(raw.replace(/\^(.)|"/gs, "$1"));
  return { raw, value: value.replace(/%(\w+)%|%%?~?([a-z\d])\b/gi, "$$$1$2") };
}

function callOf(text: string): CallNode {
  const [, name, value = ""] = SET.exec(text) ?? [];
  if (name)
    return call({
      exports: true,
      env: [{ ...wordOf(`set "${name}=${value}"`), value: `${name.toUpperCase()}=${wordOf(value).value}` }],
    });
  const node = call({});
  let redirection: string | undefined;
  for (const [typed, joinsStreams, operator] of text
    .replace(/^call +|^echo(?=\.)\./i, (lead) => (/^e/i.test(lead) ? "echo " : ""))
    .matchAll(WORD)) {
    const word = wordOf(typed);
    if (!joinsStreams && !operator) {
      if (!redirection) node.words.push(word);
      else if (redirection === "<") node.reads.push(word);
      else if (!isDevice(word.value)) node.writes.push(word.value);
    }
    redirection = operator;
  }
  const [program] = node.words;
  if (program && !/[/$.]/.test(program.value)) program.value = program.value.toLowerCase();
  return node;
}

interface Statement {
  pipelines: [ShellNode, ...ShellNode[]][];
  operators: ("&&" | "||")[];
}

function append(statements: Statement[], joint: string, node: ShellNode): void {
  const last = statements.at(-1);
  if (last && joint === "|") last.pipelines.at(-1)?.push(node);
  else if (last && (joint === "&&" || joint === "||")) {
    last.pipelines.push([node]);
    last.operators.push(joint);
  } else statements.push({ pipelines: [[node]], operators: [] });
}

/** Brackets are not matched up. All from an `if` or a `for` to the end of its line or block may or may not run. */
export function readCmd(source: string): Syntax {
  const script = source
    .replace(COMMENT, "")
    .replaceAll("^\n", "")
    .replace(/\)\s*else\b/gi, ")&else");
  const statements: Statement[] = [];
  let role: GroupNode["role"] = "list";
  let [open, joint] = [0, ""];
  // `for /f … in ('command')` runs a command that is not read here.
  const parsed = !/\bin *\(\s*['`]/i.test(script);
  for (const [, part = "", next = ""] of script.matchAll(PART)) {
    let text = part.trim();
    for (;;) {
      const lead = /^[@(]\s*/.exec(text) ?? IF.exec(text) ?? FOR.exec(text);
      if (!lead) break;
      if (lead[0].startsWith("(")) open++;
      else if (!lead[0].startsWith("@")) role = /^for/i.test(lead[0]) ? "loop" : "branch";
      text = text.slice(lead[0].length);
    }
    for (; open > 0 && text.endsWith(")"); open--) text = text.slice(0, -1).trimEnd();
    if (text !== "") append(statements, joint, group(role, [callOf(text)]));
    joint = next;
    if (next === "\n" && open === 0) role = "list";
  }
  const chains = statements.map(
    ({ pipelines, operators }): ShellNode => ({ type: "chain", children: pipelines.map(pipe), operators }),
  );
  return { tree: group("list", chains), parsed };
}
