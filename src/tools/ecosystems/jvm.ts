import type { Ecosystem } from "../ecosystem.ts";
import { BUILD, goal, SET_UP_SHELL, SET_VERSION } from "../intents.ts";

export const jvm: Ecosystem = {
  roles: {
    taskRunner: "gradle gradlew mvn mvnw sbt",
    toolchain: "lein",
    projectTool: "java clojure clj bb",
    lint: "ktlint detekt",
    format: "scalafmt",
    build: "javac kotlinc",
    guessedScripts: "gradle gradlew mvn mvnw sbt",
  },
  inlineScripts: [[/^(?:groovy|scala)$/, /^(?:-e|--eval)$/]],
  harmless: [/^java_home(?: -v \S+)?$/],
  buildOutput: ".gradle",
  failures: {
    summary: [/^FAILURE: Build|^> Task \S+ FAILED/],
    testSummary: [/^(?:\[ERROR\] )?Tests run: .*(?:Failures|Errors): [1-9]|^\d+ tests completed, [1-9]\d* failed/],
    diagnostic: [/^e: \S+\.kts?\b|^\[ERROR\] \S+:\[\d+,\d+\]/],
    failedTest: [/^\S+ > .* FAILED$/],
    exception: [/^Exception in thread/],
  },
  intents: [
    [/^mvnw? (?:deploy|release:perform)|^gradlew? publish(?!\w*Local)/, goal("Publish it", 0.7, "Publish a release")],
    [/^(?:mvnw?|gradlew?) (?:clean|install)\b/, BUILD],
    [/^mvnw? versions:set/, SET_VERSION],
    [/^sdk use/, SET_UP_SHELL],
  ],
  optionBlanks: [[/^mvnw? /, /^-pl$/, "module"]],
};
