// Wellworn may remove a mined skill's script only if nobody has edited it, that is, if a scan once wrote this very text.
import type { Contents, Skill } from "../../vault-schema/contents.ts";
import { SCRIPT_FILE } from "../../vault-schema/layout.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { readCache, writeCache } from "./cache.ts";
import { readText } from "./files.ts";
import { readLog } from "./log.ts";
import type { Vault } from "./vault.ts";

/** Longer than any mined script, and short enough for a command line. */
const LONGEST_SCRIPT = 16_000;

function wasMined({ dir }: Vault, script: string): boolean {
  if (script.length > LONGEST_SCRIPT || script.includes("\0")) return false;
  const options = ["-1", "--full-history", `-S\`\`\`sh\n${script}\`\`\``];
  return readLog(dir, { kind: "scan", paths: ["drafts"], options }).length > 0;
}

/** Sets `hasOwnScript` on the mined skills whose script was edited, before or after their promotion. */
export function withOwnScripts(vault: Vault, contents: Contents): Contents {
  let known: Record<string, boolean> | undefined;
  function marked(skill: Skill): Skill {
    const path = `${skill.folder}/${SCRIPT_FILE}`;
    if (skill.origin !== "mined" || !skill.files.includes(path)) return skill;
    const script = readText(vault.dir, path) ?? "";
    const key = shortHash(script, 16);
    known ??= readCache<Record<string, boolean>>(vault, "mined-scripts") ?? {};
    if (known[key] === undefined) {
      known[key] = wasMined(vault, script);
      writeCache(vault, "mined-scripts", known);
    }
    return known[key] ? skill : { ...skill, hasOwnScript: true };
  }
  return { ...contents, skills: contents.skills.map(marked) };
}
