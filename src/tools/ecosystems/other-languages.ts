// Languages and formats of which only the programs' names are known.
import type { Ecosystem } from "../ecosystem.ts";
import { GENERATE } from "../intents.ts";

export const otherLanguages: Ecosystem = {
  roles: {
    toolchain: "stack cabal crystal forge buf",
    projectTool: "nimble shards julia R Rscript elm shellspec",
    test: "bats busted prove",
    lint: "shellcheck actionlint yamllint luacheck hlint codespell typos vale",
    format: "shfmt stylua ormolu",
    interpreter: "perl Rscript julia lua",
    fileTool: "ffmpeg magick convert pandoc protoc dot biber pdftoppm",
    noSubcommands: "shellcheck",
  },
  inlineScripts: [
    [/^perl$/, /^-[A-Za-z0-9]{0,6}[eE]$/],
    [/^(?:lua|luajit|R|Rscript|julia)$/, /^(?:-e|--eval)$/],
  ],
  // They write only the project's own library, lock file and help pages.
  harmless: [
    /^(?:R|Rscript)(?: -q| --quiet)? -e (?:renv::(?:restore|snapshot)|roxygen2::roxygeni[sz]e)\((?:prompt.?=.?FALSE)?\)$/,
  ],
  failures: { diagnostic: [/^\^[-^]+ SC\d{4}\b/], message: [/^Error in [^:]*(?:::[^:]*)? : /, /^! [\w ]+ Error: /] },
  spellings: [[/^R (?=\w+::)/, "Rscript "]],
  intents: [
    [/^buf generate|^protoc/, GENERATE],
    [/^R CMD check/, { label: "Check the package", gist: "check", specificity: 0.1, check: true }],
  ],
};
