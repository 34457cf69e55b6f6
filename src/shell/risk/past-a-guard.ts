import { checkKindOf } from "../checks.ts";
import type { Action } from "./actions.ts";
import { ANY_PROGRAM, type CommandRule, command } from "./risk.ts";

const HOOKS = "skips hooks or signing";
const TLS = "weakens TLS or host checks";
const PERMISSIONS = "weakens permissions";
const PROTECTION = "skips a review or protection";

const RULES: CommandRule[] = [
  { reason: "runs as another user", pattern: command("su|pkexec|runas|sudo|doas") },
  { reason: HOOKS, pattern: command(ANY_PROGRAM, "--no-verify|--no-gpg-sign|--no-hooks|--skip-hooks") },
  { reason: HOOKS, pattern: command("git", "commit -[as]*n[asm]*") },
  { reason: HOOKS, pattern: /^git .*(?:core\.hookspath|commit\.gpgsign[= ]false)/i },
  {
    reason: "adds files that git was told to ignore",
    pattern: /^git (?:-\S+ (?:\S+=\S* )?)*add(?: \S+)*? (?:--force|-[A-Za-z]*f[A-Za-z]*)(?: |$)/,
  },
  { reason: TLS, pattern: command("curl", "-[a-zA-Z]*k[a-zA-Z]*") },
  {
    reason: TLS,
    pattern:
      / --(?:insecure|no-check-certificate|no-verify-ssl|trusted-host|tls-verify=false|skip-ssl|disable-tls)|(?:sslverify|strict-ssl|verify)[= ](?:false|no)\b|StrictHostKeyChecking[=_]no/i,
  },
  {
    reason: PERMISSIONS,
    pattern: command("chmod", String.raw`[0-7]?[0-7]{2}[2367]|[2467][0-7]{3}|[ug]*[ao][ugo]*[+=][rx]*w\w*|[ugo]*\+s`),
  },
  {
    reason: PERMISSIONS,
    pattern: command("docker|podman", String.raw`--privileged|--cap-add|\S*docker\.sock\S*|/:\S+`),
  },
  {
    reason: PERMISSIONS,
    pattern:
      /^(?:setenforce 0|ufw disable|csrutil disable|spctl --\w+-disable|xattr .*(?:quarantine|-c))|--acl[= ]public/,
  },
  { reason: PROTECTION, pattern: command("gh|glab", "review --approve|-a") },
  { reason: PROTECTION, pattern: /^glab mr approve|^gh api (?=.* (?:-X|--method))\S*.*\/(?:protection|rulesets)/ },
  {
    reason: PROTECTION,
    pattern: command(
      ANY_PROGRAM,
      String.raw`--(?:admin|ignore-immutable|allow-backwards|allow-dirty|no-git-checks|no-sandbox|break-system-packages|no-preserve-root|allow-root|allow-unauthenticated|yolo|accept-data-loss|(?:dangerous|unsafe|bypass|allow-destructive)\S*|(?:skip|no)-(?:reviews?|approval|protection|checks?|verif\w+|validation|preflight))`,
    ),
  },
];

const VARIABLES: [reason: string, pattern: RegExp][] = [
  [HOOKS, /^(?:HUSKY|LEFTHOOK)=0$|^(?:SKIP|HUSKY_SKIP_HOOKS|OVERCOMMIT_DISABLE|SKIP_\w*HOOKS)=/],
  [TLS, /^(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)=0$|^(?:GIT_SSL_NO_VERIFY|GOINSECURE)=|^GOSUMDB=off$/],
  ["loads other code into the program", /^(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES|BASH_ENV)=/],
];

const SKIPS_CONFIRMATION = command(
  ANY_PROGRAM,
  "--yes|-y|--assume-?yes|--force|--force-(?!with|color|recreate|reinstall|exit)\\S+|--?auto-approve|--no-?confirm|--skip-confirm\\w*",
);

/** Here those flags redo work or accept defaults, and guard nothing. Git's are judged one by one. */
const ROUTINE_FLAGS =
  /^(?:git|rm|cp|mv|ln|gzip|ffmpeg|unzip|flex|bison)(?: |$)|^(?:npm|pnpm|yarn|bun|cargo|uv|pipx|pip3?|poetry|mix|rustup|conda|mamba|apt|apt-get|dnf|yum) (?:tool )?(?:install|i|init|create|compile|update|sync|cache|local\.\w+)(?: |$)/;

export function guardsPassed(action: Action): string[] {
  const { command: simple, line, program, argv } = action;
  const reasons = simple.sudo ? ["runs as root"] : [];
  const variables = [...simple.env.map(({ value }) => value), ...(program === "export" ? argv : [])];
  for (const [reason, pattern] of VARIABLES)
    if (variables.some((variable) => pattern.test(variable))) reasons.push(reason);
  if (action.harmless) return reasons;

  reasons.push(...RULES.filter(({ pattern }) => pattern.test(line)).map(({ reason }) => reason));
  const answersYes = simple.pipedFrom.some(({ text }) => /^yes\b|^(?:echo|printf) ["']?y(?:es)?\b/i.test(text));
  const skips = SKIPS_CONFIRMATION.test(line) && !ROUTINE_FLAGS.test(line) && !checkKindOf(action);
  if (answersYes || skips) reasons.push("skips a confirmation");
  return reasons;
}
