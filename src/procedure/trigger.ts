// What sets a note off, from its When to use section.
import type { Passage } from "../../vault-schema/passages.ts";
import { looksLikeCommand } from "../steps/index.ts";

export interface Trigger {
  /** As quoted, with `…` for what varies. Only in a recovery are they sure to be errors. */
  errors: string[];
  /** The commands that are said to fail with them. */
  commands: string[];
  /** It follows a change, with no request. */
  isHabit: boolean;
  /** It is for nothing but a request. */
  isOnRequest: boolean;
}

type Failure = Pick<Trigger, "errors" | "commands">;

function failureIn({ markdown, code }: Pick<Passage, "markdown" | "code">): Failure {
  const inQuotes = [...markdown.replace(/`[^`]*`/g, "").matchAll(/["“]([^"”\n]+)["”]/g)].map(([, text = ""]) => text);
  const quoted = [...code.flatMap(({ text }) => text.split("\n")), ...inQuotes];
  const before = (text: string): string => markdown.split(text, 1)[0] ?? "";
  // What follows "fails with" or "may also say" is an error however it reads. What precedes "fails" is the command.
  const precedesFails = (text: string): boolean =>
    ["fail", "command fail"].some((end) => markdown.includes(`${text}\` ${end}`));
  const errors = quoted.filter(
    (text) =>
      /(?:fails? with|also say):? ?[`"“ ]+$/.test(before(text)) || !(precedesFails(text) || looksLikeCommand(text)),
  );
  const opening = before(errors[0] ?? "");
  const isSubject = (text: string): boolean =>
    opening.includes(text) || /\b(?:running|during|from) `$/.test(before(text));
  return { errors, commands: quoted.filter((text) => !errors.includes(text) && isSubject(text)) };
}

/** `description` is read if the section quotes no error. */
export function readTrigger(section: Passage[], description = ""): Trigger {
  const stated = section.map(failureIn);
  const code = [...description.matchAll(/`([^`]+)`/g)].map(([, text = ""]) => ({ text }));
  const failures = stated.some(({ errors }) => errors.length > 0)
    ? stated
    : [failureIn({ markdown: description, code })];
  return {
    errors: failures.flatMap(({ errors }) => errors),
    commands: failures.flatMap(({ commands }) => commands),
    isHabit: section.some(({ markdown }) => markdown.startsWith("Use after ")),
    isOnRequest: section.some(({ markdown }) => markdown.startsWith("Use only when asked ")),
  };
}
