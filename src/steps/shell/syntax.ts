import { type Command, type ParsedScript, parse, type Redirection, type SyntaxNode } from "unbash";
import { hidePlaceholders, showPlaceholders } from "./placeholders.ts";
import type { ShellWord } from "./simple-command.ts";
import { type CallNode, group, type Redirections, type ShellNode, type Syntax } from "./tree.ts";
import { isDevice } from "./written-files.ts";

/** The last is bash 5.3's `${ command; }`. */
const NESTS = /[`(]|\$\{[\s|]/;

interface Report {
  parsed: boolean;
  /** Most sources have no sign with which a substitution begins, and need no search for one. */
  mayNest: boolean;
}

export function readPosix(source: string): Syntax {
  const report = { parsed: true, mayNest: NESTS.test(source) };
  const tree = convert(parse(source), report);
  return { tree, parsed: report.parsed };
}

/** The line of a short source at which the parser first gave up. */
export function lineOfError(source: string): string | undefined {
  const [error] = parse(hidePlaceholders(source)).errors ?? [];
  if (!error) return undefined;
  const start = source.lastIndexOf("\n", Math.min(error.pos, source.trimEnd().length) - 1) + 1;
  return source.slice(start).split("\n", 1)[0]?.trim();
}

function convert(node: SyntaxNode, report: Report): ShellNode {
  const all = (nodes: readonly (SyntaxNode | undefined)[]): ShellNode[] =>
    nodes.filter((child) => child !== undefined).map((child) => convert(child, report));

  switch (node.type) {
    case "Script":
      if (node.errors?.length) report.parsed = false;
      return group("list", all(node.commands));
    case "CompoundList":
      return group("list", all(node.commands));
    case "Statement":
      return node.background ? group("background", all([node.command])) : convert(node.command, report);
    case "Command":
      return callOf(node, report);
    case "AndOr":
      return { type: "chain", children: all(node.commands), operators: node.operators };
    case "Pipeline":
      return {
        type: "pipe",
        children: all(node.commands),
        negated: node.prefixes.some(({ type }) => type === "Negation"),
      };
    case "Redirected": {
      const children = [...substitutionsIn(node.redirects, report), convert(node.command, report)];
      return group("list", children, redirectionsOf(node.redirects).writes);
    }
    case "Subshell":
      return group("subshell", all([node.body]));
    case "BraceGroup":
    case "CaseItem":
    case "Coproc":
      return convert(node.body, report);
    case "Function":
      return group("function", all([node.body]));
    case "If":
      return group("list", [
        group("condition", all([node.clause])),
        group("branch", all([node.then, ...node.elif, node.else])),
      ]);
    case "Elif":
      return group("list", [group("condition", all([node.clause])), convert(node.then, report)]);
    case "Case":
      return group("branch", [...substitutionsIn(node.word, report), ...all(node.items)]);
    case "While":
      return group("loop", [group("condition", all([node.clause])), convert(node.body, report)]);
    case "For":
    case "Select":
      return group("loop", [...substitutionsIn(node.wordlist, report), convert(node.body, report)]);
    case "ArithmeticFor":
      return group("loop", all([node.body]));
    default:
      return group("list", substitutionsIn(node, report));
  }
}

/** Fields through which a word, test or arithmetic expression can hold a command. */
const NESTING_FIELDS =
  `parts value elements target body expression operation operand operands pattern replacement left right
  index offset test consequent alternate`.split(/\s+/);

function substitutionsIn(node: unknown, report: Report, found: ShellNode[] = []): ShellNode[] {
  if (!report.mayNest || typeof node !== "object" || node === null) return found;
  if (Array.isArray(node)) {
    for (const child of node) substitutionsIn(child, report, found);
    return found;
  }
  const fields = node as Record<string, unknown> & { script?: ParsedScript; text?: string };
  if (fields.text !== undefined && !NESTS.test(fields.text)) return found;
  if (fields.script) found.push(group("substitution", [convert(fields.script, report)]));
  else for (const field of NESTING_FIELDS) substitutionsIn(fields[field], report, found);
  return found;
}

/** Such a word is its own value, bare or in quotes. Asking the parser would have it read the word a second time. */
const BARE = /^[\w./:=@%+,~-]+$/;
const QUOTED = /^(?:"[^"$`\\]*"|'[^']*')$/;

function wordOf(node: NonNullable<Command["args"][number]>): ShellWord {
  if (node.type === "Word" && BARE.test(node.text)) return { raw: node.text, value: node.text };
  const raw = showPlaceholders(node.text);
  if (node.type === "Word") return { raw, value: QUOTED.test(raw) ? raw.slice(1, -1) : showPlaceholders(node.value) };
  return { raw, value: node.value.type === "Word" ? showPlaceholders(`${node.name}=${node.value.value}`) : raw };
}

function redirectionsOf(redirects: readonly Redirection[]): Redirections {
  const result: Redirections = { writes: [], reads: [], input: undefined };
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") result.input = showPlaceholders(redirect.body.text);
    else if (redirect.target) {
      const target = wordOf(redirect.target);
      if (redirect.type === "HereString") result.input = target.value;
      else if (isDevice(target.value) || target.value.startsWith(">(")) continue;
      else if (redirect.operator === "<") result.reads.push(target);
      else if (!redirect.operator.endsWith("&") || !/^\d+-?$/.test(target.value)) result.writes.push(target.value);
    }
  }
  return result;
}

function callOf(node: Command, report: Report): CallNode {
  const words = node.name ? [node.name, ...node.args] : node.args;
  const { writes, reads, input } = redirectionsOf(node.redirects);
  return {
    type: "call",
    env: node.prefix.filter((prefix) => prefix.type === "Assignment").map(wordOf),
    words: words.map(wordOf),
    substitutions: substitutionsIn([node.prefix, node.name, node.suffix], report),
    writes,
    reads,
    input,
  };
}
