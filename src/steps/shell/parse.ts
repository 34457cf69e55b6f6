import { joinFolder, type Location, locationAfter } from "./folder.ts";
import { elide, inputPlaceholder, lineOf, SCRIPT, shorten, shortenWords, TEXT } from "./inline-text.ts";
import { type Language, languageOf } from "./language.ts";
import { foldPipeline } from "./pipeline.ts";
import { hidePlaceholders } from "./placeholders.ts";
import {
  everyCommand,
  type Joint,
  type Nesting,
  type ParsedShell,
  programName,
  type ShellWord,
  type SimpleCommand,
} from "./simple-command.ts";
import { readPosix } from "./syntax.ts";
import type { CallNode, GroupNode, PipeNode, ShellNode } from "./tree.ts";
import { readCmd } from "./windows/cmd.ts";
import { type Launched, launchedBy } from "./windows/launchers.ts";
import { readPowerShell } from "./windows/powershell.ts";
import { asPrefix, markedAsCmd, markedAsPowerShell } from "./windows/step-text.ts";
import { shellScriptOf, unwrap } from "./wrappers.ts";
import { filesEditedBy, isDevice } from "./written-files.ts";

/** What commands change for those after them. A subshell works on a copy. */
interface Shell {
  language: Language;
  /** The variables that `$env:` or cmd's `set` has given, which each later command carries as its prefix. */
  exported: ShellWord[];
  /** How many launchers stand around it. */
  depth: number;
  location: Location;
  errexit: boolean;
  pipefail: boolean;
  report: { parsed: boolean };
}

/** What a command inherits from the constructs around it. */
interface Context {
  shell: Shell;
  joined: Joint;
  masked: boolean;
  background: boolean;
  within?: Nesting;
}

const READERS = { posix: readPosix, powershell: readPowerShell, cmd: readCmd };

/** Five times the longest of 10,000 real calls. A megabyte of short commands takes seconds. */
const LONGEST_SOURCE = 128 * 1024;

/**
 * The simple commands of a shell call, in order. `cd` is no command: it gives the others their `folder`.
 * Where no host names the language, the text tells it.
 */
export function parseShell(source: string, language: Language = languageOf(source)): ParsedShell {
  const report = { parsed: true };
  const shell: Shell = { language, exported: [], depth: 0, location: {}, errexit: false, pipefail: false, report };
  const commands = walkSource(source, { shell, joined: "start", masked: false, background: false, within: undefined });
  if (commands[0]) commands[0].joined = "start";
  return { parsed: report.parsed, commands, folder: shell.location.folder };
}

function walkSource(whole: string, context: Context): SimpleCommand[] {
  const { language, report } = context.shell;
  const isWhole = whole.length <= LONGEST_SOURCE;
  const source = isWhole ? whole : whole.slice(0, whole.lastIndexOf("\n", LONGEST_SOURCE) + 1 || LONGEST_SOURCE);
  const { tree, parsed } = READERS[language](hidePlaceholders(source.replaceAll("\r\n", "\n")));
  if (!parsed || !isWhole) report.parsed = false;
  const commands = walk(tree, context);
  if (language === "posix") return commands;
  // A variable that has become a prefix is no command of its own.
  const isBare = ({ env, words }: SimpleCommand): boolean => env.length === 1 && words.length === 0;
  const prefixes = new Set(commands.flatMap((command) => (isBare(command) ? [] : command.env)));
  return commands.filter(
    (command) => !isBare(command) || command.substitutions.length > 0 || !command.env.some((one) => prefixes.has(one)),
  );
}

function following({ shell, masked, background, within }: Context, joined: Joint, isMasked: boolean): Context {
  return { shell, joined, masked: masked || isMasked, background, within };
}

function inSubshell({ shell, joined, masked, background, within }: Context): Context {
  return { shell: { ...shell }, joined, masked, background, within };
}

