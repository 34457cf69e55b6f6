// A shell call as ledger steps, with what is needed to judge them when its result arrives.

import { memoize } from "es-toolkit/function";
import { attempt } from "es-toolkit/util";
import type { LedgerStep, WindowsShell } from "../../../vault-schema/episode.ts";
import { memoized } from "../../../vault-schema/memo.ts";
import { argvOf, type Classification, classify, isScratch, parseShell, type SimpleCommand } from "../../steps/index.ts";
import { isCmdlet } from "../../steps/shell/windows/names.ts";
import { anyOf, rowsOf } from "../../tools/index.ts";
import type { Exclusion } from "../exclusion.ts";
import type { PlannedCommand } from "../outcome/planned.ts";
import { fromRoot, resolveFrom } from "../place.ts";
import { talksToOrigin } from "../projects/remote.ts";
import { cleanCommand, cleanName } from "./clean.ts";
import { withPathVariables } from "./path-variables.ts";

/** A script pasted into one call is no sequence of steps that anyone would repeat. */
const MAX_COMMANDS = 100;
const PRINTS = /^(?:echo|Write-Host|Write-Output)$/;
const STATUS = /\$(?:\?|LASTEXITCODE|\{\?\}|\{?(PIPESTATUS|pipestatus)\[[01]\]\}?)/;

