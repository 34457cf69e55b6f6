// The request that a workflow was found by.
import { share } from "../../../vault-schema/tally.ts";
import { COMMITS } from "../../steps/intents.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import type { Run } from "../discover/candidate.ts";
import { type Span, sharedSpan } from "../prompts/shared-span.ts";
import type { Part } from "./part.ts";

export function askedIn(runs: Run[], stems: string[]): Span | undefined {
  return sharedSpan(
    runs.map(({ anchor, session }) => ({ text: anchor.opening.prompt, session })),
    stems,
  );
}

/** So many other steps may come between a request and the first step that answers it. */
const MOST_BETWEEN = 3;

/** The words that begin a task come before all that is done in it. They ask only for what they name, or what follows at once. */
export function answersRequest(stems: string[], runs: Run[], parts: Part[]): boolean {
  const said = [...stems, ...stemsOf(askedIn(runs, stems)?.text ?? "")];
  const topic = parts.flatMap(({ step }) => (COMMITS.test(step.key) ? [] : step.text)).join(" ");
  const named = stemsOf(topic.replace(/[^\p{L}]+|(?<=[a-z])(?=[A-Z])/gu, " "));
  const followsAtOnce = ({ anchor: { line, opening }, taken }: Run): boolean =>
    line[Math.min(...[...taken.values()].map(({ index }) => index)) - MOST_BETWEEN - 1]?.opening !== opening;
  return said.some((stem) => named.includes(stem)) || share(runs, followsAtOnce) > 0.5;
}
