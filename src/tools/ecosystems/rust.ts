import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_SERVICE, PUBLISH } from "../harms.ts";
import { CHANGE_DEPENDENCY, does, PUBLISH_PACKAGE, SET_VERSION, UPDATE_LOCK } from "../intents.ts";

export const rust: Ecosystem = {
  roles: {
    toolchain: "cargo",
    projectTool: "rustup",
    format: "rustfmt",
    build: "rustc",
    installer: "cargo",
    wellKnown: "cargo",
    guessedCommands: "cargo rustup",
  },
  groups: { cargo: "nextest insta sqlx xtask" },
  buildOutput: "target",
  queries: [/^cargo (?:tree|metadata|search)$/],
  registryQueries: [/^cargo search$/],
  risks: [
    [PUBLISH, command("cargo", "yank")],
    [CHANGE_SERVICE, /^cargo owner(?! --list)/],
  ],
  failures: {
    summary: [
      /^error: (?:could not compile|aborting due to|test failed, to rerun|\d+ targets? failed|build (?:failed|script logged))/,
    ],
    testSummary: [/^test result: FAILED|^Summary \[.*\b[1-9]\d* failed/],
    unformatted: [/^Diff in \S+/],
    diagnostic: [/^error\[[\w-]+\]/],
    failedTest: [/^test \S+ \.\.\. FAILED/],
  },
  passes: [/^test result: ok/],
  intents: [
    [/^cargo publish/, PUBLISH_PACKAGE],
    [/^cargo set-version/, SET_VERSION],
    [/^cargo install/, does("Install the binary", 0.5, "install")],
    [/^cargo (?:add|remove)$/, CHANGE_DEPENDENCY],
    [/^cargo update/, UPDATE_LOCK],
  ],
  optionBlanks: [[/^cargo /, /^-p$/, "package"]],
  operandBlanks: [[/^cargo (?:add|install|remove)$/, ["package"]]],
};
