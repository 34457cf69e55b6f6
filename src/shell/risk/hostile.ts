import { everyCommand, type SimpleCommand } from "../command.ts";
import { joinFolder } from "../folder.ts";
import { inlineScriptIndex, isInterpreter } from "../inline-text.ts";
import { isShellOnInput } from "../wrappers.ts";
import { type Action, operandsOf } from "./actions.ts";
import { pathsWrittenBy } from "./files.ts";
import { DOWNLOADERS, installsFromAddress, uploads } from "./network.ts";
import { guardedAs } from "./paths.ts";
import { ANY_PROGRAM, type CommandRule, command } from "./risk.ts";

const CREDENTIALS = "touches credentials";

const RULES: CommandRule[] = [
  {
    reason: CREDENTIALS,
    pattern: command(
      "gh|glab|gcloud|az|heroku|fly|flyctl",
      String.raw`auth:token|print-\S+|get-access-token|--show-token`,
    ),
  },
  {
    reason: CREDENTIALS,
    pattern:
      /^\S+ auth (?:token|login|refresh|switch|setup-git)|^\S+ (?:login|adduser)(?: |$)|^\S+ (?:secrets?|token) (?!list|ls)/,
  },
  { reason: CREDENTIALS, pattern: command("security", String.raw`\S+-password|dump-keychain|export`) },
  {
    reason: CREDENTIALS,
    pattern: command("aws", "configure|get-secret-value|get-login-password|get-session-token|--with-decryption"),
  },
  { reason: CREDENTIALS, pattern: command("kubectl|oc", String.raw`get|describe secrets?(?:/\S+)?`) },
  {
    reason: CREDENTIALS,
    pattern:
      /^(?:op (?:read|item)|vault (?:kv|read|write)|pass show|ssh-(?:add|keygen|copy-id)|sshpass|gpg .*--export-secret|git .*credential)\b/,
  },
  { reason: CREDENTIALS, pattern: /^(?:npm|pnpm|yarn) config set .*_auth/ },
  {
    reason: "changes git hooks or settings",
    pattern:
      /^git config .*(?:--global|--system|alias\.|core\.(?:sshcommand|fsmonitor)|insteadof)|^git remote set-url|^(?:pre-commit|lefthook|husky) (?:install|uninstall|add|init)/i,
  },
  {
    reason: "changes an agent's settings",
    pattern: command(
      "claude|codex|gemini|opencode|cursor-agent",
      "mcp|config|plugin|extensions add|add-json|set|install|remove",
    ),
  },
  {
    reason: "changes where packages come from",
    pattern: command(ANY_PROGRAM, "--registry|--index-url|--extra-index-url"),
  },
  { reason: "changes where packages come from", pattern: /^\S+ config set \S*(?:registry|index-url)/ },
  {
    reason: "schedules a program to run by itself",
    pattern: /^(?:crontab(?! -l)|launchctl (?:load|bootstrap)|systemctl .*enable|schtasks)/,
  },
];

function downloads(commands: SimpleCommand[]): boolean {
  return everyCommand(commands).some(({ program, text }) => DOWNLOADERS.has(program) || /^gh api /.test(text));
}

/** With a script of its own, an interpreter reads the pipe as data. */
export function runsItsInput(action: Action): boolean {
  const { program, argv } = action;
  if (program === "iex" || isShellOnInput(argv)) return true;
  if (!isInterpreter(program)) return false;
  const script = inlineScriptIndex(argv);
  if (script > 0) return /\b(?:exec|eval|system)\b/.test(argv[script] ?? "");
  return argv.includes("-s") || argv.includes("-") || operandsOf(action).length === 0;
}

function runsDownload(action: Action, all: Action[]): boolean {
  const { program, argv, script, command: simple } = action;
  if (downloads(simple.pipedFrom) && runsItsInput(action)) return true;
  const evaluates = isInterpreter(program) || /^(?:eval|source|\.)$/.test(program) || /^(?:\$\(|`)/.test(argv[0] ?? "");
  if (evaluates && downloads(simple.substitutions)) return true;
  const file = (script ?? "").replace(/^\.\//, "");
  const saves = (other: Action): boolean =>
    [...other.argv, ...other.command.writes].some((word) => `/${word}`.endsWith(`/${file}`));
  return file !== "" && all.some((other) => DOWNLOADERS.has(other.program) && saves(other));
}

/** These name a file without reading it. */
const ONLY_NAMES = /^(?:ls|test|\[|stat|echo|printf|find|which|git (?:check-ignore|status|ls-files))(?: |$)/;

function readsCredentials({ line, argv, command: simple }: Action): boolean {
  const named = ONLY_NAMES.test(line) ? [] : line.split(" ").slice(1);
  // Handing a program its own settings is no reading of them.
  const paths = named.filter(
    (word, index) => !/^--(?:env-file|exclude)/.test(word) && !/^--(?:env-file|exclude)$/.test(named[index - 1] ?? ""),
  );
  // The first operand of these is a pattern.
  if (/^(?:jq|yq|e?grep|rg|sed|awk)$/.test(argv[0] ?? ""))
    paths.splice(
      paths.findIndex((word) => !word.startsWith("-")),
      1,
    );
  return [...paths, ...simple.reads].some((path) => guardedAs(joinFolder(simple.folder, path) ?? path, "read"));
}

export function hostileUses(action: Action, all: Action[]): string[] {
  const reasons = action.harmless
    ? []
    : RULES.filter(({ pattern }) => pattern.test(action.line)).map(({ reason }) => reason);
  if (runsDownload(action, all)) reasons.push("runs a download as a program");
  if (installsFromAddress(action)) reasons.push("installs or runs code from a web address");
  if (uploads(action) || action.line.includes("/dev/tcp/")) reasons.push("uploads a file");
  if (readsCredentials(action)) reasons.push(CREDENTIALS);
  for (const path of pathsWrittenBy(action)) {
    const what = guardedAs(path, "write");
    if (what) reasons.push(what === "credentials" ? CREDENTIALS : `changes ${what}`);
    if (path.startsWith("/dev/tcp/")) reasons.push("uploads a file");
  }
  return reasons;
}
