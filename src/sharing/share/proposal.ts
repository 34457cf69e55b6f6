// Builds a proposal by reading the team's repository. Nothing leaves before `sendProposal`.

import { posix } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { createRepository } from "../../vault/create.ts";
import type { PackedFile } from "../skill-package.ts";
import {
  type Account,
  addressOf,
  listPullRequests,
  type PullRequest,
  type Repository,
  readAccount,
  readRepository,
} from "./github.ts";
import {
  branchFor,
  ownOpenRequest,
  pullRequestsOn,
  refuseDuplicates,
  refuseRepeating,
  usualFolder,
} from "./precedents.ts";
import {
  type Author,
  commitSkill,
  configuredAuthor,
  fetchBranch,
  hasPath,
  listBranches,
  type Remote,
  skillsAt,
} from "./scratch-repository.ts";
import { type Target, withoutLogin } from "./target.ts";
import { wordingOf } from "./wording.ts";

export interface Offer {
  /** Read from the text that leaves. */
  skill: Skill;
  files: PackedFile[];
  target: Target;
  /** The team's folder of skills. */
  under: string | undefined;
  /** Where agents load skills from, if the repository is that of the skill's own project. */
  loadedFrom: string | undefined;
  pullRequest: boolean;
  anyway: boolean;
  keywords: number;
}

export interface Hosting {
  host: string;
  account: Account;
  repository: Repository;
  /** The address as the person gave it. */
  given: string | undefined;
}

export interface Proposal {
  /** The team's repository, for the person. */
  to: string;
  remote: Remote;
  hosting: Hosting | undefined;
  opensRequest: boolean;
  /** The person's open pull request, and where its branch lies. */
  continues: { request: PullRequest; remote: Remote } | undefined;
  base: string;
  branch: string;
  author: Author;
  commit: string;
  /** Empty when the team has the skill as it is. */
  diff: string;
  title: string;
  body: string;
}

function readHosting({ hosted, url }: Target): Hosting | undefined {
  if (!hosted) return undefined;
  const account = readAccount(hosted);
  const repository = readRepository(hosted.host, `${hosted.owner}/${hosted.name}`);
  if (repository.archived) throw new UserError(`${repository.full_name} is archived, and takes no pull request`);
  return { host: hosted.host, account, repository, given: url };
}

export function remoteOf({ host, given, repository: team }: Hosting, repository: Repository): Remote {
  return { url: (repository === team && given) || addressOf(host, repository, given), throughGh: true };
}

/** Without settings, git would make an address of the account and the machine's name. */
function authorFor(hosting: Hosting | undefined): Author {
  const { login, id } = hosting?.account ?? {};
  const { name = login, email = hosting && `${id}+${login}@users.noreply.${hosting.host}` } = configuredAuthor();
  if (name && email) return { name, email };
  throw new UserError("git does not know who you are; set user.name and user.email with `git config --global`");
}

/** `dir` is an empty repository. */
export function buildProposal(dir: string, offer: Offer): Proposal {
  const { skill, files, target, under } = offer;
  const hosting = readHosting(target);
  const remote = hosting ? remoteOf(hosting, hosting.repository) : { url: target.url ?? "", throughGh: false };
  const [to, author] = [hosting?.repository.full_name ?? withoutLogin(remote.url), authorFor(hosting)];
  const { main: base, format } = listBranches(dir, remote);
  if (!base) throw new UserError(`${to} has no main branch to propose to; push a first commit there`);
  createRepository(dir, format);
  const tip = fetchBranch(dir, remote, base);
  const theirs = skillsAt(dir, tip);

  const requests = hosting ? pullRequestsOn(skill, listPullRequests(hosting.host, to, skill.name)) : [];
  const request = hosting && ownOpenRequest(requests, skill.name, hosting.account.login);
  const from = request?.headRepository?.nameWithOwner;
  const continues =
    hosting && request && from
      ? { request, remote: from === to ? remote : remoteOf(hosting, readRepository(hosting.host, from)) }
      : undefined;
  const branch = request?.headRefName ?? branchFor(skill.name);
  const parent = continues ? fetchBranch(dir, continues.remote, branch) : tip;

  const namesake = (continues ? skillsAt(dir, parent) : theirs).find(
    ({ folder }) => posix.basename(folder) === skill.name,
  );
  const folder =
    (under === undefined && namesake?.folder) ||
    posix.join(under ?? offer.loadedFrom ?? usualFolder(theirs), skill.name);
  const isUpdate = theirs.some((one) => one.folder === folder);
  if (!isUpdate && hasPath(dir, tip, folder))
    throw new UserError(`${folder} is in ${to} already, and is no skill; choose another folder with --dir`);
  const { title, body } = wordingOf(skill, isUpdate || continues !== undefined);
  const { commit, diff } = commitSkill(dir, { parent, folder, files, author, message: `${title}\n` });
  if (diff !== "" && !continues && !offer.anyway) {
    refuseDuplicates(skill, folder, theirs, offer.keywords);
    refuseRepeating(requests, isUpdate);
  }
  const opensRequest = offer.pullRequest && hosting !== undefined && !continues;
  return { to, remote, hosting, opensRequest, continues, base, branch, author, commit, diff, title, body };
}

export function needsFork({ hosting, continues }: Proposal): boolean {
  return hosting !== undefined && !continues && !hosting.repository.permissions.push;
}
