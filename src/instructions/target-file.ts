// The instruction file that lines are written into. It is the project's, so it is never committed.
import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { workplaceAt } from "../agents/connections.ts";
import { SHARED_FILES } from "../agents/instruction-files.ts";
import { textAt } from "../hosts/disk.ts";
import { currentProject } from "../lookup/which-project.ts";
import { replaceFile } from "../vault/files.ts";
import { isWithin } from "../vault/is-within.ts";
import { checkoutOf, readProjects } from "../vault/projects.ts";
import { expandHome, type Vault } from "../vault/vault.ts";
import { BEGIN } from "./block.ts";

export interface TargetFile {
  path: string;
  /** Absent for a file that is not there yet. */
  text: string | undefined;
}

/** The checkout that the person is in, or else the project's latest. */
export async function rootOf(vault: Vault, project: string | undefined): Promise<string | undefined> {
  if (project === undefined || project === (await currentProject(vault))) return workplaceAt(process.cwd()).root;
  const summary = (await readProjects(vault)).find(({ name }) => name === project);
  return summary && checkoutOf(summary);
}

function usualFile(root: string): string {
  const paths = SHARED_FILES.map((name) => join(root, name));
  const path = paths.find((one) => textAt(one)?.includes(BEGIN)) ?? paths.find((one) => existsSync(one));
  // A cloned repository decides where its links lead.
  if (path && !isWithin(realpathSync(path), realpathSync(root)))
    throw new UserError(`${path} is a link to ${realpathSync(path)}, outside the project; name the file to write`);
  return path ?? join(root, "AGENTS.md");
}

function readTarget(path: string): string | undefined {
  if (!existsSync(path)) {
    if (lstatSync(path, { throwIfNoEntry: false })) throw new UserError(`${path} is a link that leads nowhere`);
    if (!existsSync(dirname(path))) throw new UserError(`there is no folder ${dirname(path)}`);
    return undefined;
  }
  if (!statSync(path).isFile()) throw new UserError(`${path} is not a file`);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UserError(`${path} is not UTF-8 text; save it as that first`);
  return bytes.toString();
}

export async function openTarget(vault: Vault, project: string | undefined, named?: string): Promise<TargetFile> {
  const root = named === undefined ? await rootOf(vault, project) : undefined;
  const path = named === undefined ? root && usualFile(root) : resolve(expandHome(named));
  if (!path) throw new UserError(`no folder of ${project} is on this machine; name the file to write`);
  return { path, text: readTarget(path) };
}

export function saveTarget({ path, text }: TargetFile, after: string): void {
  if (readTarget(path) !== text) throw new UserError(`${path} was saved just now, and is left as it is; try again`);
  // A rename would replace a file that its owner has made read-only.
  if (text !== undefined) accessSync(path, constants.W_OK);
  replaceFile(path, after, 0o644);
}
