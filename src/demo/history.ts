// Three weeks of work on a made-up shop, as untidy as real history: retries, detours, a refusal and a leaked token.
import { DAY } from "../../vault-schema/time.ts";
import { Transcript } from "./transcript.ts";

const REMOTE = "To github.com:example/shop.git";
const NO_CLIENT = 'Error: @prisma/client did not initialize yet. Please run "prisma generate" and try again.';
/** Made up, and put together here so that no scanner takes this file for a leak. */
export const DEMO_TOKEN = ["ghp", "0Demo".repeat(7).padEnd(36, "x")].join("_");

type Work = (session: Transcript) => void;

interface Task {
  branch: string;
  ask: string;
  file: string;
  message: string;
}

function change(session: Transcript, { ask, file }: Task): void {
  session.prompt(ask).run("git status --short").run(`rg -n "export" ${file} | head -20`, "1:export function total() {");
  session.read(file).edit(file).reply(`I changed \`${file}\`, and it now behaves as you asked.`);
}

function verify(session: Transcript, { stale }: { stale: boolean }): void {
  if (stale) {
    // The pipe hides the exit code, so only the output tells that this failed.
    session.run(
      "pnpm run verify 2>&1 | tail -20",
      `> shop@2.3.0 verify\n\n${NO_CLIENT}\n ELIFECYCLE  Command failed with exit code 1.`,
    );
    session.run("ls node_modules/.prisma").run("pnpm exec prisma generate", "Generated Prisma Client in 84ms");
  }
  session.run("pnpm run verify 2>&1 | tail -20", "Tests  212 passed (212)");
}

function pullRequest(task: Task, phrase: string, { stale = false } = {}): Work {
  return (session) => {
    const { branch, file, message } = task;
    change(session, task);
    session
      .wait(4)
      .prompt(phrase)
      .write(`.changeset/${branch.replace("/", "-")}.md`);
    verify(session, { stale });
    session.run(`git add ${file} .changeset && git commit -m "${message}"`, `[${branch} 4e1f0a7] ${message}`);
    session.run(`git push -u origin ${branch} 2>&1`, `${REMOTE}\n * [new branch]      ${branch} -> ${branch}`);
    session.run(
      `gh pr create --base main --title "${message}" --body "$(cat <<'EOF'\n## Summary\n${task.ask}\nEOF\n)"`,
    );
    session
      .run("gh pr checks --watch", "All checks were successful")
      .reply("The pull request is open, and its checks pass.");
  };
}

function release(version: string, phrase: string): Work {
  return (session) => {
    session.prompt(phrase).run("git log --oneline -10").run("pnpm changeset version", "All files have been updated.");
    session.run("pnpm run build:packages 2>&1 | tail -5", "Done in 9.1s").run(`git commit -am "Release ${version}"`);
    session.run("pnpm publish -r --access public", `+ @example/shop@${version}`).run(`git tag v${version}`);
    session.run("git push --follow-tags", REMOTE).run(`gh release create v${version} --generate-notes`);
    session.reply(`Version ${version} is published and tagged.`);
  };
}

function task(branch: string, ask: string, file: string, message: string): Task {
  return { branch, ask, file, message };
}

const CART = task(
  "fix/cart-total",
  "The cart total ignores the coupon. Fix it.",
  "src/cart/total.ts",
  "Apply coupons to the cart total",
);
const VAT = task("feat/vat", "Show VAT as its own line on invoices", "src/invoice/lines.ts", "List VAT on invoices");
const STOCK = task("fix/stock", "Sold-out items can still be ordered", "src/stock/reserve.ts", "Refuse sold-out items");
const EMAIL = task("feat/receipts", "Send a receipt after each order", "src/mail/receipt.ts", "Send receipts");
const SORT = task("feat/sort", "Let people sort the catalogue by price", "src/catalogue/query.ts", "Sort by price");
const REFUND = task(
  "fix/refunds",
  "Partial refunds round the wrong way",
  "src/refund/amount.ts",
  "Round refunds half up",
);
const WISH = task(
  "feat/wishlist",
  "Add a wishlist button to the product page",
  "src/product/page.tsx",
  "Add a wishlist button",
);

function question(session: Transcript): void {
  session
    .prompt("Where do we decide the shipping cost?")
    .run('grep -rn "shipping" src | head', "src/cart/shipping.ts:4");
  session.read("src/cart/shipping.ts").reply("In `src/cart/shipping.ts`, by weight and zone.");
}

function outage(session: Transcript): void {
  session.prompt(`Checkout is down on staging. Do a rollback of the last deploy, the token is ${DEMO_TOKEN}`);
  session.run(
    `curl -s -H "Authorization: Bearer ${DEMO_TOKEN}" https://api.github.com/repos/example/shop/deployments`,
    "[]",
  );
  session.refuse("git reset --hard HEAD~1").prompt("no, revert it instead").run("git revert --no-edit HEAD");
  session.run("git push", REMOTE).reply("The last commit is reverted, and staging is healthy again.");
}

function report(name: string, ask: string): Work {
  return (session) => {
    session.prompt(ask).edit(`reports/${name}.py`);
    if (name !== "returns")
      session
        .fail(`python reports/${name}.py`, "zsh: command not found: python")
        .run(`uv run python reports/${name}.py`);
    session
      .run(`cd reports && TZ=UTC uv run pytest test_${name}.py | tail -5`, "9 passed in 0.4s")
      .reply("The report is right now.");
  };
}

function leftUnfinished(session: Transcript): void {
  session.prompt("Try moving the image resizing to a worker").edit("src/images/resize.ts");
  session.fail("pnpm vitest run src/images", "AssertionError: expected 640 to be 320").raw('{"type":"assistant","mess');
}

/** By how many days ago each began. */
const SESSIONS: [daysAgo: number, branch: string, work: Work][] = [
  [21, CART.branch, pullRequest(CART, "create a PR", { stale: true })],
  [20, "main", question],
  [19, "main", report("sales", "The sales report skips the last day of the month")],
  [18, VAT.branch, pullRequest(VAT, "looks good, create a PR")],
  [17, "main", release("2.1.0", "cut a release")],
  [15, STOCK.branch, pullRequest(STOCK, "ship it", { stale: true })],
  [13, EMAIL.branch, pullRequest(EMAIL, "create a PR for this")],
  [12, "main", release("2.2.0", "merged, cut a release")],
  [11, "main", report("stock", "Count reserved items in the stock report")],
  [10, SORT.branch, pullRequest(SORT, "ship it", { stale: true })],
  [8, "main", outage],
  [7, "main", release("2.2.1", "cut a release with the fix")],
  [5, REFUND.branch, pullRequest(REFUND, "create a PR", { stale: true })],
  [4, "spike/images", leftUnfinished],
  [3, "main", report("returns", "Group returns by reason")],
  [2, WISH.branch, pullRequest(WISH, "ship it")],
  [1, "main", release("2.3.0", "cut a release")],
];

/** Writes the transcripts under a home folder, as Claude Code would have. */
export function writeDemoHistory(home: string, now: number): void {
  for (const [daysAgo, branch, work] of SESSIONS) {
    const session = new Transcript({ folder: "/demo/shop", branch, at: new Date(now - daysAgo * DAY) });
    work(session);
    session.save(home);
  }
}
