import { resolve } from "node:path";
import { appliesTo, type Contents, type Skill } from "../../../vault-schema/contents.ts";
import { nameForHosts, slugify } from "../../../vault-schema/names.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { findAmong } from "../../lookup/find-lesson.ts";
import { checkProjects } from "../../lookup/which-project.ts";
import { readContents } from "../../vault/contents.ts";
import { isWithin } from "../../vault/is-within.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import type { Refused } from "../skill-package.ts";
import { unreadableSkills } from "../skill-package.ts";
import type { Format } from "./front-matter.ts";
import type { Outgoing } from "./outgoing.ts";
import type { Plugin } from "./plugin.ts";
import { type Confirm, packer, refuseDoubtful } from "./read-outgoing.ts";
import { refuseReplacing, writeUpload } from "./upload.ts";

export interface BundleOptions {
  out: string;
  format: Format;
  /** Of the plugin. */
  name?: string | undefined;
  project?: string | undefined;
  /** Skills that may leave although they have doubts. */
  confirm?: string[] | undefined;
}

export interface Bundle {
  bundled: (Pick<Outgoing, "name" | "redacted" | "withheld" | "moved"> & { path: string })[];
  refused: Refused[];
  plugin?: Plugin;
}

async function chooseSkills(vault: Vault, contents: Contents, names: string[], project?: string): Promise<Skill[]> {
  if (names.length > 0) return [...new Set(names.map((name) => findAmong(name, contents.skills, "skill", contents)))];
  if (project !== undefined) await checkProjects(vault, [project], contents);
  const skills = contents.skills.filter((skill) => project === undefined || appliesTo(skill, project));
  if (skills.length > 0) return skills;
  const waiting = contents.drafts.length > 0 ? "; drafts do not travel until they are promoted" : "";
  throw new UserError(`there is no skill to bundle${waiting}`);
}

/** Without names, every live skill. One that is refused does not stop the others. The vault is only read. */
export async function bundle(vault: Vault, names: string[], options: BundleOptions, confirm: Confirm): Promise<Bundle> {
  const out = resolve(expandHome(options.out));
  if (isWithin(out, vault.dir)) throw new UserError("--out lies inside the vault; choose a folder outside it", 2);
  const pluginName = nameForHosts(slugify(options.name ?? `${options.project ?? "team"}-skills`));
  if (!pluginName) throw new UserError("--name needs letters or digits", 2);
  const contents = await readContents(vault);
  const refused = names.length === 0 ? unreadableSkills(contents) : [];
  const pack = packer(vault, contents, options.format);
  const confirmed = (options.confirm ?? []).map((name) => findAmong(name, contents.skills, "skill", contents));
  const skills: Outgoing[] = [];
  for (const skill of await chooseSkills(vault, contents, names, options.project)) {
    try {
      const outgoing = pack(skill);
      if (options.format === "upload") refuseReplacing(out, outgoing.name);
      if (!confirmed.includes(skill)) await refuseDoubtful(outgoing, confirm, `--confirm ${skill.name}`);
      skills.push(outgoing);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refused.push({ name: skill.name, reason: error.message });
    }
  }
  const bundledAt = (pathOf: (skill: Outgoing) => string): Bundle["bundled"] =>
    skills.map((skill) => ({
      name: skill.name,
      path: pathOf(skill),
      redacted: skill.redacted,
      withheld: skill.withheld,
      moved: skill.moved,
    }));
  if (options.format === "upload" || skills.length === 0) {
    return { bundled: bundledAt((skill) => writeUpload(out, skill)), refused };
  }
  const plugin = (await import("./plugin.ts")).writePlugin(out, pluginName, skills);
  return { bundled: bundledAt(({ name }) => resolve(plugin.folder, "skills", name)), refused, plugin };
}