/** `flatMap` takes ten times as long. */
function walkEach(nodes: ShellNode[], contextAt: (index: number) => Context): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  nodes.forEach((node, index) => {
    for (const command of walk(node, contextAt(index))) commands.push(command);
  });
  return commands;
}

function walk(node: ShellNode, context: Context): SimpleCommand[] {
  if (node.type === "call") return walkCall(node, context);
  if (node.type === "group") return walkGroup(node, context);
  if (node.type === "pipe") return walkPipe(node, context);
  const lastOr = node.operators.lastIndexOf("||");
  return walkEach(node.children, (index) =>
    following(context, (index > 0 && node.operators[index - 1]) || context.joined, index <= lastOr),
  );
}

function contextInside({ role }: GroupNode, outer: Context): Context {
  if (role === "list") return outer;
  if (role === "subshell") return inSubshell(outer);
  if (role === "background") return { ...inSubshell(outer), masked: true, background: true };
  return { ...(role === "condition" ? outer : inSubshell(outer)), masked: true, within: role };
}

function walkGroup(node: GroupNode, outer: Context): SimpleCommand[] {
  const context = contextInside(node, outer);
  const commands = walkEach(node.children, (index) =>
    following(context, index === 0 ? context.joined : ";", index < node.children.length - 1 && !context.shell.errexit),
  );
  if (node.writes) commands.at(-1)?.writes.push(...node.writes);
  return commands;
}

function isProgram(node: ShellNode): boolean {
  return node.type === "call" && !/^(?:[A-Z]\w+-|(?:sort|tee)$)/.test(node.words[0]?.value ?? "");
}

function walkPipe(node: PipeNode, context: Context): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let stages: SimpleCommand[] = [];
  // A cmdlet has no exit code that could replace a program's.
  const keepsExitCode =
    context.shell.pipefail || (context.shell.language === "powershell" && !node.children.slice(1).some(isProgram));
  const closePipeline = (): void => {
    const folded = foldPipeline(stages);
    if (folded) commands.push(folded);
    stages = [];
  };
  node.children.forEach((child, index) => {
    const hidden = node.negated || (index < node.children.length - 1 && !keepsExitCode);
    const stage = walk(child, following(inSubshell(context), index === 0 ? context.joined : "|", hidden));
    // A loop or a group is no single stage: its commands stand alone, and the last feeds the rest of the pipe.
    if (stage.length > 1 || stage[0]?.within !== context.within) closePipeline();
    const last = stage.pop();
    commands.push(...stage);
    if (last) stages.push(last);
  });
  closePipeline();
  return commands;
}

/** Notes a variable for the commands that follow. An empty value unsets it. */
function exportVariable(shell: Shell, variable: ShellWord): void {
  const name = variable.value.slice(0, variable.value.indexOf("=") + 1);
  const others = shell.exported.filter(({ value }) => !value.startsWith(name));
  shell.exported = name === variable.value ? others : [...others, variable];
}

const LONGEST_LAUNCHED = 400;
const MOST_LAUNCHERS = 3;

/** The commands that `cmd /c` and its like run. A single one keeps the launcher in its text. */
function walkLaunched(launched: Launched, outer: SimpleCommand, context: Context): SimpleCommand[] {
  const { source, language, detached, asAdministrator } = launched;
  const commands = walkSource(source, {
    ...context,
    shell: { ...context.shell, language, exported: [], depth: context.shell.depth + 1 },
    masked: context.masked || detached !== undefined,
    background: context.background || detached === "returns",
  });
  commands.at(-1)?.writes.push(...outer.writes);
  const [last, earlier] = [commands.at(-1), commands.slice(0, -1)];
  // A batch file such as `vcvars64.bat` sets variables that last only as long as that cmd does.
  const isOneStep = earlier.every(({ words }) => /\.(?:bat|cmd)$/i.test(words[0]?.value ?? "") && language === "cmd");
  const fits =
    !/"<(?:text|script)>"/.test(last?.text ?? "") && source.length <= LONGEST_LAUNCHED && !source.includes("\n");
  if (last && isOneStep && fits && last.folder === outer.folder) {
    const [env, substitutions] = [
      [...outer.env, ...last.env],
      [...earlier, ...last.substitutions],
    ];
    return [
      {
        ...last,
        text: outer.text,
        joined: outer.joined,
        env,
        substitutions,
        sudo: last.sudo || asAdministrator === true,
      },
    ];
  }
  // Taken out, the commands would lose what stands around them.
  return outer.env.length > 0 || detached ? [{ ...outer, text: lineOf([...outer.env, ...outer.words]) }] : commands;
}

