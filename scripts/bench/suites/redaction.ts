// Redaction takes time in proportion to its input, also for text that is made to send its patterns back and forth.
import { findSecrets, redact, shortenPaths } from "../../../src/redact/index.ts";
import { sentence } from "../../generate/projects.ts";
import { type Random, seeded } from "../../generate/random.ts";
import type { Bench } from "../bench.ts";
import { race } from "../measure.ts";

const SMALL = 32 * 1024;
const GROWTH = 8;
const MIXTURES = 40;

/** The beginnings of what the rules look for. */
const PIECES = [
  ...[
    "a",
    "aB3",
    "0",
    " ",
    "\n",
    ".",
    "-",
    "_",
    "/",
    ":",
    "=",
    "@",
    '"',
    "'",
    "\\",
    "\\n",
    "<",
    "${",
    "|",
    "\x1b]",
    "\x1b[",
  ],
  ...[
    "a.",
    "a@",
    "10.",
    "://",
    "http://a:",
    "/home/",
    "C:\\Users\\",
    "-Users-",
    "eyJ",
    "eyJa.",
    "sk-",
    "xoxb-",
    "AKIA",
  ],
  ...["TOKEN=", "password ", "password: ", '"secret":', "<password>", "--token ", "Bearer ", "Cookie: ", "curl -u "],
  ...["mysql -p", "echo a ", "secrets set ", "the password is ", "-----BEGIN PRIVATE KEY-----", "<redacted:"],
  ...["login ", "admin ", "aB3!", "$2b$", " -p ", "pass"],
];

function clean(text: string): void {
  shortenPaths(redact(text), { root: "/home/dev/shop" });
  findSecrets(text);
}

function compare(unit: string, rounds: number): ReturnType<typeof race> {
  const sized = (length: number): string => unit.repeat(Math.ceil(length / unit.length));
  const [small, large] = [sized(SMALL), sized(SMALL * GROWTH)];
  return race({ run: () => clean(large) }, { run: () => clean(small) }, rounds);
}

function mixture(random: Random): string {
  return Array.from({ length: 2 + random.below(3) }, () => random.pick(PIECES)).join("");
}

export default async function redaction({ seed, report }: Bench): Promise<void> {
  const random = seeded(seed);
  const prose = Array.from({ length: 200 }, () => sentence(random)).join(" ");
  const row = { beside: `${SMALL / 1024} KB of the same`, goal: GROWTH * 2 };
  const work = `redact ${(SMALL * GROWTH) / 1024} KB`;
  report({ work: `${work} of prose`, ...row, ...(await compare(prose, 9)) });

  const tried = [];
  for (const unit of [...PIECES, ...Array.from({ length: MIXTURES }, () => mixture(random))]) {
    tried.push({ unit, ...(await compare(unit, 1)) });
  }
  const worst = {
    slowest: tried.toSorted((a, b) => b.ms - a.ms),
    steepest: tried.toSorted((a, b) => b.ms / b.besideMs - a.ms / a.besideMs),
  };
  // One round is noisy, so the leaders are timed again.
  for (const [kind, ranked] of Object.entries(worst)) {
    for (const { unit } of ranked.slice(0, 2)) {
      const note = JSON.stringify(unit).replaceAll("|", "\\|");
      report({
        work: `${work}, among the ${kind} of ${tried.length} repeated fragments`,
        ...row,
        ...(await compare(unit, 5)),
        note,
      });
    }
  }
}
