import { memoized } from "../../../vault-schema/memo.ts";
import { argvOf, everyCommand, names, programName, type SimpleCommand, skipOptions } from "../command.ts";
import { type Invocation, invocationOf } from "../invocation.ts";
import { asksForHelp, commandsRunOnEach, looksAround, looksAtVersionControl } from "../look-around.ts";
import { parseShell } from "../parse.ts";
import { isShellOnInput, SHELLS, shellScriptOf } from "../wrappers.ts";

/** One program being run, however deep in wrappers. */
export interface Action extends Invocation {
  command: SimpleCommand;
  /** Program and arguments, one word each: spaces inside an argument are `_`, so that a message matches no rule. */
  line: string;
  /** It only reads, prints help or rehearses. */
  harmless: boolean;
  /** It runs in a container or on another machine. */
  remote: boolean;
}

export interface Actions {
  parsed: boolean;
  actions: Action[];
}

const DEEPEST = 6;
const MOST_WORDS = 200;
const MESSAGE_OPTIONS =
  /^(?:-m|-am|--message|--title|--body|--notes|--description|--grep|--search|--subject|--reason)$/;
const SSH_VALUED = names("-p -i -l -o -F -J -L -R -D -b -c -E -S -W");
const CONTAINER_VALUED =
  names(`-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network
  --platform --entrypoint -c --container -n --namespace --index -a --app`);

function quote(argv: string[]): string {
  return argv.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
}

/** What a command runs on another machine or in a container, as shell source. */
function remoteSource({ program, argv }: Invocation): string | undefined {
  if (program === "ssh") return argv.slice(skipOptions(argv, 1, SSH_VALUED) + 1).join(" ");
  if (/^(?:kubectl|oc|heroku|railway)$/.test(program) && argv.includes("--"))
    return quote(argv.slice(argv.indexOf("--") + 1));
  const verb = argv.findIndex((word) => word === "exec" || word === "run");
  if (verb < 0) return undefined;
  const operand = skipOptions(argv, verb + 1, CONTAINER_VALUED);
  if (/^(?:heroku|railway)$/.test(program)) return argv.slice(operand).join(" ");
  return /^(?:docker|podman|nerdctl|docker-compose)$/.test(program) ? quote(argv.slice(operand + 1)) : undefined;
}

/** What `find` selects, as paths with wildcards. */
export function pathsFoundBy(argv: string[]): string[] {
  const roots = argv.slice(
    1,
    argv.findIndex((word) => /^[-(!]/.test(word)),
  );
  const patterns = argv.filter((_, index) => /^-i?name$/.test(argv[index - 1] ?? "")).slice(0, 8);
  const narrows = patterns.length > 0 && !argv.includes("!") && !argv.includes("-not");
  return (roots.length > 0 ? roots.slice(0, 8) : ["."]).flatMap((root) =>
    narrows ? patterns.map((name) => `${root}/${name}`) : root,
  );
}

/** What a command runs here on its behalf, as shell source. */
function localSources(invocation: Invocation): string[] {
  const { program, argv, runners } = invocation;
  const script = shellScriptOf(argv);
  if (script !== undefined) return [script];
  if (program === "eval") return [argv.slice(1).join(" ")];
  if (program === "trap") return argv.slice(1, 2);
  if (program === "watch" || program === "parallel")
    return [argv.slice(skipOptions(argv, 1, names("-n -j"))).join(" ")];
  if (program === "concurrently") return argv.slice(1).filter((word) => !word.startsWith("-"));
  if (program === "git" && argv.includes("foreach"))
    return [argv.slice(skipOptions(argv, argv.indexOf("foreach") + 1)).join(" ")];
  if (runners.length > 0 && /^(?:sudo|env|timeout|nohup)$/.test(program)) return [quote(argv)];
  const option = /^(?:su|nix-shell|flock|script|doppler|git|npx|npm)$/.test(program)
    ? argv.findIndex((word) => /^(?:--run|--command|--exec)$/.test(word) || (word === "-c" && program !== "git"))
    : -1;
  if (option > 0) return argv.slice(option + 1, option + 2);
  if (program === "find") {
    const [found = "{}", ...others] = pathsFoundBy(argv);
    const each = (word: string): string[] => (word === "{}" ? [found, ...others] : [word]);
    return commandsRunOnEach(invocation).map((inner) => quote(inner.flatMap(each)));
  }
  // What `xargs` is fed cannot be seen, so it counts as an unknown operand.
  return commandsRunOnEach(invocation).map((inner) =>
    quote(program === "xargs" && inner.length > 0 ? [...inner, "{}"] : inner),
  );
}

/** The heredoc that a shell runs as its script, here or on another machine. */
export function shellInputOf(invocation: Invocation, { input }: SimpleCommand): string | undefined {
  if (input === undefined || input === "<script>") return undefined;
  const { program, argv } = invocation;
  if (SHELLS.has(program)) return isShellOnInput(argv) ? input : undefined;
  const there = remoteSource(invocation)?.replaceAll("'", "");
  return (there === "" && program === "ssh") || /^(?:sudo )?\S*\b(?:ba|z)?sh(?: -\w+)*$/.test(there ?? "")
    ? input
    : undefined;
}

function lineOf({ program, argv }: Invocation): string {
  const args = argv.slice(1, MOST_WORDS).filter((_, index) => !MESSAGE_OPTIONS.test(argv[index] ?? ""));
  return [program, ...args.map((word) => word.replace(/\s/g, "_") || "_")].join(" ");
}

function isHarmless(invocation: Invocation): boolean {
  // npm keeps options before `--` for itself and runs the script all the same.
  const { program, script, argv } = invocation;
  const passedOn = program === "npm" && script !== undefined ? argv.slice(argv.indexOf("--") + 1 || argv.length) : argv;
  const rehearses = passedOn.some((word) => /^--dry-?run(?:=(?:client|server|true))?$/.test(word));
  return rehearses || asksForHelp(invocation) || looksAround(invocation) || looksAtVersionControl(invocation);
}

function collect(source: string, remote: boolean, depth: number, result: Actions): void {
  const { parsed, commands } = parseShell(source);
  if (!parsed || depth > DEEPEST) result.parsed = false;
  if (depth > DEEPEST) return;
  for (const command of everyCommand(commands)) {
    const invocation = invocationOf(argvOf(command));
    if (invocation.argv.length > MOST_WORDS) result.parsed = false;
    result.actions.push({ ...invocation, command, line: lineOf(invocation), harmless: isHarmless(invocation), remote });

    const elsewhere = remoteSource(invocation);
    if (elsewhere) collect(elsewhere, true, depth + 1, result);
    const input = shellInputOf(invocation, command);
    if (input) collect(input, remote || elsewhere !== undefined, depth + 1, result);
    for (const inner of localSources(invocation)) collect(inner, remote, depth + 1, result);
  }
}

/** A command's risks, effects and programs are each asked for several times. */
export const actionsOf = memoized(
  (source): Actions => {
    const result: Actions = { parsed: true, actions: [] };
    collect(source, false, 0, result);
    return result;
  },
  { most: 1000 },
);

/** The arguments that are no options. */
export function operandsOf({ argv }: Invocation): string[] {
  return argv.slice(1).filter((word) => !word.startsWith("-"));
}

/** Every program that must be installed for it to run, outermost first. */
export function programsOf(action: Action): string[] {
  return action.runners.length > 0 ? action.runners : [programName(action.argv[0] ?? "")];
}
