// What a capable agent would not have guessed. That a program is unknown to Wellworn is no evidence of it.
import { checkKindOf } from "../steps/checks.ts";
import type { Command } from "../steps/command.ts";
import { isSource, looksLikePath } from "../steps/files.ts";
import { COMMITS } from "../steps/intents.ts";
import { STOCK_SCRIPT } from "../steps/purpose.ts";
import { isDisposable } from "../steps/risk/paths.ts";
import { hasRole } from "../tools/index.ts";
import { isEverydayOption } from "./templates/procedure-step.ts";
import type { Template } from "./templates/template.ts";

/** How an agent starts a project's tools unless it is told otherwise. */
const GUESSED_LAUNCHER =
  /^(?:npx|bunx|(?:npm|pnpm|yarn) exec|pnpm|yarn|bun|bundle exec|python3? -m|(?:\.\/)?(?:node_modules\/\.|vendor\/)bin\/|)$/;
/** The names that an agent tries first for a project's scripts. */
const GUESSED_SCRIPT = /^(?:tests?|lint|build|format|fmt|type-?check|check|compile|dev|start|install|clean|all)$/;

/** Where hosts keep their skills and plugins, and a script in any hidden folder of the home. */
const IN_AGENT_FOLDER =
  /(?:^|[/ ="'])\.[\w-]+\/(?:[\w-]+\/)*(?:skills|plugins|commands|hooks)\/|^(?:~|\$\{?HOME\}?)\/\.[\w-]+\/\S*\.\w+$/;

export function isInAgentFolder(text: string): boolean {
  return IN_AGENT_FOLDER.test(text);
}

export function isUsualLauncher(launcher: string): boolean {
  return GUESSED_LAUNCHER.test(launcher);
}

/** Whether no agent would add this variable or option by itself. */
export function isNewsSetting(
  { role, stem: name, value }: Template["settings"][number],
  { classification }: Command,
): boolean {
  if (role === "variable" || (name === "-s" && classification.path === "git commit")) return true;
  // An option that every agent knows is news with a value that only this project has.
  const hasOwnValue =
    (/^["']?@/.test(value) || (/^["']?\p{L}/u.test(value) && !looksLikePath(value))) &&
    !isDisposable(value) &&
    !/^--?(?:tb|v|q|x|w)\b/.test(name);
  return !isEverydayOption(name) || (hasOwnValue && classification.check !== undefined);
}

/** A script or a tool of the project's, whose name no agent would try. */
export function hasOwnName({ classification, inner }: Command): boolean {
  const work = inner?.classification ?? classification;
  const { program, script, subcommands, check } = work;
  if (script !== undefined && check && STOCK_SCRIPT.test(script)) return false;
  if (script !== undefined) return !(GUESSED_SCRIPT.test(script) && hasRole(program, "guessedScripts"));
  const isKnown = hasRole(program, "guessedCommands", "toolchain", "versionControl", "taskRunner");
  return !isKnown && subcommands.length > 0 && (checkKindOf(work) === undefined || hasRole(program, "projectTool"));
}

/** A script or a task that the project defines, under a name that no agent would try first. */
export function isOwnScript({ classification, inner }: Command): boolean {
  const { script } = inner?.classification ?? classification;
  return script !== undefined && !GUESSED_SCRIPT.test(script) && !STOCK_SCRIPT.test(script);
}

/** Its form has a file of the project and no blank in that place, as the build of one project among many has. */
export function namesOwnFile({ key, text }: { key: string; text: string }): boolean {
  const operands = text.split(" ").slice(key.split(" ").length);
  return !COMMITS.test(key) && operands.some((word) => /^\w[\w./-]*\.[a-z]\w+$/.test(word) && !isSource(word));
}