/** Two calls in five only read files, in a form so plain that parsing them can be spared. */
const ONLY_READS =
  /^(?:(?:cd|ls|cat|head|tail|wc|grep|rg|echo|pwd|sed -n(?!.* -i))(?: (?:[^|;&<>$`'"\\\n(]|2>\/dev\/null|2>&1|'[^']*'|"(?:[^"$`\\]|\\.)*")*)?(?:(?:\|\|?|&&|;|\n) *|$))+$/;
const LONGEST_PLAIN_READ = 400;
const LONGEST_REMEMBERED = 8000;

/** The agent's own notes, which are no part of the work. */
const AGENT_NOTES = /^~\/\.claude\/(?:plans|todos|tasks|teams)\//;

const ASKS_REGISTRY = anyOf(rowsOf("registryQueries"));

const PRODUCT = /^(?!.*\.(?:log|out)$)[\w.][\w./-]*$/;

export interface Surroundings {
  root: string;
  cwd: string;
  exclusion: Exclusion;
}

export interface ShellCall {
  commands: PlannedCommand[];
  /** Each with the index of the command that it comes from. */
  steps: [LedgerStep, number][];
  /** Any address that its output names is this project's own. */
  namesOrigin: boolean;
}

/** Undefined for a file that is scratch or excluded. */
export function fileStep(
  kind: "edit" | "write",
  typed: string,
  { root, cwd, exclusion }: Surroundings,
): LedgerStep | undefined {
  const absolute = resolveFrom(cwd, typed);
  const path = fromRoot(root, absolute);
  if (isScratch(path) || AGENT_NOTES.test(absolute) || exclusion.hasPath(absolute)) return undefined;
  const text = cleanName(path);
  return text === "" ? undefined : { kind, text, outcome: "unknown" };
}

/** Asking a registry about a package only looks, but it is how a release is checked. */
function classifyAsStep(command: SimpleCommand): Classification {
  const found = classify(command);
  const asksRegistry = ASKS_REGISTRY.test(found.path);
  return asksRegistry && found.kind === "look" ? { ...found, kind: "action" } : found;
}

function filterOf({ filters }: SimpleCommand): PlannedCommand["filter"] {
  if (filters.length === 0) return undefined;
  if (filters.some(({ text }) => text.includes("<script>"))) return "script";
  const searches = filters.filter(
    ({ program, text }) =>
      /^(?:[ef]?grep|rg|Select-String|findstr)$/.test(program) && !/ -\w*v| -NotMatch| \/[vV]/.test(text),
  );
  if (searches.length > 0) return searches.some(({ text }) => /err|fail|warn/i.test(text)) ? "failures" : "other";
  return "cut";
}

/**
 * An unlisted filter gives the call its own exit code. In PowerShell a cmdlet sets none, and one such as
 * `Select-Object -First` ends the program before it, whose code is then lost.
 */
function mayFailUnseen({ shell, program, filters, pipedFrom }: SimpleCommand, { inside }: Classification): boolean {
  if (inside && inside === pipedFrom[0]) return true;
  return shell !== undefined && (filters.length > 0 || isCmdlet(program));
}

function markerOf(command: SimpleCommand): Pick<PlannedCommand, "marker" | "prints"> {
  if (!PRINTS.test(command.program) || command.writes.length > 0) return {};
  const printed = argvOf(command)
    .slice(1)
    .filter(
      (word, index, all) => word !== "-e" && !/^-\w+Color$/i.test(word) && !/^-\w+Color$/i.test(all[index - 1] ?? ""),
    )
    .join(" ")
    .replaceAll("\\n", "");
  const status = STATUS.exec(printed);
  if (status)
    return { marker: cleanName(printed.slice(0, status.index)), prints: status[1] ? "pipe-status" : "status" };
  return printed.trim() === "" ? {} : { marker: cleanName(printed) };
}

export function onlyReads(source: string): boolean {
  return source.length <= LONGEST_PLAIN_READ && ONLY_READS.test(source);
}

interface ReadCommand {
  command: SimpleCommand;
  found: Classification;
}

/** None if they all only look around. */
function readCommands(source: string, shell?: WindowsShell): ReadCommand[] {
  if (onlyReads(source)) return [];
  const parsed = withPathVariables(parseShell(source, shell).commands.slice(0, MAX_COMMANDS));
  const read = parsed.map((command) => ({ command, found: classifyAsStep(command) }));
  return read.every(({ found }) => found.kind === "look") ? [] : read;
}

/** One call in five has been made before. */
const commandReader = memoize((shell: WindowsShell | undefined) =>
  memoized((source) => readCommands(source, shell), { most: 1000, longest: LONGEST_REMEMBERED }),
);

/** Spares `planShellCall` the parsing. What is wrong with a command shows there. */
export function parseAhead({ command, shell }: { command: string; shell?: WindowsShell }): void {
  if (command.length <= LONGEST_REMEMBERED) attempt(() => commandReader(shell)(command));
}

/** ` > openapi.json`, where the file is what the command is run for. A log or a check's output is not. */
function outputOf({ writes, filters }: SimpleCommand, source: string, kind: string, where: Surroundings): string {
  const [file, ...others] = writes;
  if (!file || kind !== "action" || others.length + filters.length > 0 || !PRODUCT.test(file)) return "";
  const operator = [">", ">>"].find(
    (sign) => source.includes(` ${sign} ${file}`) || source.includes(` ${sign}${file}`),
  );
  return operator && fileStep("write", file, where) ? ` ${operator} ${cleanName(file)}` : "";
}

export function planShellCall(source: string, surroundings: Surroundings, shell?: WindowsShell): ShellCall {
  const { root, cwd, exclusion } = surroundings;
  const call: ShellCall = { commands: [], steps: [], namesOrigin: false };
  let talksElsewhere = false;
  for (const [index, { command, found }] of commandReader(shell)(source).entries()) {
    const { kind, check, path } = found;
    const { joined, background, within } = command;
    // In PowerShell printing sets no exit code, so the call may end with that of an earlier command.
    const masked = command.masked || (command.shell === "powershell" && PRINTS.test(command.program));
    const absolute = command.folder === undefined ? cwd : resolveFrom(cwd, command.folder);
    const folder = fromRoot(root, absolute);
    const isExcluded = exclusion.hasPath(absolute) || exclusion.isNamedIn(command.text, absolute);
    const text = kind === "look" || kind === "write" || isExcluded ? "" : cleanCommand(command.text, root, absolute);
    const { marker, prints } = isExcluded ? {} : markerOf(command);
    const words = isExcluded ? [] : cleanName(path).split(" ");
    const filter = filterOf(command);
    const planned: PlannedCommand = {
      joined,
      masked,
      background,
      within,
      kind,
      check,
      text,
      filter,
      path: words,
      marker,
      prints,
    };
    if (mayFailUnseen(command, found)) planned.mayFailUnseen = true;
    call.commands.push(planned);
    if (folder === "" && talksToOrigin(argvOf(command))) call.namesOrigin = true;
    else talksElsewhere ||= kind === "action" && /^git (?:push|pull|fetch|clone)|^(?!git |gh )/.test(path);
    talksElsewhere ||= folder !== "" && path.startsWith("git remote");
    if (isExcluded) continue;

    if (text !== "") {
      const output =
        command.writes.length > 0 ? outputOf(command, source, kind, { ...surroundings, cwd: absolute }) : "";
      call.steps.push([
        { kind: "shell", text: text + output, outcome: "unknown", folder: folder ? cleanName(folder) : undefined },
        index,
      ]);
    }
    for (const file of command.writes.filter((written) => !/[$`]/.test(written))) {
      const isInPlace = /^(?:g?sed|perl|ruby|yq)$/.test(command.program);
      const step = fileStep(isInPlace ? "edit" : "write", file, { ...surroundings, cwd: absolute });
      if (step) call.steps.push([step, index]);
    }
  }
  call.namesOrigin &&= !talksElsewhere;
  return call;
}
