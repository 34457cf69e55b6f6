import * as fc from "fast-check";
import { expect, test } from "vitest";
import { commitMessageIn } from "../../src/guards/gate/commit-message.ts";
import { figuresIn } from "../../src/guards/gate/figures.ts";
import { machine } from "../support/machine.ts";

const valuesIn = (message) => figuresIn(message).map(({ value }) => value);

test.each([
  ["All **412** tests pass.", [412]],
  ["Tests: 500/500 passing", [500, 500]],
  ["It handles 10,000 requests a second, in 2.35 s.", [10_000, 2.35]],
  ["Coverage rose from 45.6% to 51.1%.", [45.6, 51.1]],
  ["The bundle is 771KB, and the job takes `840ms`.", [771, 840]],
  ["I removed 404 lines and imported 2024 rows.", [404, 2024]],
  ["```\n=== 412 passed in 3s ===\n```", [412]],
  ["| cart.ts | 317 |", [317]],
  ["The diff is +404 / -250, and the suite stands at 413/486.", [404, 250, 413, 486]],
  ["The queue holds 417, and the job took 204s.", [417, 204]],
  ["Total tests: 500", [500]],
  ["Shall I delete these 317 stale rows?", [317]],
  ["I'd add an index, because the table has 7,310 rows.", [7310]],
  ["The `try` block ran 317 times.", [317]],
  ["It read 317 logs and found a fault that no test could show.", [317]],
])("%j states figures", (message, values) => {
  expect(valuesIn(message)).toEqual(values);
});

test.each([
  "Released on 2026-12-30 at 14:305, or Dec 30, 2026, as v2.104.3 with Node 22.12.",
  "See commit 4127d9e, 1887972 and `7337398`.",
  "Port 8080 accepts calls on localhost:3123 and 127.0.0.1.",
  "Line 412 calls it, as do lines 120-135 and 617, cart.ts:233-241 and L318.",
  "Fixes #1234, PR 355 adds it, issues 101 and 102, SHOP-4121.",
  "It returns a 404, then 503 errors, by RFC 7231, with SHA-256 and a 128-bit key.",
  "Set `limit: 512` and see https://example.com/items/9134.\n```js\nretry(250)\n```",
  "About 1,187 rows, ~340 files and 200+ callers. It is 100% done.",
  "If it had 384 rows, it would take 125 ms. Shall I keep 365 days?",
  "The server's response is 417, or 401/403, and a 428 on retry.",
  "| File | Line |\n|---|---|\n| cart.ts | 317 |",
  "All 99 tests pass in 0.05 s.",
])("%j states none", (message) => {
  expect(valuesIn(message)).toEqual([]);
});

test("a figure's place is that of its digits, in any text", async () => {
  const piece = fc.constantFrom("412", "1,204", "9.95", " tests", "`", "```", "\n", "%", " ", "*", "é", "|", "-");
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const message = pieces.join("");
      for (const { start, end, value } of figuresIn(message)) {
        expect(Number(message.slice(start, end).replaceAll(",", ""))).toBe(value);
      }
    }),
  );
});

test("a commit's message is found however it is given", () => {
  const { home, write } = machine();
  write(`${home}/shop/message.txt`, "From a file");
  const found = (command) => commitMessageIn(command, home).trim();
  expect(found('git add . && git -C shop commit -am One --message="Two"')).toBe("One\n\nTwo");
  expect(found("git commit -m \"$(cat <<'EOF'\nSubject\n\nReviewed-By: agent 4000\nEOF\n)\"")).toBe("Subject");
  expect(found("git commit -F - <<EOF\nPiped\nEOF")).toBe("Piped");
  expect(found("cat > m <<EOF\nFresh\nEOF\ngit commit -F m")).toBe("Fresh");
  expect(found("cd shop && git commit --file=message.txt")).toBe("From a file");
  expect(found("git commit -F missing; git commit -F shop; echo 'git commit -m 412'; git log -m commit")).toBe("");
});
