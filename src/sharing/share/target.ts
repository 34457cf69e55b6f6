// The repository that a skill is proposed to, as a person names it.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../../vault-schema/user-error.ts";
import { expandHome } from "../../vault/vault.ts";

export interface Hosted {
  host: string;
  owner: string;
  name: string;
}

export interface Target {
  /** For git. Absent where only `OWNER/NAME` was given, and the code host tells it. */
  url?: string;
  /** Absent for a repository that can have no pull request. */
  hosted?: Hosted;
}

const SHORT = /^(?:([\w-]+(?:\.[\w-]+)+)\/)?(\w[\w.-]*)\/([\w.-]+?)(?:\.git)?\/?$/;
const ADDRESS = /^(?:(?:https?|ssh|git):\/\/(?:[^/@]+@)?|\w[\w.-]*@)(\w[\w.-]*)(?::\d+(?=\/))?[:/](.+?)(?:\.git)?\/?$/;

/** With `pullRequest` off, any git remote will do. */
export function readTarget(given: string, pullRequest: boolean): Target {
  const path = resolve(expandHome(given));
  if (given.startsWith("file://")) return { url: given };
  if (/^(?:[.~/\\]|[a-z]:[\\/])/i.test(given) || existsSync(resolve(path, "HEAD"))) return { url: path };
  const [, host, where] = ADDRESS.exec(given) ?? [];
  if (host && !pullRequest) return { url: given };
  const [, stated = process.env.GH_HOST || "github.com", owner, name] = SHORT.exec(where ?? given) ?? [];
  if (owner && name) return { ...(host && { url: given }), hosted: { host: host ?? stated, owner, name } };
  const advice = host ? "pass --no-pr to push only a branch there" : "give OWNER/NAME, a git address or a path";
  throw new UserError(`${withoutLogin(given)} names no repository on GitHub; ${advice}`, 2);
}

/** An address may carry a token. */
export function withoutLogin(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^/@\s]+@/g, "");
}
