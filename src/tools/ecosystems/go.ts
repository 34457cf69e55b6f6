import type { Ecosystem } from "../ecosystem.ts";
import { CHANGE_DEPENDENCY, CREATE_RELEASE, GENERATE, INSTALL, UPDATE_LOCK } from "../intents.ts";

export const go: Ecosystem = {
  roles: {
    toolchain: "go hugo",
    projectTool: "mockery wire stringer",
    taskRunner: "mage",
    test: "gotestsum ginkgo",
    lint: "golangci-lint staticcheck govulncheck revive",
    format: "gofmt gofumpt goimports",
    installer: "go",
    noSubcommands: "gofmt",
    wellKnown: "go",
    guessedCommands: "go",
  },
  groups: { go: "mod work tool" },
  queries: [/^go (?:doc|list|env|version)$/],
  failures: {
    testSummary: [/^FAIL(?:$|\t)/],
    lintSummary: [/^[1-9]\d* issues?:$/],
    diagnostic: [/^(?:vet: )?\S+\.go:\d+:\d+: |^\S+\.go:\d+: .*\(\w+\)$|import cycle not allowed/],
    failedTest: [/^--- FAIL: /],
    exception: [/^panic: /],
    message: [
      /^go: .*(?:cannot|not found|requires|missing|inconsistent|updates to go\.mod)/,
      /^no Go files in |no required module provides|^missing go\.sum entry/,
    ],
  },
  passes: [/^ok\s+\S+\s|^PASS$|^0 issues/],
  intents: [
    [/^goreleaser/, CREATE_RELEASE],
    [/^go generate/, GENERATE],
    [/^go mod download$/, INSTALL],
    [/^go get/, CHANGE_DEPENDENCY],
    [/^go mod tidy/, UPDATE_LOCK],
  ],
  operandBlanks: [[/^go get/, ["package"]]],
};
