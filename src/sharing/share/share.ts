// Proposes a skill to a team's repository. The vault is only read.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { skillFolder } from "../../../vault-schema/layout.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { findAmong } from "../../lookup/find-lesson.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Outgoing } from "../bundle/outgoing.ts";
import { type Confirm, packer, refuseDoubtful } from "../bundle/read-outgoing.ts";
import { folderInOwnRepository } from "./own-repository.ts";
import { buildProposal, type Proposal } from "./proposal.ts";
import { type Sent, sendProposal } from "./send.ts";
import { readTarget } from "./target.ts";

export interface ShareOptions {
  to?: string | undefined;
  dir?: string | undefined;
  /** Whether a pull request is opened for the branch. */
  pr: boolean;
  provisional?: true;
  anyway?: true;
  /** It may leave although it has doubts. */
  confirm?: true;
}

export interface Shared {
  outgoing: Outgoing;
  proposal: Proposal;
  sent?: Sent;
}

function folderInRepository(given: string): string {
  const folder = posix.normalize(given.replaceAll("\\", "/"));
  if (!/^(?:\/|~|[a-z]:)|(?:^|\/)\.(?:\.|git)(?:\/|$)/i.test(folder)) return folder;
  throw new UserError(`--dir ${given} is no folder inside the repository; give one such as .claude/skills`, 2);
}

/** `approve` sees all that would leave, and nothing leaves unless it says yes. */
export async function share(
  vault: Vault,
  name: string,
  options: ShareOptions,
  approve: (shared: Shared) => Promise<boolean>,
  confirm: Confirm,
): Promise<Shared> {
  const contents = await readContents(vault);
  const own = findAmong(name, contents.skills, "skill", contents);
  if (own.trust !== "trusted" && !options.provisional) {
    throw new UserError(
      `${own.name} is not trusted yet (see \`report ${own.name}\`); pass --provisional to share it as it is`,
    );
  }
  const to = options.to ?? vault.settings.share.repository;
  if (!to) throw new UserError("name the team's repository with --to OWNER/NAME, or set share.repository", 2);
  const [target, under] = [readTarget(to, options.pr), options.dir && folderInRepository(options.dir)];
  const outgoing = packer(vault, contents, "plugin")(own);
  if (!options.confirm) await refuseDoubtful(outgoing, confirm, "--confirm");
  const { files } = outgoing;
  const skill = { ...parseSkill(skillFolder(outgoing.name), { skill: String(files[0]?.bytes) }), origin: own.origin };
  const choices = {
    pullRequest: options.pr,
    anyway: options.anyway === true,
    keywords: vault.settings.curator.duplicate_keywords,
  };
  const loadedFrom = await folderInOwnRepository(vault, own, target);
  const dir = mkdtempSync(join(tmpdir(), "wellworn-share-"));
  try {
    const proposal = buildProposal(dir, { skill, files, target, under, loadedFrom, ...choices });
    if (proposal.diff === "" || !(await approve({ outgoing, proposal }))) return { outgoing, proposal };
    return { outgoing, proposal, sent: await sendProposal(dir, proposal) };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
