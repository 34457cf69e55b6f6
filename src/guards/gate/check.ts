// Checks a message's figures against what the session has shown.
import type { Seen, Session } from "../session.ts";
import { isWorkedOut } from "./arithmetic.ts";
import { type Figure, figuresIn } from "./figures.ts";
import { perhapsHidden } from "./hidden.ts";
import { isOutweighed, rivalsOf } from "./rivals.ts";
import { type Support, weakSupportFor } from "./support.ts";

export interface Doubt {
  figure: Figure;
  /**
   * `unrelated`: the session has the number, but of something else. `reported`: only another agent said it. `stale`:
   * only a test run before the last edit to the code.
   */
  cause: "unseen" | "unrelated" | "reported" | "stale";
}

function causeOf({ isStale, isReported, strength }: Support): Doubt["cause"] {
  if (isStale) return "stale";
  if (isReported) return "reported";
  return strength === undefined ? "unseen" : "unrelated";
}

function unsupported(figures: Figure[], seen: Seen[], trustsSubagents: boolean): Doubt[] {
  const weak = weakSupportFor(figures, seen, trustsSubagents);
  const sourced = weak.filter(({ strength }) => strength !== undefined);
  const rivals = rivalsOf(
    sourced.map(({ figure }) => figure),
    seen.filter(({ bySubagent }) => trustsSubagents || !bySubagent),
  );
  const upheld = sourced.filter(
    ({ figure, strength = 0 }, index) => !isOutweighed(figure, strength, rivals[index] ?? []),
  );
  return weak.filter((one) => !upheld.includes(one)).map((one) => ({ figure: one.figure, cause: causeOf(one) }));
}

/** A host may have recorded the message already, and it must not count as its own source. */
function withoutClosingReply(seen: Seen[]): Seen[] {
  const last = seen.findLastIndex(({ kind, bySubagent }) => !bySubagent && (kind === "prompt" || kind === "output"));
  return seen.filter(({ kind }, index) => index < last || kind !== "reply");
}

function isUnknown({ cause }: Doubt): boolean {
  return cause === "unseen" || cause === "unrelated";
}

/** One doubt for each value. The session is read only if the message has a figure. A commit may be a subagent's. */
export function checkMessage(message: string, read: () => Session, { isCommit = false } = {}): Doubt[] {
  const figures = figuresIn(message);
  if (figures.length === 0) return [];
  const session = read();
  const seen = withoutClosingReply(session.seen);
  let doubts = unsupported(figures, seen, isCommit);
  if (doubts.some((doubt) => isCommit || !isUnknown(doubt))) {
    const [all, left] = [session.withSubagents(), doubts.map(({ figure }) => figure)];
    if (all !== session.seen) doubts = unsupported(left, withoutClosingReply(all), isCommit);
  }
  const doubted = new Set(doubts.map(({ figure }) => figure.value));
  const hidden = perhapsHidden(
    doubts.filter(isUnknown).map(({ figure }) => figure),
    seen,
  );
  return doubts
    .filter(({ figure }) => !hidden.includes(figure))
    .filter(({ figure, cause }) => cause === "stale" || !isWorkedOut(figure, message, figures, doubted))
    .filter(({ figure }, index, all) => all.findIndex((one) => one.figure.value === figure.value) === index);
}
