// Takes one change out of a note that has changed again since.
import { applyPatch, structuredPatch } from "diff";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, fieldSplices, type Splice } from "../../../vault-schema/note-edit.ts";

/** Lines around a change that must still be there. Fewer are tried when a later change lies close to it. */
const CONTEXTS = [3, 1];

export function takeBackLines(before: string, after: string, current: string): string | undefined {
  if (current === after) return before;
  if (before === after) return current;
  for (const context of CONTEXTS) {
    const result = applyPatch(current, structuredPatch("", "", after, before, "", "", { context }));
    if (result !== false) return result;
  }
  return undefined;
}

function written({ source, spans }: Note, key: string): string | undefined {
  const span = spans.get(key);
  return span && source.slice(span.start, span.end);
}

/** Scans keep these up to date on their own, whatever is decided. */
const FOLLOWED = ["updated_at", "checksum"];

/** Field by field, since scans change the counters beside them. Nothing if the later change is in the way. */
export function takeBack(path: string, texts: [before: string, after: string, current: string]): string | undefined {
  const [before, after, current] = texts.map((text) => parseNote(path, text)) as [Note, Note, Note];
  const splices: Splice[] = [];
  for (const key of new Set([...before.spans.keys(), ...after.spans.keys()])) {
    const [old, decided, latest] = [written(before, key), written(after, key), written(current, key)];
    if (old === decided || old === latest || (latest !== decided && FOLLOWED.includes(key))) continue;
    const text = old && decided && latest ? takeBackLines(`${old}\n`, `${decided}\n`, `${latest}\n`)?.trimEnd() : old;
    if (latest !== decided && (!decided || !latest || !text)) return undefined;
    const span = current.spans.get(key);
    if (text === undefined) splices.push(...fieldSplices(current, { [key]: undefined }));
    else
      splices.push(span ? { ...span, text } : { start: current.fieldsEnd, end: current.fieldsEnd, text: `${text}\n` });
  }
  const bodyOf = ({ source, bodyStart }: Note): string => source.slice(bodyStart);
  const body = takeBackLines(bodyOf(before), bodyOf(after), bodyOf(current));
  if (body === undefined) return undefined;
  return editNote(current, {}, [...splices, { start: current.bodyStart, end: current.source.length, text: body }]);
}