function walkCall(node: CallNode, context: Context): SimpleCommand[] {
  const { shell } = context;
  const substitutions = walkEach(node.substitutions, () => context);
  const call = unwrap(node.words);
  const argv = call.words.map((word) => word.value);

  const moved = locationAfter(shell.location, argv);
  if (moved) {
    shell.location = moved;
    return substitutions;
  }
  if (argv[0] === "set") {
    shell.errexit ||= argv.some((arg) => /^-[a-z]*e|^errexit$/.test(arg));
    shell.pipefail ||= argv.includes("pipefail");
  }

  const hidesScript =
    substitutions.length > 0 &&
    everyCommand(substitutions).some(({ text, input }) => input !== undefined || text.includes(SCRIPT));
  const withoutScripts = (word: ShellWord): ShellWord =>
    hidesScript && /[$<]\(|`/.test(word.raw) && !word.raw.startsWith('"<') && !word.raw.includes("\\`")
      ? elide(word, TEXT)
      : word;
  const language = shell.language === "posix" ? undefined : shell.language;
  let own = [...node.env, ...call.env].map(shorten).map(withoutScripts);
  if (language && node.exports) {
    own = own.map((variable) => asPrefix(variable, language));
    for (const variable of own) exportVariable(shell, variable);
  }
  const env = language && !node.exports ? [...shell.exported, ...own] : own;
  const shortened = shortenWords(call.words, argv, language).map(withoutScripts);
  const words = language === "powershell" && env.length === 0 ? markedAsPowerShell(shortened) : shortened;
  const writes = [...node.writes, ...filesEditedBy(argv).filter((path) => !isDevice(path))];

  // With `sudo`, variables or a substitution around it, the script means something else when taken out.
  const script = shellScriptOf(argv);
  if (script !== undefined && call.sudo.length + env.length + substitutions.length === 0 && !/^<\w+>$/.test(script)) {
    const commands = walkSource(script, { ...context, shell: { ...shell, language: "posix" } });
    commands.at(-1)?.writes.push(...writes);
    return commands;
  }

  // The first stage of a pipeline shows the variables for all.
  const prefix = language && context.joined === "|" ? own : env;
  let text = lineOf([...call.sudo, ...prefix, ...words]);
  for (const file of language === "powershell" ? [] : node.reads) text += ` < ${withoutScripts(shorten(file)).raw}`;
  if (node.input !== undefined && !language) text += ` <<< ${inputPlaceholder(argv)}`;
  const command: SimpleCommand = {
    text: language === "cmd" && argv.length > 0 ? markedAsCmd(text, words) : text,
    shell: language,
    program: programName(argv[0] ?? ""),
    words,
    env,
    sudo: call.sudo.length > 0,
    folder: joinFolder(shell.location.folder, call.folder),
    joined: context.joined,
    masked: context.masked,
    background: context.background,
    within: context.within,
    writes,
    reads: node.reads.map((file) => file.value),
    input: node.input,
    pipedFrom: [],
    filters: [],
    substitutions,
  };
  const launched =
    call.sudo.length + substitutions.length === 0 && shell.depth < MOST_LAUNCHERS ? launchedBy(argv) : undefined;
  return launched
    ? walkLaunched(launched, { ...command, text: lineOf([...prefix, ...call.words]) }, context)
    : [command];
}
