import { command } from "../../tools/ecosystem.ts";
import { type Harm, pastAGuard, SKIP_HOOKS, WEAKEN_TLS } from "../../tools/harms.ts";
import { hasRole } from "../../tools/index.ts";
import type { Action } from "../actions.ts";
import { checkKindOf } from "../checks.ts";
import { harmsByRule } from "./rules.ts";

const VARIABLES: [Harm, RegExp][] = [
  [SKIP_HOOKS, /^(?:HUSKY|LEFTHOOK)=0$|^(?:SKIP|HUSKY_SKIP_HOOKS|OVERCOMMIT_DISABLE|SKIP_\w*HOOKS)=/],
  [
    WEAKEN_TLS,
    /^(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)=0$|^(?:GIT_SSL_NO_VERIFY|GOINSECURE)=|^GOSUMDB=off$/,
  ],
  [pastAGuard("loads other code into the program"), /^(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES|BASH_ENV)=/],
];

const SKIPS_CONFIRMATION = command(
  String.raw`\S+`,
  "--yes|-y|--assume-?yes|--force|--force-(?!with|color|recreate|reinstall|exit)\\S+|--?auto-approve|--no-?confirm|--skip-confirm\\w*",
);

/** Here those flags redo work or accept defaults, and guard nothing. Git's are judged one by one. */
function isRoutine(action: Action): boolean {
  const { program, line } = action;
  if (program === "git" || (hasRole(program, "fileTool") && program !== "rsync") || checkKindOf(action)) return true;
  const setsUp = /^\S+ (?:tool )?(?:install|i|init|create|compile|update|sync|cache|local\.\w+)(?: |$)/.test(line);
  return setsUp && hasRole(program, "installer", "guessedCommands");
}

export function guardsPassed(action: Action): Harm[] {
  const { command: simple, line, program, argv } = action;
  const harms = simple.sudo ? [pastAGuard("runs as root")] : [];
  const variables = [...simple.env.map(({ value }) => value), ...(program === "export" ? argv : [])];
  for (const [harm, pattern] of VARIABLES) if (variables.some((variable) => pattern.test(variable))) harms.push(harm);
  if (action.harmless) return harms;

  harms.push(...harmsByRule(action, "past-a-guard"));
  const answersYes = simple.pipedFrom.some(({ text }) => /^yes\b|^(?:echo|printf) ["']?y(?:es)?\b/i.test(text));
  if (answersYes || (SKIPS_CONFIRMATION.test(line) && !isRoutine(action)))
    harms.push(pastAGuard("skips a confirmation"));
  return harms;
}
