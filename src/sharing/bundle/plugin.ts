// A plugin in a marketplace, as Claude Code and Codex install them.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { UserError } from "../../../vault-schema/user-error.ts";
import { add, valueAt } from "../../hosts/json-text.ts";
import { listFiles, readText, replaceFile } from "../../vault/files.ts";
import { readJson } from "../../vault/machine-state.ts";
import { isLitter } from "../import/found.ts";
import { hashOfFiles, type PackedFile, packFile } from "../skill-package.ts";
import type { Outgoing } from "./outgoing.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const NAMED_SKILLS = 8;
const marketplaceSchema = z.object({
  name: z.string(),
  plugins: z.array(z.object({ name: z.string(), source: z.unknown() })),
});

export interface Plugin {
  folder: string;
  /** As the hosts name it: `plugin@marketplace`. */
  id: string;
}

/** Hosts fetch a plugin again only when its version differs, so the version follows what it holds. */
function versionOf(files: PackedFile[]): string {
  return `1.0.0+${hashOfFiles(files)}`;
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The version tells whether the folder is still as an earlier bundle left it. */
function refuseOverwriting(folder: string): void {
  const paths = listFiles(folder, "", { hidden: true }).filter((path) => path !== MANIFEST && !isLitter(path));
  const { version } = readJson<{ version?: string }>(join(folder, MANIFEST)) ?? {};
  if (paths.length === 0 && !existsSync(join(folder, MANIFEST))) return;
  if (version === versionOf(paths.map((path) => packFile(folder, path)))) return;
  throw new UserError(`${folder} holds changes that are not a bundle's; move it away, or choose another --name`);
}

/** A marketplace that is there keeps its other plugins and its formatting. */
function marketplaceWith(file: string, name: string): { text: string; name: string } {
  const entry = { name, source: `./plugins/${name}` };
  const text = readText(file);
  if (text === undefined)
    return { name, text: asJson({ name, owner: { name }, description: "Agent Skills.", plugins: [entry] }) };
  const { data } = marketplaceSchema.safeParse(valueAt({ path: file, text }, []));
  if (!data) throw new UserError(`${file} lacks a name or a list of plugins; mend it, or choose another --out`);
  const listed = data.plugins.find((plugin) => plugin.name === name);
  if (listed && listed.source !== entry.source)
    throw new UserError(`${file} lists another plugin as ${name}; choose another --name`);
  return { name: data.name, text: listed ? text : add({ path: file, text }, ["plugins", -1], entry) };
}

/** Replaces what an earlier bundle wrote, and nothing else. */
export function writePlugin(out: string, name: string, skills: Outgoing[]): Plugin {
  const [folder, staging] = [join(out, "plugins", name), join(out, "plugins", `.${name}.tmp`)];
  refuseOverwriting(folder);
  const marketplace = marketplaceWith(join(out, MARKETPLACE), name);
  const files = skills.flatMap((skill) =>
    skill.files.map((file) => ({ ...file, path: `skills/${skill.name}/${file.path}` })),
  );
  const named = skills.slice(0, NAMED_SKILLS).map((skill) => skill.name);
  const more = skills.length > NAMED_SKILLS ? ` and ${skills.length - NAMED_SKILLS} more` : "";
  const manifest = {
    name,
    version: versionOf(files),
    description: `Skills: ${named.join(", ")}${more}.`,
    author: { name },
  };
  rmSync(staging, { recursive: true, force: true });
  for (const { path, bytes, executable } of [
    ...files,
    { path: MANIFEST, bytes: asJson(manifest), executable: false },
  ]) {
    mkdirSync(dirname(join(staging, path)), { recursive: true });
    writeFileSync(join(staging, path), bytes, { mode: executable ? 0o755 : 0o644 });
  }
  // The folder itself stays, since it may be a git repository.
  mkdirSync(folder, { recursive: true });
  for (const part of readdirSync(staging)) {
    rmSync(join(folder, part), { recursive: true, force: true });
    renameSync(join(staging, part), join(folder, part));
  }
  rmSync(staging, { recursive: true });
  mkdirSync(dirname(join(out, MARKETPLACE)), { recursive: true });
  replaceFile(join(out, MARKETPLACE), marketplace.text, 0o644);
  return { folder, id: `${name}@${marketplace.name}` };
}
