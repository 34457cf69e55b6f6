// A skill's front matter as it leaves: without the vault's bookkeeping, and such that strict readers take it.
import { asText, type Fields } from "../../../vault-schema/front-matter.ts";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { type Note, parseFrontMatter } from "../../../vault-schema/note.ts";
import { fieldSplices, fieldText, withSameBody } from "../../../vault-schema/note-edit.ts";
import { hostOnlyKeys } from "../../../vault-schema/skill-spec.ts";
import { withStrictYaml } from "../../../vault-schema/strict-yaml.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { isVaultKey, metadataIn } from "../skill-package.ts";

export type Format = "upload" | "plugin";

/** Without one of these, the skill would do what its author ruled out, or lose a check that they built in. */
const RESTRAINTS = ["disable-model-invocation", "disallowed-tools", "hooks"];

/** The specification knows no other key, and no list. */
function forUpload(note: Note, keys: string[]): Fields {
  const restraint = keys.find((key) => RESTRAINTS.includes(key) && note.data[key] !== "false");
  if (restraint) {
    throw new UserError(
      `\`${restraint}\` is no key of the specification, and the skill relies on it; use --format plugin`,
    );
  }
  const tools = note.data["allowed-tools"];
  return {
    ...Object.fromEntries(keys.map((key) => [key, undefined])),
    ...(Array.isArray(tools) && { "allowed-tools": tools.join(" ") }),
  };
}

/** `moved` are the keys of one host that an upload holds under `metadata`. The body is not touched. */
export function withOutgoingFields(given: string, format: Format): { text: string; moved: string[] } {
  const text = withStrictYaml(given);
  const note = parseFrontMatter(SKILL_FILE, text);
  const keys = [...note.spans.keys()];
  const moved = format === "upload" ? hostOnlyKeys(note).filter((key) => !isVaultKey(key)) : [];
  const metadata = [
    ...Object.entries(metadataIn(note)).filter(([key]) => !isVaultKey(key.toLowerCase())),
    ...moved.flatMap((key) => (key in note.data ? [[key, note.data[key]] as const] : [])),
  ].map(([key, value]) => [key, asText(value)]);
  // The reference validator ends the front matter at a `---` inside a value.
  const reworded = keys.filter((key) => typeof note.data[key] === "string" && fieldText(note, key).includes("---"));
  const fields: Fields = {
    ...Object.fromEntries(reworded.map((key) => [key, String(note.data[key])])),
    ...Object.fromEntries(keys.filter(isVaultKey).map((key) => [key, undefined])),
    ...(format === "upload" && forUpload(note, moved)),
    metadata: metadata.length > 0 ? Object.fromEntries(metadata) : undefined,
  };
  return { text: withSameBody(note, text, fieldSplices(note, fields)), moved };
}
