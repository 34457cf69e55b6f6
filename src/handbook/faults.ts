// What is wrong with a handbook, with the line at which it begins.
import type { Contents } from "../../vault-schema/contents.ts";
import type { Fault } from "../../vault-schema/user-error.ts";
import { type Handbook, handbooksIn, lineText, MOST_CHARACTERS, sizeOf } from "./read.ts";

const FENCE = /^\s*(?:`{3,}(?!.*`)|~{3,})/;
const COMMENT = /^\s*(?:%%|<!--)/;
const PROBE = "the end of the handbook";

/** A code block or comment that is never closed hides the lines after it, and would hide any that are added. */
export function damageOf({ skill: { path, text } }: Pick<Handbook, "skill">): Fault | undefined {
  const rows = text.split(/\r\n?|\n/);
  const fences = rows.flatMap((row, index) => (FENCE.test(row) ? index + 1 : []));
  const last = fences.at(-1);
  if (last && fences.length % 2 === 1) return { path, line: last, reason: "this code block is never closed" };
  if (lineText(`${text}\n\n${PROBE}`).endsWith(PROBE)) return undefined;
  return { path, line: rows.findLastIndex((row) => COMMENT.test(row)) + 1, reason: "this comment is never closed" };
}

function excessOf({ skill, lines }: Handbook): Fault | undefined {
  let size = 0;
  const [first] = lines.filter(({ text }) => {
    size += sizeOf(text);
    return size > MOST_CHARACTERS;
  });
  const reason = `its lines take ${size} characters, and pass the limit of ${MOST_CHARACTERS} here; shorten or delete some`;
  return first && { path: skill.path, line: first.fileLine, reason };
}

export function faultsOf(handbook: Handbook): Fault[] {
  return [damageOf(handbook), excessOf(handbook)].filter((fault) => fault !== undefined);
}

/** Those of the handbooks that can be read. One that cannot is among the vault's unreadable notes. */
export function handbookFaults(contents: Contents): Fault[] {
  return handbooksIn(contents).flatMap(faultsOf);
}
