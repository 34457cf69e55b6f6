import type { Command } from "commander";
import { needsFork, type Proposal } from "../../sharing/share/proposal.ts";
import { type Shared, type ShareOptions, share } from "../../sharing/share/share.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm } from "../ask.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson, type Style, styled } from "../terminal.ts";
import { confirmDoubts, printAlterations } from "../views/outgoing.ts";

const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan", d: "bold" };

function routeOf(proposal: Proposal): string {
  const { continues, opensRequest, base, branch } = proposal;
  if (continues) return `a new commit on ${branch}, for your open pull request ${continues.request.url}`;
  const where = needsFork(proposal) ? " in your fork, since you cannot push there" : "";
  return `the branch ${branch}${where}, ${opensRequest ? `and a pull request into ${base}` : "with no pull request"}`;
}

function printProposal({ outgoing, proposal }: Shared): void {
  const { to, hosting, author, title, body, diff, opensRequest } = proposal;
  for (const line of diff.trimEnd().split("\n")) {
    const style = DIFF_STYLES[line[0] ?? ""];
    print(style ? styled(style, line) : line);
  }
  print("\n", styled("bold", title));
  if (opensRequest) print(body.trimEnd().replace(/^(?=.)/gm, "  "));
  printAlterations(outgoing);
  print("\n", styled("dim", "To       "), to, hosting ? ` (${hosting.repository.private ? "private" : "public"})` : "");
  print(styled("dim", "As       "), routeOf(proposal));
  print(styled("dim", "Author   "), `${author.name} <${author.email}>`);
  if (hosting) print(styled("dim", "Account  "), `${hosting.account.login} on ${hosting.host}`);
}

function outcomeOf({ outgoing, proposal: { to, diff, continues }, sent }: Shared): string {
  if (diff === "")
    return `${continues?.request.url ?? to} has ${outgoing.name} as it is, so there is nothing to propose.`;
  if (!sent) return "Nothing was sent.";
  if (sent.pullRequest) return `${continues ? "Updated" : "Opened"} ${sent.pullRequest}`;
  return `Pushed ${sent.branch} to ${sent.fork ?? to}.`;
}

async function run(vault: Vault, name: string, options: ShareOptions & Flags): Promise<void> {
  const isShown = !options.json || !(options.yes || options.dryRun);
  const shared = await share(
    vault,
    name,
    options,
    async (preview) => {
      if (isShown) printProposal(preview);
      return !options.dryRun && (await confirm("Send it?", options));
    },
    async (skill) => !options.yes && !options.json && confirmDoubts(skill),
  );
  if (!options.json) return print(outcomeOf(shared));
  const { outgoing, proposal, sent } = shared;
  const { to, base, branch, author, title, body, diff } = proposal;
  const account = proposal.hosting?.account.login;
  printJson({
    name: outgoing.name,
    sent: sent !== undefined,
    to,
    base,
    branch,
    ...sent,
    author,
    account,
    title,
    body,
    diff,
    redacted: outgoing.redacted,
  });
}

export default function define(command: Command): void {
  command
    .argument("<name>", "a trusted skill")
    .option(
      "--to <repository>",
      "OWNER/NAME on GitHub, a git address or a path (default: the setting share.repository)",
    )
    .option(
      "--dir <folder>",
      "the repository's folder of skills (default: in the skill's own project, the one that its agents load; elsewhere, where the skills are, or skills)",
    )
    .option("--no-pr", "only push the branch, as to a host other than GitHub")
    .option("--provisional", "share a skill that is not trusted yet")
    .option("--anyway", "propose it although it duplicates a skill or a pull request, or its last one was closed")
    .option("--confirm", "it holds no password, although an operand looks like one")
    .option("--dry-run", "show what would leave, and send nothing")
    .option("-y, --yes", "do not ask")
    .option("--json", "print {name, sent, to, branch, pullRequest, author, title, body, diff}")
    .action(onVault(run));
}
