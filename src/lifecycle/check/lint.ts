import { parseNote } from "../../../vault-schema/note.ts";
import { hostOnlyKeys, loadTimeCommands, specBreaches } from "../../../vault-schema/skill-spec.ts";
import { yamlFaults } from "../../../vault-schema/strict-yaml.ts";

/** The specification's advice, and no rule of it. */
const ADVISED_LINES = 500;

export interface Lint {
  breaches: string[];
  /** Worth knowing, and no reason to fail. */
  notes: string[];
}

/** Throws a NoteError for a text that cannot be read at all. */
export function lintSkill(path: string, text: string, folderName: string): Lint {
  const note = parseNote(path, text);
  const keys = hostOnlyKeys(note).map((key) => `\`${key}\``);
  const lines = note.source.split("\n").length;
  const commands = loadTimeCommands(note.source.slice(note.bodyStart));
  const notes = [
    keys.length > 0 && `not in the specification, so only some hosts take it: ${keys.join(", ")}`,
    commands.length > 0 && `it runs a command while it loads: ${commands[0]?.slice(0, 80)}`,
    lines > ADVISED_LINES && `it has ${lines} lines, where the specification advises under ${ADVISED_LINES}`,
  ];
  return {
    breaches: [...yamlFaults(note), ...specBreaches(note, folderName)],
    notes: notes.filter((one) => typeof one === "string"),
  };
}
