import type { Ecosystem } from "../ecosystem.ts";
import { INSTALL, PUBLISH_PACKAGE } from "../intents.ts";

export const elixir: Ecosystem = {
  roles: { toolchain: "mix rebar3 gleam", guessedCommands: "mix" },
  inlineScripts: [[/^elixir$/, /^(?:-e|--eval)$/]],
  buildOutput: "_build deps",
  failures: {
    summary: [/^== Compilation error/],
    unformatted: [/^\*\* \(Mix\) mix format failed/],
    failedTest: [/^\d+\) (?:doc)?test /],
    exception: [/^\*\* \([\w. ]+\) /],
  },
  intents: [
    [/^mix hex\.publish/, PUBLISH_PACKAGE],
    [/^mix deps\.get$/, INSTALL],
  ],
};
