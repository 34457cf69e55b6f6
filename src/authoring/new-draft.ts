// A draft on request, with no recurrence needed. It waits for the person like any other that was asked for.
import type { Draft } from "../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { writeMinedDraft } from "../../vault-schema/mined-draft.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { findingOf } from "../mining/draft/finding.ts";
import { patternOfWork } from "../mining/prompts/lookups.ts";
import { received } from "../redact/agent-text.ts";
import { grouped } from "../text/wording.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";
import { chosenName, commitDraft, nameFor, writtenDraft } from "./add-draft.ts";
import { type DescribedDraft, describedDraft } from "./described-draft.ts";
import type { Gap } from "./gaps.ts";
import { hasFrontMatter, type Offered, offeredDraft, refuseLoadTimeCommands } from "./rewrite.ts";
import { freshId } from "./target-draft.ts";

/** Some ten minutes of dictation. */
export const MAX_DESCRIPTION_LENGTH = 20_000;

export interface NewOptions {
  name?: string | undefined;
  /** Empty for every project. */
  projects?: string[] | undefined;
}

function readOffer(text: string): Offered & Pick<DescribedDraft, "gaps" | "handbook"> {
  if (hasFrontMatter(text)) return { ...offeredDraft(text), gaps: [] };
  const { name, description, category, handbook, body, gaps } = describedDraft(text);
  refuseLoadTimeCommands(body);
  return { name, fields: { description, category }, projects: [], handbook, body, gaps };
}

/** From a description, or a whole SKILL.md. `nearby` is the scope if none is given. */
export async function newFromText(
  vault: Vault,
  given: string,
  options: NewOptions & { nearby: string[] },
): Promise<{ draft: Draft; gaps: Gap[] }> {
  if (given.length > MAX_DESCRIPTION_LENGTH) {
    throw new UserError(`the description is over ${grouped(MAX_DESCRIPTION_LENGTH)} characters`, 2);
  }
  if (given.includes("\0")) throw new UserError("the description is not UTF-8 text", 2);
  if (!/[\p{L}\p{N}]/u.test(given)) throw new UserError("the description is empty; say what the skill should do", 2);
  const {
    name: own = "",
    fields,
    projects: stated,
    handbook,
    body,
    gaps,
  } = readOffer(received(given.replaceAll("\u00a0", " ")));
  if (!own && !options.name) throw new UserError("no name can be made from this description; pass --name", 2);
  const projects = options.projects ?? (stated.length > 0 ? stated : options.nearby);
  const draft = await changeVault(vault, async (writer) => {
    const contents = await readContents(vault);
    const name = options.name ? chosenName(options.name, contents) : nameFor(own, contents);
    const text = writtenDraft({ name, fields, projects, body, handbook, origin: "requested" });
    return commitDraft(writer, name, text, "person", "you described it");
  });
  return { draft, gaps };
}

/** From one ledger entry, or from those of one session. */
export async function newFromEntries(vault: Vault, entries: LedgerEntry[], options: NewOptions): Promise<Draft> {
  const work = patternOfWork(entries);
  if (!work) throw new UserError("that work has no command that passed and no answer; describe the skill instead");
  const finding = findingOf(work);
  return changeVault(vault, async (writer) => {
    const [contents, now] = [await readContents(vault), Date.now()];
    const made = [...contents.drafts, ...contents.skills].find(({ pattern }) => pattern[0] === finding.signature[0]);
    if (made && !options.name)
      throw new UserError(`${made.name} was made from this work; pass --name for another draft`);
    const name = options.name ? chosenName(options.name, contents) : nameFor(finding.name, contents);
    const identity = { id: freshId(name, now), name, generatedAt: timestamp(now) };
    const text = writeMinedDraft({ ...finding, projects: options.projects ?? finding.projects }, identity, []);
    return commitDraft(writer, name, text, "person", "you asked for a draft of this work");
  });
}
