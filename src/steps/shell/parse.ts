import type { WindowsShell } from "../../../vault-schema/episode.ts";
import { joinFolder, type Location, locationAfter } from "./folder.ts";
import { elide, inputPlaceholder, lineOf, SCRIPT, shorten, shortenWords, TEXT } from "./inline-text.ts";
import { foldPipeline } from "./pipeline.ts";
import {
  everyCommand,
  type Joint,
  type Nesting,
  type ParsedShell,
  programName,
  type ShellWord,
  type SimpleCommand,
} from "./simple-command.ts";
import { type CallNode, type GroupNode, type PipeNode, readSyntax, type ShellNode } from "./syntax.ts";
import { shellScriptOf, unwrap } from "./wrappers.ts";
import { filesEditedBy, isDevice } from "./written-files.ts";

/** What commands change for those after them. A subshell works on a copy. */
interface Shell {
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

/** The simple commands of a shell call, in order. `cd` is no command: it gives the others their `folder`. */
export function parseShell(source: string, _language?: WindowsShell): ParsedShell {
  const shell: Shell = { location: {}, errexit: false, pipefail: false, report: { parsed: true } };
  const commands = walkSource(source, { shell, joined: "start", masked: false, background: false, within: undefined });
  if (commands[0]) commands[0].joined = "start";
  return { parsed: shell.report.parsed, commands, folder: shell.location.folder };
}

function walkSource(source: string, context: Context): SimpleCommand[] {
  const { tree, parsed } = readSyntax(source);
  if (!parsed) context.shell.report.parsed = false;
  return walk(tree, context);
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

function walkPipe(node: PipeNode, context: Context): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let stages: SimpleCommand[] = [];
  const closePipeline = (): void => {
    const folded = foldPipeline(stages);
    if (folded) commands.push(folded);
    stages = [];
  };
  node.children.forEach((child, index) => {
    const hidden = node.negated || (index < node.children.length - 1 && !context.shell.pipefail);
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
  const env = [...node.env, ...call.env].map(shorten).map(withoutScripts);
  const words = shortenWords(call.words, argv).map(withoutScripts);
  const writes = [...node.writes, ...filesEditedBy(argv).filter((path) => !isDevice(path))];

  // With `sudo`, variables or a substitution around it, the script means something else when taken out.
  const script = shellScriptOf(argv);
  if (script !== undefined && call.sudo.length + env.length + substitutions.length === 0 && !/^<\w+>$/.test(script)) {
    const commands = walkSource(script, inSubshell(context));
    commands.at(-1)?.writes.push(...writes);
    return commands;
  }

  let text = lineOf([...call.sudo, ...env, ...words]);
  for (const file of node.reads) text += ` < ${withoutScripts(shorten(file)).raw}`;
  if (node.input !== undefined) text += ` <<< ${inputPlaceholder(argv)}`;
  return [
    {
      text,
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
    },
  ];
}
