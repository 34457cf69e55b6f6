import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE, CHANGE_SERVICE, DEPLOY, PUBLISH } from "../harms.ts";
import { CHANGE_DEPENDENCY, INSTALL, PACK, PUBLISH_PACKAGE, SET_UP_SHELL } from "../intents.ts";

export const ruby: Ecosystem = {
  roles: {
    toolchain: "rails",
    projectTool: "bundle bundler gem rbenv jekyll srb steep",
    taskRunner: "rake",
    test: "rspec cucumber",
    lint: "rubocop standardrb brakeman reek erb_lint",
    interpreter: "ruby",
    installer: "gem bundle",
    noSubcommands: "rspec",
    standsAlone: "rspec rake",
    guessedScripts: "rake rails rspec",
    guessedCommands: "bundle gem",
  },
  runners: [["bundle exec, rbenv exec", ""]],
  inlineScripts: [
    [/^ruby$/, /^-[A-Za-z0-9]{0,6}[eE]$/],
    [/^rails$/, /^runner$/],
  ],
  buildOutput: "_site",
  queries: [/^(?:gem|bundle) (?:list|show|info|search)$/],
  registryQueries: [/^gem search$/],
  risks: [
    [PUBLISH, command("gem", "push|yank")],
    [DEPLOY, command("cap")],
    [CHANGE_MACHINE, /^gem (?:install|uninstall|update)/],
    [CHANGE_SERVICE, /^gem owner/],
  ],
  failures: {
    summary: [/^rake aborted/],
    lintSummary: [/^\d+ files? inspected, [1-9]\d* offenses? detected$/],
    diagnostic: [/^\S+\.rb:\d+:\d+: [CEF]: (?!\[Corrected)/],
    failedTest: [/^rspec \.\//],
    exception: [/^\S+\.rb:\d+:in .*\([\w:]+\)$|^Could not find (?:gem|.* in locally)|^Migrations are pending/],
    message: [/^Failure\/Error: /],
  },
  modes: [[/^rails (?:g|generate)$/, /^migration$/, "rails generate migration"]],
  spellings: [
    [/^bundle$/, "bundle install"],
    [/^rails g\b/, "rails generate"],
  ],
  intents: [
    [/^gem push/, PUBLISH_PACKAGE],
    [/^gem build/, PACK],
    [/^bundle install$/, INSTALL],
    [/^bundle (?:add|remove)$/, CHANGE_DEPENDENCY],
    [/^rvm use/, SET_UP_SHELL],
  ],
  operandBlanks: [[/^gem install$/, ["package"]]],
};
