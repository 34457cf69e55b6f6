import { toString as plainText } from "mdast-util-to-string";
import * as z from "zod";
import type { Decision } from "./contents.ts";
import { DECIDERS } from "./draft-fields.ts";
import { instant, oneOf, strings, text } from "./field-types.ts";
import { parseNote } from "./note.ts";
import { validate } from "./validate.ts";

export const decisionFields = z.object({
  action: text().describe("What was decided, such as promote, merge or archive."),
  name: text().describe("The draft or skill that it is about."),
  id: text().optional().describe("That draft's or skill's id."),
  by: oneOf(DECIDERS).describe("Who decided."),
  at: instant().describe("When."),
  project: strings().default([]).describe("The projects that it touches."),
});

export function parseDecision(path: string, source: string): Decision {
  const note = parseNote(path, source);
  const { project, id, ...fields } = validate(note, decisionFields);
  const reason = plainText(note.blocks.find(({ type }) => type === "paragraph"));
  return { path, ...fields, id, projects: project, reason };
}
