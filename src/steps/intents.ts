// What well-known steps are for. The first row that fits a step's key decides.
import { memoized } from "../../vault-schema/memo.ts";
import { rowsOf } from "../tools/index.ts";
import { does, type Intent, reads } from "../tools/intents.ts";
import { WRITES } from "./writes.ts";

/** The keys of the steps with which nearly all work ends. */
export const COMMITS = /^git (?:add|commit|push)$/;

const ROWS: [key: RegExp, Intent][] = [
  [/ --dry-run$/, reads("See what it would do", 0.4)],
  [new RegExp(`${WRITES}$`), does("Send the change", 0.5, "send a change")],
  ...rowsOf("intents"),
];

export const knownIntent = memoized((key): Intent | undefined => ROWS.find(([pattern]) => pattern.test(key))?.[1]);

/** The goal that names a workflow with these steps. Reading CI's log is the point only where the work starts with it. */
export function leadingGoal(intents: Intent[]): string | undefined {
  const eligible = intents.filter(({ goal, reads }) => goal && (!reads || intents[0]?.reads));
  const own = eligible.find((intent) => !ROWS.some(([, known]) => known === intent));
  return (own ?? ROWS.find(([, known]) => eligible.includes(known))?.[1])?.goal;
}
