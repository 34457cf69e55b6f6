// A wrong name inside a word of a command: one field of a list, or a part of a name such as `owner/repository`.
import { overlap } from "../../text/keywords.ts";
import type { Action } from "../timeline.ts";

const PART = /\w[\w.-]*/g;
const QUOTED = /(["'`])(\S{3,80}?)\1/g;
/** The share of their parts that a command and its correction have in common. With less, it does something else. */
const SAME_COMMAND = 0.6;

function partsOf({ command }: Action): string[] {
  return command?.words.flatMap(({ value }) => value.match(PART) ?? []) ?? [];
}

/** The field that the error quotes and the next try leaves out, or else the quoted name as the next try has it. */
export function misnamedPart(failure: Action, retry: Action): { omitted?: string; renamed?: string } {
  const [before, after] = [partsOf(failure), partsOf(retry)];
  const quotes = [...String(failure.step.errors?.[0]).matchAll(QUOTED)].map(([, , text = ""]) => text);
  const quoteWith = (part: string): string | undefined => quotes.find((text) => text.match(PART)?.includes(part));
  const wrong = before.find((part) => quoteWith(part) && !after.includes(part));
  if (!wrong || failure.command?.classification.check) return {};
  const isField = ({ value }: { value: string }): boolean =>
    /^[\w=-]+(?:,\w+)+$/.test(value) && value.split(/[,=]/).includes(wrong);
  if (failure.command?.words.some(isField)) return { omitted: wrong };
  const [quote = "", lead] = [quoteWith(wrong), before[before.indexOf(wrong) - 1]];
  const right = after.find((part, index) => after[index - 1] === lead && !before.includes(part));
  const isCorrected = right && quote.includes("/") && overlap(new Set(before), new Set(after)) >= SAME_COMMAND;
  return isCorrected ? { renamed: quote.replace(PART, (part) => (part === wrong ? right : part)) } : {};
}
