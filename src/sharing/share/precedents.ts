// What the team has already: the same skill in its repository, or in a pull request.
import { posix } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { commonest } from "../../../vault-schema/tally.ts";
import { ifReadable, UserError } from "../../../vault-schema/user-error.ts";
import { findTwins } from "../../lifecycle/twins.ts";
import { coreCommands } from "../../procedure/index.ts";
import { describeTheSame } from "../skill-package.ts";
import type { PullRequest } from "./github.ts";
import type { TeamSkill } from "./scratch-repository.ts";

export function branchFor(name: string): string {
  return `skill/${name}`;
}

/** In a pull request's text, it finds the same steps again under another name. */
export function markOf(skill: Skill): string {
  const steps = coreCommands(skill).map(({ shape }) => shape);
  const gist = steps.length > 1 ? steps : [skill.description, ...steps];
  return `<!-- skill ${shortHash(gist.join("\n"))} -->`;
}

/** Where the team keeps most of its skills. */
export function usualFolder(skills: TeamSkill[]): string {
  const folders = skills.map(({ folder }) => posix.dirname(folder));
  return commonest(folders, String)[0] ?? "skills";
}

function parsed({ folder, text }: TeamSkill): Skill | undefined {
  const skill = ifReadable(() => parseSkill(`skills/${posix.basename(folder)}`, { skill: text }));
  return skill && { ...skill, projects: [] };
}

/** Throws for a skill of the team's that this one would overwrite, or repeat. */
export function refuseDuplicates(skill: Skill, folder: string, theirs: TeamSkill[], keywords: number): void {
  // Skills of different categories are never twins, and most that people write have none.
  const ours = { ...skill, category: skill.category ?? "" };
  const isTwin = (other: Skill): boolean =>
    findTwins([ours, { ...other, name: "", category: other.category ?? ours.category }], keywords).length > 0;
  const own = theirs.find((one) => one.folder === folder);
  if (own) {
    const earlier = parsed(own);
    if (earlier && (describeTheSame(skill, earlier) || isTwin(earlier))) return;
    throw new UserError(`${folder} holds another skill of that name; rename yours, or pass --anyway to replace it`);
  }
  const twin = theirs.find((one) => {
    const other = parsed(one);
    return other && (other.name === skill.name || isTwin(other));
  });
  if (twin)
    throw new UserError(`it duplicates the team's skill in ${twin.folder}; pass --anyway to propose it all the same`);
}

export function pullRequestsOn(skill: Skill, all: PullRequest[]): PullRequest[] {
  const [mark, file] = [markOf(skill), `/${skill.name}/${SKILL_FILE}`];
  return all.filter(
    ({ body, headRefName, files }) =>
      body.includes(mark) ||
      headRefName === branchFor(skill.name) ||
      files?.nodes.some(({ path }) => `/${path}`.endsWith(file)),
  );
}

/** The person's open pull request from an earlier `share`, to which a new version is added. */
export function ownOpenRequest(requests: PullRequest[], name: string, login: string): PullRequest | undefined {
  return requests.find(
    ({ state, author, headRefName, headRepository }) =>
      state === "OPEN" &&
      author?.login === login &&
      headRepository &&
      [headRefName, headRefName.replace(/-\d+$/, "")].includes(branchFor(name)),
  );
}

/** `requests` are on this skill, the newest first. The team's last word counts. */
export function refuseRepeating(requests: PullRequest[], isInRepository: boolean): void {
  const last = requests.find(({ state }) => state === "OPEN") ?? requests[0];
  if (!last || (last.state === "MERGED" && isInRepository)) return;
  const what = {
    OPEN: `it is proposed already, in ${last.url}`,
    CLOSED: `it was rejected in ${last.url}`,
    MERGED: `it was merged in ${last.url}, and has been removed or renamed since`,
  };
  throw new UserError(`${what[last.state]}; pass --anyway to propose it again`);
}
