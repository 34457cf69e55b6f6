import { expect, test } from "vitest";
import { assessRisk, parseShell } from "../../src/steps/index.ts";

const line = (script) => `Rscript -e "${script}"`;

test.each([
  "devtools::test()",
  "devtools::document(); devtools::check()",
  "pkgdown::build_site()",
  "renv::restore(prompt = FALSE)",
])("%s is kept in a step's text, and is harmless", (script) => {
  expect([parseShell(line(script)).commands[0].text, assessRisk(line(script))]).toEqual([line(script), []]);
});

test.each([
  "base::source('setup.R')",
  "rsconnect::deployApp()",
  "shop::zap(); devtools::test()",
  "shop::zap(); renv::restore()",
  "renv::restore(clean = TRUE)",
  "readr::read_csv('http://example.com/a')",
])("%s waits for the person", (script) => {
  expect(assessRisk(line(script))).not.toEqual([]);
});
