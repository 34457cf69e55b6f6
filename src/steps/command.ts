// A step's command, as its key and its words.

import { type Classification, classify, RUNS_NAMED, RUNS_REMOTELY } from "./classify.ts";
import { isTemporary } from "./files.ts";
import { FILE_TOOLS, type Identity, identify, withoutFalseSubcommands } from "./key.ts";
import { parseShell } from "./shell/parse.ts";
import type { ShellWord, SimpleCommand } from "./shell/simple-command.ts";
import { wordsOf } from "./verbs.ts";

export interface Word {
  /** As typed, quotes included. */
  raw: string;
  value: string;
  /** A `name` says which command this is; `fixed` is a pipe or redirection that is kept or dropped whole. */
  role: "name" | "flag" | "variable" | "operand" | "fixed";
}

export interface Command {
  key: string;
  text: string;
  words: Word[];
  classification: Classification;
  /** What it runs in a container or on another machine. */
  inner?: Command;
}

/** A quarter of all steps, which need no parsing to be set aside. */
const PLAIN_LOOK = /^(?:git|jj) (?:status|st|log|diff|show) /;

export function wordsWith(command: Command, ...roles: string[]): string[] {
  return command.words.filter(({ role }) => roles.includes(role)).map(({ value }) => value);
}

function innerCommand({ inside }: Classification): Command | undefined {
  const inner = inside && commandOf(inside);
  return inner?.inner ? undefined : inner;
}

/** Work is the same step in any environment. Looking around in a container is none, and keeps the container's name. */
function identityAround(inner: Command, { path }: Classification): Identity {
  const isSameStep = !RUNS_REMOTELY.test(path) && /^(?:check|action)$/.test(inner.classification.kind);
  return {
    key: isSameStep ? inner.key : `${path.replace("-compose", " compose")} ${inner.key}`,
    named: wordsWith(inner, "name"),
  };
}

function variableWord({ raw, value }: ShellWord): Word {
  const name = /^\$env:[^=]*/.exec(raw)?.[0];
  // Its value may become a blank, so the `;` after it is left to `asTyped`.
  if (name) return { raw: raw.replace(/;$/, ""), value: name + value.slice(value.indexOf("=")), role: "variable" };
  return { raw, value, role: raw.startsWith("set ") ? "fixed" : "variable" };
}

function wordsOfCommand(command: SimpleCommand, classification: Classification, named: string[]): Word[] {
  const { argv, subcommands } = classification;
  const programAt = command.words.length - argv.length;
  const pending = [...subcommands, ...named];
  const words = [...command.env, ...command.words].map(({ raw, value }, position): Word => {
    const index = position - command.env.length;
    if (index < 0) return variableWord({ raw, value });
    const at = pending.indexOf(value);
    if (at >= 0) pending.splice(at, 1);
    if (/^--?[A-Za-z]|^--$/.test(raw) && !/^[^=]*\s/.test(raw)) return { raw, value, role: "flag" };
    if (index <= programAt || at >= 0) return { raw, value, role: "name" };
    // What stands before the sign in `kubectl set image … web=shop:2` varies with the rest.
    return { raw, value, role: /^[A-Za-z_]\w*=/.test(raw) && argv[0] !== "kubectl" ? "variable" : "operand" };
  });
  const line = [...command.env, ...command.words].map(({ raw }) => raw).join(" ");
  const start = command.text.lastIndexOf(line);
  const fixed = (text: string): Word[] =>
    text.trim() ? [{ raw: text.trim(), value: text.trim(), role: "fixed" }] : [];
  if (start < 0) return fixed(command.text);
  return [...fixed(command.text.slice(0, start)), ...words, ...fixed(command.text.slice(start + line.length))];
}

