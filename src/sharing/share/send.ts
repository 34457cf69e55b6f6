import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../../vault-schema/user-error.ts";
import { forkRepository, openPullRequest } from "./github.ts";
import { needsFork, type Proposal, remoteOf } from "./proposal.ts";
import { fetchBranch, holdTheSame, listBranches, pushBranch, type Remote } from "./scratch-repository.ts";

/** GitHub answers at once, and makes the fork in the seconds after. */
const FORK_WAITS_MS = [1000, 2000, 4000, 8000, 15_000];

export interface Sent {
  branch: string;
  /** The repository that holds the branch, if that is a fork. */
  fork: string | undefined;
  pullRequest: string | undefined;
}

async function branchesOnceThere(dir: string, remote: Remote, waits: number[]): Promise<string[]> {
  try {
    return listBranches(dir, remote).names;
  } catch (error) {
    if (waits[0] === undefined) throw error;
    await sleep(waits[0]);
    return branchesOnceThere(dir, remote, waits.slice(1));
  }
}

/** A branch that holds something else is left alone. One that holds this proposal is from a run that stopped short. */
function chooseBranch(
  dir: string,
  remote: Remote,
  taken: string[],
  { branch, commit }: Proposal,
): { name: string; isPushed: boolean } {
  for (let count = 1; ; count++) {
    const name = count === 1 ? branch : `${branch}-${count}`;
    if (!taken.includes(name)) return { name, isPushed: false };
    if (holdTheSame(dir, fetchBranch(dir, remote, name), commit)) return { name, isPushed: true };
  }
}

export async function sendProposal(dir: string, proposal: Proposal): Promise<Sent> {
  const { to, hosting, continues, base, commit, title, body } = proposal;
  const deepen = (): unknown => fetchBranch(dir, proposal.remote, base, "--unshallow");
  if (continues) {
    pushBranch(dir, continues.remote, commit, proposal.branch, deepen);
    return { branch: proposal.branch, fork: undefined, pullRequest: continues.request.url };
  }
  const fork = hosting && needsFork(proposal) ? forkRepository(hosting.host, to) : undefined;
  const remote = hosting && fork ? remoteOf(hosting, fork) : proposal.remote;
  const taken = await branchesOnceThere(dir, remote, fork ? FORK_WAITS_MS : []);
  const { name: branch, isPushed } = chooseBranch(dir, remote, taken, proposal);
  if (!isPushed) pushBranch(dir, remote, commit, branch, deepen);
  const sent = { branch, fork: fork?.full_name, pullRequest: undefined };
  if (!hosting || !proposal.opensRequest) return sent;
  const head = fork ? `${fork.full_name.split("/")[0]}:${branch}` : branch;
  try {
    return { ...sent, pullRequest: openPullRequest(hosting.host, to, { title, body, head, base }) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`${error.message}. The branch ${branch} is pushed, and the same command will try again.`);
  }
}
