// GitHub, through the person's own `gh`, which holds their login.
import { spawnSync } from "node:child_process";
import * as z from "zod";
import { UserError } from "../../../vault-schema/user-error.ts";
import { errorCode } from "../../vault/files.ts";
import type { Hosted } from "./target.ts";

const TIME_LIMIT_MS = 60_000;
/** A hundred to a page. Beyond these, pull requests are found by their titles. */
const MOST_PAGES = 10;

const accountSchema = z.object({ login: z.string(), id: z.number() });
const repositorySchema = z.object({
  full_name: z.string(),
  default_branch: z.string(),
  clone_url: z.string(),
  ssh_url: z.string(),
  private: z.boolean(),
  archived: z.boolean().default(false),
  permissions: z.object({ push: z.boolean() }).default({ push: false }),
});
const pullRequestSchema = z.object({
  number: z.number(),
  url: z.string(),
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  title: z.string(),
  body: z.string(),
  headRefName: z.string(),
  headRepository: z.object({ nameWithOwner: z.string() }).nullable(),
  author: z.object({ login: z.string() }).nullable(),
  files: z.object({ nodes: z.array(z.object({ path: z.string() })) }).nullable(),
});
const pageSchema = z.object({
  nodes: z.array(pullRequestSchema),
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
});

export type Account = z.output<typeof accountSchema>;
export type Repository = z.output<typeof repositorySchema>;
export type PullRequest = z.output<typeof pullRequestSchema>;

const PAGE = `pageInfo { hasNextPage endCursor } nodes { ... on PullRequest { number url state title body headRefName
  headRepository { nameWithOwner } author { login } files(first: 100) { nodes { path } } } }`;
const LATEST = `query($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
  page: pullRequests(first: 100, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) { ${PAGE} } } }`;
const BY_TITLE = `query($words: String!) { page: search(type: ISSUE, first: 100, query: $words) { ${PAGE} } }`;

function gh(args: string[], input?: string): { ok: boolean; stdout: string; stderr: string } {
  const { status, stdout, stderr, error } = spawnSync("gh", args, {
    input,
    env: { ...process.env, GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", GH_FORCE_TTY: "", CLICOLOR_FORCE: "0" },
    encoding: "utf8",
    timeout: TIME_LIMIT_MS,
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  if (errorCode(error) === "ENOENT") {
    throw new UserError(
      "gh was not found on the PATH. Install the GitHub CLI and run `gh auth login`, or pass --no-pr with a git address to push only a branch.",
    );
  }
  return { ok: status === 0, stdout, stderr: error ? `no answer in ${TIME_LIMIT_MS / 1000} seconds` : stderr };
}

/** `what` completes "gh could not …". A body makes it a POST. */
function api<T>(host: string, what: string, path: string, schema: z.ZodType<T>, body?: object): T {
  const sending = body ? ["--method", "POST", "--input", "-"] : [];
  const { ok, stdout, stderr } = gh(["api", "--hostname", host, ...sending, path], body && JSON.stringify(body));
  if (!ok) {
    const cause = stderr.trim().split("\n")[0]?.replace(/^gh: /, "");
    if (!/HTTP 401|gh auth login|GH_(?:ENTERPRISE_)?TOKEN/.test(stderr))
      throw new UserError(`gh could not ${what}: ${cause}`);
    throw new UserError(`gh is not logged in to ${host}; run \`gh auth login\`, or pass --no-pr if that is not GitHub`);
  }
  try {
    return schema.parse(JSON.parse(stdout));
  } catch {
    throw new UserError(`gh could not ${what}: ${host} does not answer as GitHub does`);
  }
}

export function readAccount({ host }: Hosted): Account {
  return api(host, `reach ${host}`, "user", accountSchema);
}

export function readRepository(host: string, fullName: string): Repository {
  return api(host, `read ${fullName}`, `repos/${fullName}`, repositorySchema);
}

/** GitHub answers with the fork that the person has already, if there is one. */
export function forkRepository(host: string, fullName: string): Repository {
  return api(host, `fork ${fullName}`, `repos/${fullName}/forks`, repositorySchema, {});
}

/** Over the protocol of the address that the person gave, or else the one that they chose for `gh`. */
export function addressOf(host: string, { ssh_url, clone_url }: Repository, given: string | undefined): string {
  const isSsh = given
    ? !/^https?:/.test(given)
    : gh(["config", "get", "git_protocol", "--host", host]).stdout.trim() === "ssh";
  return isSsh ? ssh_url : clone_url;
}

/** Open, closed and merged, the newest first. */
export function listPullRequests(host: string, fullName: string, skill: string): PullRequest[] {
  const [owner, name] = fullName.split("/");
  const what = `list the pull requests of ${fullName}`;
  const paged = z.object({ page: pageSchema });
  const found: PullRequest[] = [];
  let after: string | null = null;
  for (let count = 0; count < MOST_PAGES; count++) {
    const request: object = { query: LATEST, variables: { owner, name, after } };
    const { page } = api(host, what, "graphql", z.object({ data: z.object({ repository: paged }) }), request).data
      .repository;
    found.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) return found;
    after = page.pageInfo.endCursor;
  }
  const request = {
    query: BY_TITLE,
    variables: { words: `repo:${fullName} is:pr in:title "${skill}" sort:created-desc` },
  };
  return [...found, ...api(host, what, "graphql", z.object({ data: paged }), request).data.page.nodes];
}

export interface NewPullRequest {
  title: string;
  body: string;
  head: string;
  base: string;
}

/** Returns its address. */
export function openPullRequest(host: string, fullName: string, request: NewPullRequest): string {
  const answer = z.object({ html_url: z.string() });
  return api(host, "open the pull request", `repos/${fullName}/pulls`, answer, request).html_url;
}
