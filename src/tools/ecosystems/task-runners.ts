// Task runners, version managers and hook managers that serve any language.
import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE, GIT_SETTINGS } from "../harms.ts";
import { BUILD, SET_UP_SHELL } from "../intents.ts";

export const taskRunners: Ecosystem = {
  roles: {
    taskRunner: "make gmake just task",
    scriptRunner: "mise",
    toolchain: "nix",
    projectTool: "mise asdf direnv devbox pre-commit prek lefthook",
    format: "nixfmt",
    loader: "direnv devbox",
    wellKnown: "make",
    standsAlone: "make just",
    guessedScripts: "make",
    guessedCommands: "pre-commit",
  },
  runners: [
    ["asdf exec", ""],
    // It trims a command's output to save tokens, and has names of its own for some commands.
    ["rtk, rtk proxy, rtk test, rtk err, rtk summary", ""],
  ],
  taskFiles: [
    { programs: "make gmake", files: ["GNUmakefile", "makefile", "Makefile"], format: "make" },
    { programs: "just", files: ["justfile", "Justfile", ".justfile"], format: "just" },
    { programs: "task", files: ["Taskfile.yml", "Taskfile.yaml"], format: "taskfile" },
    { programs: "mise", files: ["mise.toml", ".mise.toml"], format: "mise" },
  ],
  risks: [
    [CHANGE_MACHINE, command("mise", "-g|--global|global")],
    [GIT_SETTINGS, /^(?:pre-commit|prek|lefthook|husky) (?:install|uninstall|add|init)/],
  ],
  failures: {
    summary: [
      /^g?make(?:\[\d+\])?: \*\*\* (?:\[|Waiting)|^error: [Rr]ecipe `|^task: Failed to run|^husky - .* (?:failed|exited)/,
    ],
    refusal: [/^g?make(?:\[\d+\])?: \*\*\* /],
    exception: [/^- files were modified by this hook/],
  },
  intents: [
    [/^g?make (?:clean|install)\b/, BUILD],
    [/^asdf use/, SET_UP_SHELL],
  ],
};