/** In `ID=$(gh run list)` it is the inner command's words that vary. */
function wordsOfAssignment({ text }: SimpleCommand, inner: Command | undefined): Word[] | undefined {
  const start = /^\w+=\$\(/.exec(text)?.[0];
  if (!inner || text !== `${start}${inner.text})`) return undefined;
  const fixed = (raw = ""): Word => ({ raw, value: raw, role: "fixed" });
  return [fixed(start), ...inner.words, fixed(")")];
}

export function commandOf(command: SimpleCommand): Command {
  const classification = withoutFalseSubcommands(classify(command));
  const { script, program, subcommands, argv } = classification;
  const inner = innerCommand(classification);
  const { key, named } = inner ? identityAround(inner, classification) : identify(classification);
  const started = script ?? argv[subcommands[0] === "run" ? 2 : 0] ?? "";
  const isThrowaway = isTemporary(started) || command.text.includes("<script>");
  return {
    key: isThrowaway ? `${isTemporary(started) ? program : key} <script>` : key,
    text: command.text,
    classification,
    inner,
    words: wordsOfAssignment(command, inner) ?? wordsOfCommand(command, classification, named),
  };
}

/** Nothing for a command that could be no step of a procedure: it only looks around. */
export function readCommand(text: string): Command | undefined {
  if (PLAIN_LOOK.test(text)) return undefined;
  // The ledger takes `deploy@example.com` for an e-mail address, and it is one person's login in any case.
  const { parsed, commands } = parseShell(
    /^(?:ssh|scp|rsync) /.test(text) ? text.replaceAll("<redacted:email>", "<host>") : text,
  );
  const simple = commands.at(-1);
  if (!parsed || !simple) return undefined;
  const command = commandOf(simple);
  // A command that writes a file through its output does nothing without that.
  const output = simple.writes.length === 1 ? / >>? \S+$/.exec(text)?.[0].trim() : undefined;
  if (output) command.words.push({ raw: output, value: output, role: "fixed" });
  const { kind, subcommands, argv } = command.classification;
  if (subcommands.some((word) => wordsOf(word).includes("help"))) return undefined;
  const asksRegistry = kind === "look" && /^(?:view|info)$/.test(subcommands[0] ?? "") && !argv.includes("--help");
  return kind === "check" || kind === "action" || asksRegistry ? command : undefined;
}

/** The command as it is typed, without its arguments. */
export function commandName({ words, inner, classification }: Command): string {
  const { program, path, argv, subcommands } = classification;
  if (inner && !RUNS_NAMED.test(path)) return commandName(inner);
  if (FILE_TOOLS.has(program)) return program;
  // A wrapper's option stays with its value, as in `conda run -n lab pytest`.
  const takes = (flag: string, next?: Word): boolean =>
    next?.role === "name" && (/^-[m-]$/.test(flag) || ![argv[0], ...subcommands].includes(next.value));
  const isName = ({ role, raw }: Word, index: number): boolean =>
    role === "name" || (role === "flag" && takes(raw, words[index + 1]));
  const name = words.filter(isName).map(({ raw }) => raw);
  return name.join(" ");
}

/** An inline or temporary script is not kept, so such a step cannot be repeated. How it is started can be corrected. */
export function hidesScript({ key }: { key: string }): boolean {
  return key.endsWith("<script>");
}

/** The quotes around a launcher's command line are words of their own. */
const LAUNCHED_IN_QUOTES = /( (?:\/c|-c(?:ommand)?) )(["']) ?(.*) \2$/i;
const POWERSHELL_PREFIX = /(?<!\S)(\$env:\w+\+?=)('(?:[^']|'')*'|"(?:[^"`]|`.)*"|[$@]?\(.*?\)|[^\s;]+)(?= )/g;

/** A line made of a command's words and blanks, as its shell needs it. PowerShell would run a value that has no quotes. */
export function asTyped(line: string): string {
  return line
    .replace(/^(\w+=\$\() (.*) \)$/, "$1$2)")
    .replace(LAUNCHED_IN_QUOTES, "$1$2$3$2")
    .replace(POWERSHELL_PREFIX, (_, name: string, value: string) =>
      value.includes("<") && !/^["'($@]/.test(value) ? `${name}"${value}";` : `${name}${value};`,
    );
}
