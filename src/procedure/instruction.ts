// What one paragraph, list item or block of a note tells an agent to do.
import { oncePer } from "../../vault-schema/memo.ts";
import type { Passage } from "../../vault-schema/passages.ts";
import { isNewFilePattern, looksLikePath } from "../steps/files.ts";
import { shellOf, stepOf } from "../steps/index.ts";
import { announcedCommand, commandsIn } from "./commands.ts";

/** Plain data, so that it can be cached. `stepOf` takes it as it is, and gives its effects and risks. */
export interface ProcedureStep {
  kind: "shell" | "mcp" | "edit";
  /** One simple command, `server/tool`, or a path. */
  text: string;
  /** The same as that of a step in the ledger that does this work. */
  key: string;
  folder: string | undefined;
  /** Not every run takes it. */
  optional: boolean;
}

export interface Instruction extends Passage, Pick<ProcedureStep, "folder" | "optional"> {
  /** Command lines and shell blocks, as written. */
  commands: string[];
  /** The MCP tool that it says to call, as `server/tool`. */
  call: string | undefined;
  /** Every name in it that may be an MCP tool's, also in the form `mcp__server__tool`. */
  toolNames: string[];
}

const OPTIONAL =
  /\(\d+ of \d+ runs\)|^\W*(?:if|when|unless|optional(?:ly)?)\b|, if |\(optional\)|\bif (?:needed|necessary)\b/i;
const CHANGES_A_FILE = /^\W*(?:if [^,]+, )?(?:add|bump|change|correct|create|describe|edit|record|set|update|write)\b/i;
const FOLDER = /\b(?:in|from|inside|under) (?:the )?`([^`\s]+)\/`|\b(?:in|from) the `([^`\s]+)` (?:folder|directory)/i;
const SERVER_AND_TOOL = /^[\w.:-]+\/[\w.:-]+$/;
const HOST_TOOL_NAME = /\bmcp__[\w.-]+__[\w.-]*\w/g;

export function inlineCode({ code }: Passage): string[] {
  return code.flatMap(({ text, lang }) => (lang === undefined ? text : []));
}

function toolsIn(passage: Passage): Pick<Instruction, "call" | "toolNames"> {
  const { prose, markdown, code } = passage;
  const quoted = /\bMCP\b/.test(prose) ? code.map(({ text }) => text).filter((text) => SERVER_AND_TOOL.test(text)) : [];
  // A path such as `api/routes` has the same form, and may stand earlier in the sentence.
  const call = quoted.find((name) => markdown.includes(`MCP tool \`${name}\``)) ?? quoted[0];
  return {
    call: /\bMCP tool\b/.test(prose) ? call : undefined,
    toolNames: [...new Set([...quoted, ...(markdown.replaceAll("\\_", "_").match(HOST_TOOL_NAME) ?? [])])],
  };
}

function editedFile(passage: Passage, commands: string[]): string | undefined {
  const leadsToCommand = /: *$|\brun\b/.test(passage.prose.trim()) || announcedCommand(passage) !== undefined;
  const paths = inlineCode(passage).filter((text) => looksLikePath(text) && !text.endsWith("/"));
  if (!leadsToCommand && CHANGES_A_FILE.test(passage.prose)) return paths[0];
  return commands.length === 0 ? paths.find(isNewFilePattern) : undefined;
}

function workOf(instruction: Instruction): Pick<ProcedureStep, "kind" | "text">[] {
  const { commands, call } = instruction;
  if (call) return [{ kind: "mcp", text: call }];
  const file = editedFile(instruction, commands);
  if (file) return [{ kind: "edit", text: file }];
  return commands.flatMap((line) => shellOf(line).commands).map(({ text }) => ({ kind: "shell", text }));
}

export const instructionOf = oncePer(
  (passage: Passage): Instruction => ({
    ...passage,
    ...toolsIn(passage),
    commands: commandsIn(passage),
    folder: FOLDER.exec(passage.markdown)?.slice(1).find(Boolean),
    optional: OPTIONAL.test(passage.prose),
  }),
);

/** Without those that only look around. */
export const stepsOf = oncePer((instruction: Instruction): ProcedureStep[] => {
  const { folder, optional } = instruction;
  return workOf(instruction).flatMap((work) => {
    const { key } = stepOf(work);
    return key === undefined ? [] : { ...work, key, folder, optional };
  });
});

export function commandsOf(all: Instruction[]): string[] {
  return all.flatMap(({ commands }) => commands);
}
