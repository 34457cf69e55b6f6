import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE, PUBLISH } from "../harms.ts";
import { does, INSTALL, PUBLISH_PACKAGE, UPDATE_LOCK } from "../intents.ts";

export const ocaml: Ecosystem = {
  roles: {
    toolchain: "dune",
    projectTool: "opam",
    format: "ocamlformat",
    build: "ocamlc ocamlopt ocamlbuild",
    installer: "opam",
    wellKnown: "dune opam",
    guessedCommands: "dune opam",
  },
  groups: { opam: "switch pin repository" },
  runners: [["opam exec", "--switch"]],
  buildOutput: "_build _opam",
  queries: [/^opam (?:list|show|search|var|env|\S+ (?:list|show))$|^dune (?:describe|printenv|rules)$/],
  risks: [
    [PUBLISH, command("dune-release", "publish|submit|bistro")],
    [CHANGE_MACHINE, /^opam (?:switch remove|repository (?:add|remove|set-url))/],
  ],
  // It copies what the tests printed into the files that they are compared with.
  harmless: [/^dune promote(?: |$)/],
  failures: { diagnostic: [/^Error \(warning \d+ \[[\w-]+\]\): /], failedTest: [/^(?:> )?\[FAIL\] +\S/] },
  passes: [/^Test Successful in /],
  spellings: [[/^dune runtest$/, "dune test"]],
  intents: [
    [/^opam publish|^dune-release/, PUBLISH_PACKAGE],
    [/^opam install$/, INSTALL],
    [/^opam lock|^dune pkg lock/, UPDATE_LOCK],
    [/^dune test$/, { ...does("Run the tests", 0.05, "test"), check: true }],
    [/^dune promote/, does("Accept the tests' new output", 0.4, "accept the new output")],
  ],
  operandBlanks: [[/^opam (?:install|remove)$/, ["package"]]],
};
