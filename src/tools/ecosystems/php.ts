import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE } from "../harms.ts";
import { INSTALL } from "../intents.ts";

export const php: Ecosystem = {
  roles: {
    toolchain: "composer",
    scriptRunner: "composer",
    test: "phpunit pest paratest behat infection",
    lint: "phpstan psalm phpcs phpmd deptrac",
    format: "pint php-cs-fixer phpcbf rector",
    interpreter: "php",
    installer: "composer",
    standsAlone: "phpunit",
    guessedScripts: "composer",
    guessedCommands: "composer",
  },
  builtIn: [
    [
      "composer",
      `about archive audit browse bump check-platform-reqs clear-cache config create-project depends diagnose dump-autoload
      dumpautoload exec fund global help i info init install licenses list outdated prohibits reinstall remove require run
      run-script search self-update show status suggests u update upgrade validate why why-not`,
    ],
  ],
  runners: [["composer exec", ""]],
  inlineScripts: [[/^php$/, /^-r$/]],
  taskFiles: [{ programs: "composer", files: ["composer.json"], format: "scripts" }],
  queries: [/^composer (?:list|show|info|search)$/],
  risks: [[CHANGE_MACHINE, command("composer", "-g|--global|global")]],
  failures: {
    testSummary: [/^(?:FAILURES|ERRORS)!/],
    lintSummary: [/^\[ERROR\] Found [1-9]/],
    exception: [/^(?:PHP )?(?:Fatal|Parse) error\b|^SQLSTATE\[/],
  },
  intents: [[/^composer install$/, INSTALL]],
  operandBlanks: [[/^composer (?:install|remove|require)$/, ["package"]]],
};
