// A wrong part in a name such as `owner/repository`, which may stand anywhere inside a word of a command.
import { overlap } from "../../text/keywords.ts";
import type { Action } from "../timeline.ts";

const PART = /\w[\w.-]*/g;
const QUOTED_NAME = /(["'`])([\w.-]{1,40}(?:\/[\w.-]{1,40}){1,2})\1/;
/** The share of their parts that a command and its correction have in common. With less, it does something else. */
const SAME_COMMAND = 0.6;

function partsOf({ command }: Action): string[] {
  return command?.words.flatMap(({ value }) => value.match(PART) ?? []) ?? [];
}

/** The name that the error quotes, as the next try has it. */
export function correctedName(failure: Action, retry: Action): string | undefined {
  const quoted = QUOTED_NAME.exec(failure.step.errors?.[0] ?? "")?.[2]?.split("/");
  if (!quoted || failure.command?.classification.check) return undefined;
  const [before, after] = [partsOf(failure), partsOf(retry)];
  const at = before.findIndex((part) => quoted.includes(part) && !after.includes(part));
  const right = after.find((part, index) => after[index - 1] === before[at - 1] && !before.includes(part));
  if (at < 0 || !right || overlap(new Set(before), new Set(after)) < SAME_COMMAND) return undefined;
  return quoted.map((part) => (part === before[at] ? right : part)).join("/");
}
