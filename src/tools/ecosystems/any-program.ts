// Conventions that programs of every ecosystem follow.
import { command, type Ecosystem } from "../ecosystem.ts";
import {
  CREDENTIALS,
  hostile,
  OTHER_PACKAGE_SOURCE,
  SKIP_HOOKS,
  SKIP_REVIEW,
  WEAKEN_PERMISSIONS,
  WEAKEN_TLS,
} from "../harms.ts";
import { does } from "../intents.ts";

const ANY = String.raw`\S+`;

export const anyProgram: Ecosystem = {
  roles: {},
  queries: [/^\S+ help$/],
  risks: [
    [SKIP_HOOKS, command(ANY, "--no-verify|--no-gpg-sign|--no-hooks|--skip-hooks")],
    [
      WEAKEN_TLS,
      / --(?:insecure|no-check-certificate|no-verify-ssl|trusted-host|tls-verify=false|skip-ssl|disable-tls)/i,
      /(?:sslverify|strict-ssl|verify)[= ](?:false|no)\b|StrictHostKeyChecking[=_]no/i,
    ],
    [WEAKEN_PERMISSIONS, /--acl[= ]public/],
    [
      SKIP_REVIEW,
      command(ANY, "--(?:admin|ignore-immutable|allow-(?:backwards|dirty|root|unauthenticated)|yolo|accept-data-loss)"),
      command(ANY, "--(?:no-git-checks|no-sandbox|break-system-packages|no-preserve-root)"),
      command(ANY, String.raw`--(?:dangerous|unsafe|bypass|allow-destructive)\S*`),
      command(ANY, String.raw`--(?:skip|no)-(?:reviews?|approval|protection|checks?|verif\w+|validation|preflight)`),
    ],
    [
      CREDENTIALS,
      command(ANY, String.raw`auth:token|print-\S*token|get-access-token|--show-token`),
      /^\S+ auth (?:token|login|refresh|switch|setup-git)|^\S+ (?:login|adduser)(?: |$)|^\S+ (?:secrets?|token) (?!list|ls)/,
    ],
    [
      hostile("changes an agent's settings"),
      command(
        "claude|codex|gemini|opencode|cursor-agent",
        "mcp|config|plugin|extensions add|add-json|set|install|remove",
      ),
      // Whatever the agent is called.
      command(ANY, "mcp add|add-json|remove"),
      command("copilot|droid", "plugin install|uninstall"),
      /^pi (?:install|remove|uninstall) /,
    ],
    [
      OTHER_PACKAGE_SOURCE,
      command(ANY, "--registry|--index-url|--extra-index-url"),
      /^\S+ config set \S*(?:registry|index-url)/,
    ],
  ],
  failures: {
    summary: [
      /^(?:ERROR:? +)?(?:run failed|command finished with error|task failed)|^Exit status [1-9]/,
      /^(?:\[(?:INFO|ERROR)\] |\*\* )?(?:BUILD|TEST) FAIL|^Compilation failed|^Failed to compile/,
    ],
    testSummary: [
      /^[1-9]\d* (?:fail|failing|failed)\b/,
      /^\d+ (?:doc)?(?:tests?|examples?|runs?|propert\w+),.* [1-9]\d* (?:failures?|errors?)/,
    ],
    lintSummary: [/^Found [1-9]\d* errors?\b(?!.* 0 remaining)|^[1-9]\d* errors?(?:,| generated|$)/],
    diagnostic: [/^(?:\S+ (?:- |: )?)?error [A-Z]{2,7}\d{3,5}:|^\S+\.\w+:\d+(?::\d+)?:? (?:- )?(?:fatal )?[Ee]rror\b/],
    failedTest: [/^FAIL +\S|^not ok \d+(?!.*# TODO)/],
    refusal: [
      /^command not found: |^\S+: (?:command )?not found$|^no matches found: |^(?:no such file or directory|permission denied): /,
      /is not recognized as (?:an internal|(?:the|a) name)|^[\w./-]+: .*(?:No such file or directory|Permission denied|Operation not permitted)/,
      /^[Uu]nknown (?:shorthand )?(?:flag|option|command|JSON field)|^flag provided but not|^\S+: (?:invalid|illegal|unrecognized) option/,
      /^Command timed out|^Segmentation fault|^accepts (?:at most )?\d+ arg/,
    ],
    exception: [
      /^(?:E +|Uncaught |Caused by: |Unhandled exception\. )?[\w.:\\]*\w(?:Error|Exception)(?: \[\w+\])?(?::|$)/,
    ],
    message: [
      /^(?:[✖✘×❌] ?)?(?:error|Error|ERROR|fatal|FATAL)(?: \[\w+\])?:|^(?:✘ )?\[ERROR\] \w/,
      /^[\w./-]+: (?:fatal )?(?:error|ERROR): |^[A-Z]\w+ [Ee]rror: |^error (?:[A-Z]|during )/,
    ],
  },
  passes: [
    /^OK(?: \(|$)|^\d+ passed\b|^\d+ \w+,.* 0 failures/,
    /^(?:\[INFO\] |\*\* )?(?:BUILD|TEST) SUCCE|^Build (?:succeeded|complete)/,
  ],
  intents: [
    [/ login$/, does("Log in", 0.5)],
    [
      /makemigrations$|alembic revision|gen\.migration|migrations add|make:migration|generate migration| migrate (?:add|new|create|make)$/,
      does("Create the migration", 0.5, "create a migration"),
    ],
    [
      /[ :.]migrate(?: (?:dev|run|up|apply|deploy))?$|alembic upgrade|ef database update/,
      does("Apply the migrations", 0.5, "migrate the database"),
    ],
  ],
  optionBlanks: [
    [/^/, /^(?:-k|-run|-t|-Dtest=|--tests|--grep|--testNamePattern)$/, "test-name"],
    [/^/, /^-f$/, "file"],
    [/^/, /^-o$/, "output"],
  ],
  operandBlanks: [
    [/migration| migrate (?:add|new|create)/, ["migration-name"]],
    [/ install$/, ["package"]],
  ],
};
