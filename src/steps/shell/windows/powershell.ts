// Reads the statements of PowerShell that agents write. The one grammar in npm needs a native module or WebAssembly,
// which every hook would have to load. What this reader cannot follow counts as not parsed, and is held.
import { showPlaceholders } from "../placeholders.ts";
import { type ChainNode, call, type GroupNode, group, pipe, type ShellNode, type Syntax } from "../tree.ts";
import { markPipedScript, readStage, type Variables } from "./powershell-commands.ts";
import { type Cursor, readWord, skipSpace, take } from "./powershell-words.ts";

interface Reader extends Cursor {
  variables: Variables;
  depth: number;
}

/** Deeper brackets would exhaust the stack. */
const DEEPEST = 40;

const KEYWORD =
  /(?:(if|elseif|foreach|for|while|until|switch|param)(?: +-\w+)*\s*(?=\()|(else|do|try|finally|begin|process|end|default|trap|catch)(?:[\s,]*\[[\w.]+\])*\s*(?=\{)|(function|filter) +[\w:-]+\s*(?=[({]))/iy;
const ROLES: [RegExp, GroupNode["role"]][] = [
  [/^(?:foreach|for|while|until|do)$/, "loop"],
  [/^(?:try|finally|begin|process|end|param)$/, "list"],
  [/^(?:function|filter)$/, "function"],
];

const ASSIGNMENT = /(?:\[[\w.[\]]+\] *)?(\$(?:[\w:]+|\{[\w:]+\})[\w.[\]'"$]*)[ \t]*([-+*?]*=)\s*/y;
/** A table's key, the head of a `foreach`, or `return`: what follows each is a statement. */
const LEAD_IN = /(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*=\s*|\$\w+ +in +|return +(?=\S)/iy;

const HAS_PASSED = /^\(\s*(?:\$\?|\$LASTEXITCODE +-eq +0|(?:!|-not) *\$LASTEXITCODE)\s*\)$/i;
const HAS_FAILED = /^\(\s*(?:(?:!|-not) *\$\?|\$LASTEXITCODE(?: +-(?:ne|gt) +0)?)\s*\)$/i;
const ONLY_EXITS = /^\{\s*(?:Write-\w+ [^;\n({|]*[;\n]\s*)*(?:exit|throw|return)\b[^;\n({|]*;?\s*\}$/i;

function readPipeline(reader: Reader): ShellNode | undefined {
  const first = readStage(reader, reader.variables);
  if (!first) return undefined;
  const stages: [ShellNode, ...ShellNode[]] = [first];
  while (take(reader, /\s*\|(?!\|)(?:\s|`\n|#.*)*/y)) {
    const stage = readStage(reader, reader.variables);
    if (stage) stages.push(stage);
    else reader.parsed = false;
  }
  markPipedScript(stages);
  return pipe(stages);
}

function readChain(reader: Reader): ShellNode | undefined {
  const first = readPipeline(reader);
  if (!first) return undefined;
  const children = [first];
  const operators: ChainNode["operators"][number][] = [];
  for (;;) {
    const operator = take(reader, /(&&|\|\|)(?:\s|`\n)*/y)?.[1];
    const next = operator && (readAssignment(reader) ?? readPipeline(reader));
    if (operator && !next) reader.parsed = false;
    if (!next) break;
    operators.push(operator === "&&" ? "&&" : "||");
    children.push(next);
  }
  const chain: ShellNode = operators.length > 0 ? { type: "chain", children, operators } : first;
  return take(reader, /&/y) ? group("background", [chain]) : chain;
}

/** `$out = npm test` is the command `npm test`. */
function readAssignment(reader: Reader): ShellNode | undefined {
  const [, variable, operator] = take(reader, ASSIGNMENT) ?? [];
  if (variable === undefined) return undefined;
  const start = reader.at;
  const right = readConstruct(reader)?.node ?? readPipeline(reader);
  if (!right) reader.parsed = false;
  const raw = showPlaceholders(reader.source.slice(start, reader.at))
    .replace(/\s+#[^"']*$/, "")
    .trim();
  const text = right?.type === "call" ? right.input : undefined;

  const name = /^\$\{?env:(\w+)/i.exec(variable)?.[1];
  if (name === undefined) {
    const isConstant = text !== undefined && !reader.variables.has(variable.toLowerCase());
    reader.variables.set(variable.toLowerCase(), isConstant ? { raw, value: text } : undefined);
    return right ?? call({});
  }
  const value = `${name.toUpperCase()}=${text ?? raw.replace(/^\$null$/i, "")}`;
  const isPlain = !right || (right.type === "call" && right.words.length + right.substitutions.length === 0);
  const substitutions = isPlain ? [] : [group("substitution", [right])];
  const word = text !== undefined || /^\S+$|^[$@]?\(.*\)$/s.test(raw) ? raw : `(${raw})`;
  return call({ exports: true, env: [{ raw: `$env:${name}${operator}${word}`, value }], substitutions });
}

interface Construct {
  node: ShellNode;
  /** Of an `if` that only asks how the command before it ended: its block, and when that runs. */
  follows?: { body: ShellNode; when: "&&" | "||"; onlyExits: boolean };
}

function readBracketed(reader: Reader, open: RegExp, close: string): [code: ShellNode, text: string] | [] {
  if (!take(reader, open)) return [];
  const start = reader.at - 1;
  return [reader.readBlock(close), reader.source.slice(start, reader.at)];
}

/** One keyword with its head and its block. An `else` or a `catch` is read as a statement of its own. */
function readConstruct(reader: Reader): Construct | undefined {
  const keyword = take(reader, KEYWORD)?.slice(1).find(Boolean)?.toLowerCase();
  if (keyword === undefined) return undefined;
  const [head, question = ""] = readBracketed(reader, /\(/y, ")");
  const [body, block = ""] = readBracketed(reader, /\s*\{/y, "}");
  const role = ROLES.find(([keywords]) => keywords.test(keyword))?.[1] ?? "branch";
  const node = group("list", [group("condition", head ? [head] : []), group(role, body ? [body] : [])]);
  const when = HAS_PASSED.test(question) ? "&&" : HAS_FAILED.test(question) && "||";
  if (keyword === "if" && body && when) return { node, follows: { body, when, onlyExits: ONLY_EXITS.test(block) } };
  return { node: role === "list" && body ? body : node };
}

/** Windows PowerShell has no `&&`, so agents test the exit code. This turns such tests back into chains. */
function joined(constructs: Construct[]): ShellNode {
  const top: ShellNode[] = [];
  let list = top;
  let tests = 0;
  for (const { node, follows } of constructs) {
    // Each such test makes the tree a level deeper.
    const before = follows && ++tests < DEEPEST ? list.pop() : undefined;
    if (!follows || !before) list.push(node);
    else if (follows.when === "||" && follows.onlyExits) {
      const rest: ShellNode[] = [];
      list.push({ type: "chain", children: [before, group("list", rest)], operators: ["&&"] });
      list = rest;
    } else list.push({ type: "chain", children: [before, follows.body], operators: [follows.when] });
  }
  return group("list", top);
}

function readStatements(reader: Reader, close: string): ShellNode {
  const constructs: Construct[] = [];
  if (++reader.depth > DEEPEST) reader.at = reader.source.length;
  for (;;) {
    do skipSpace(reader);
    while (take(reader, /[;\n]/y));
    const next = reader.source.charAt(reader.at);
    if (next === close || next === "") {
      reader.parsed &&= next === close;
      reader.at += next.length;
      break;
    }
    if (close !== "") take(reader, LEAD_IN);
    const construct = readConstruct(reader);
    const node = construct ? undefined : (readAssignment(reader) ?? readChain(reader));
    if (construct) constructs.push(construct);
    else if (node) constructs.push({ node });
    else {
      reader.parsed = false;
      if (!readWord(reader)) reader.at++;
    }
  }
  reader.depth--;
  return joined(constructs);
}

export function readPowerShell(source: string): Syntax {
  const reader: Reader = {
    source,
    at: 0,
    parsed: true,
    variables: new Map(),
    depth: 0,
    readBlock: (close) => readStatements(reader, close),
  };
  return { tree: readStatements(reader, ""), parsed: reader.parsed };
}
