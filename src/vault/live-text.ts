// Apart from `live.ts`, which every command loads, since this needs the YAML and Markdown libraries.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { withNameForHosts } from "../../vault-schema/names.ts";
import { withStrictYaml } from "../../vault-schema/strict-yaml.ts";
import { isMarkdown, withoutAsides } from "../text/asides.ts";

/** The vault reads past a byte order mark or a blank line before the front matter, and hosts do not. */
function contentOf(folder: string, file: string): Buffer | string {
  const bytes = readFileSync(join(folder, file));
  return file === SKILL_FILE ? bytes.toString().trimStart() : bytes;
}

/** A file as its copy holds it: without the person's comments and wiki links, in valid YAML, under its `nameForHosts`. */
export function contentForAgents(folder: string, file: string): Buffer | string {
  const content = contentOf(folder, file);
  const isNote = isMarkdown(file) && (typeof content === "string" || isUtf8(content));
  if (!isNote) return content;
  const text = withoutAsides(content.toString());
  return file === SKILL_FILE ? withStrictYaml(withNameForHosts(text, basename(folder))) : text;
}
