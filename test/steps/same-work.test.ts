// Work is one step wherever its output goes, and wherever its wrapper takes the command line.
import { expect, test } from "vitest";
import { assessRisk, stepOf } from "../../src/steps/index.ts";

const read = (text) => stepOf({ kind: "shell", text });

test.each([
  "cargo test | neverheardof --short",
  "cargo test | ./scripts/digest.sh",
  "out=$(cargo test 2>&1)",
  "script -qec 'cargo test' /dev/null",
  "nix-shell --run 'cargo test' shell.nix",
  "lando ssh -c 'cargo test'",
  "arch -arm64 cargo test",
])("`%s` is the test that it runs, and keeps its text", (text) => {
  expect(read(text)).toMatchObject({ key: "cargo test", command: { text, classification: { check: "test" } } });
});

test.each([
  ["./dump.sh", "./dump.sh | ./load.sh"],
  ["./dump.sh", "./dump.sh | psql shop"],
  ["cargo test", "cargo test | neverheardof upload"],
  ["curl https://example.com/a", "curl https://example.com/a | neverheardof"],
  ["id=$(./make-order.sh)", "id=$(./make-user.sh)"],
])("`%s` and `%s` are two steps", (one, other) => expect(read(one).key).not.toBe(read(other).key));

test.each([
  "arch -arm64 git push --force",
  "script -qec 'git push --force' /dev/null",
  "make | neverheardof git push --force",
])("`%s` keeps its risk", (text) =>
  expect(
    assessRisk(text)
      .map(({ reason }) => reason)
      .join(),
  ).toContain("force-pushes"),
);
