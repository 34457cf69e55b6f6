// Made-up projects, and the words that their tasks are made of.
import type { Random } from "./random.ts";

export interface Stack {
  extension: string;
  checks: string[];
  /** A command that fails for a reason outside the code, its error, and the command that mends it. */
  trouble: { command: string; error: string; fix: string };
  testFailure: (file: string) => string;
  passed: string;
  release: string[];
}

export interface Project {
  name: string;
  folder: string;
  remote: string;
  stack: Stack;
}

const STACKS: Stack[] = [
  {
    extension: "ts",
    checks: ["pnpm run typecheck", "pnpm run lint", "pnpm run test:unit"],
    trouble: { command: "pnpm run build", error: "Error: Cannot find module 'esbuild'", fix: "pnpm install" },
    testFailure: (file) => `FAIL ${file}\nAssertionError: expected 2 to be 3\nTests  1 failed | 40 passed (41)`,
    passed: "Tests  41 passed (41)",
    release: ["pnpm changeset version", "pnpm run build", "pnpm publish --access public"],
  },
  {
    extension: "rs",
    checks: ["cargo fmt", "cargo clippy --all-targets -- -D warnings", "cargo nextest run"],
    trouble: { command: "cargo sqlx prepare", error: "error: Connection refused", fix: "docker compose up -d db" },
    testFailure: (file) => `error[E0308]: mismatched types\n --> ${file}:12:5\nerror: could not compile`,
    passed: "test result: ok. 41 passed; 0 failed",
    release: ["cargo set-version --bump minor", "cargo publish --locked"],
  },
  {
    extension: "py",
    checks: ["uv run ruff format .", "uv run mypy src", "uv run pytest -m unit"],
    trouble: { command: "uv run mkdocs build", error: "error: Failed to spawn: `mkdocs`", fix: "uv sync --group docs" },
    testFailure: (file) => `FAILED ${file}::test_total - assert 2 == 3\n=== 1 failed, 40 passed in 2.1s ===`,
    passed: "=== 41 passed in 2.0s ===",
    release: ["uv version --bump minor", "uv build", "uv publish"],
  },
  {
    extension: "go",
    checks: ["make generate", "golangci-lint run ./...", "go test -race ./..."],
    trouble: { command: "go build ./...", error: "go: updates to go.mod needed", fix: "go mod tidy" },
    testFailure: (file) => `${file}:31:9: undefined: total\nFAIL`,
    passed: "ok  \texample.com/app\t0.41s",
    release: ["goreleaser check", "goreleaser release --clean"],
  },
];

export const NOUNS =
  `account address alert archive audit badge basket batch billing bucket cache calendar cart catalog channel
  checkout cluster comment config coupon cursor dashboard digest discount export feed filter gateway history import inbox
  index invoice journal label ledger locale login metric migration order payment permission pipeline pool preview price
  profile queue quota receipt refund report retry rollback route schedule schema search session shipment snapshot stock
  stream supplier tax template tenant ticket timeout upload voucher warehouse webhook widget worker`.split(/\s+/);

const SYLLABLES = "ba den fi gor ka lum mi nor pa quel ri sto tu ven wa zel".split(" ");

/** A real vocabulary keeps growing with the history, so some words are made up. */
export function word(random: Random): string {
  if (random.chance(0.9)) return random.pick(NOUNS);
  return Array.from({ length: 2 + random.below(3) }, () => random.pick(SYLLABLES)).join("");
}

export function sentence(random: Random): string {
  const verb = random.pick(["reads", "skips", "updates", "waits for", "replaces", "depends on", "is sent to"]);
  const when = random.pick(["when", "before", "unless", "after"]);
  return `The ${word(random)} ${verb} the ${word(random)} ${word(random)} ${when} a ${word(random)} changes.`;
}

export function makeProjects(random: Random, count: number): Project[] {
  const first = random.below(NOUNS.length);
  return Array.from({ length: count }, (_, index) => {
    const round = Math.floor(index / NOUNS.length);
    const name = `${NOUNS[(first + index) % NOUNS.length]}-app${round || ""}`;
    return { name, folder: `code/${name}`, remote: `example.com/acme/${name}`, stack: random.pick(STACKS) };
  });
}
