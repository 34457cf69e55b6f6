// A person may edit, rename, move or delete any note. Each of these is taken to mean what it seems to, and logged.

import type { Commit } from "../../../vault-schema/change.ts";
import type { Draft } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { commitsFor } from "../../curator/changes/commits.ts";
import { freePlaces } from "../../curator/places.ts";
import { planApproval } from "../../curator/plan.ts";
import { readSituation } from "../../drafting/situation.ts";
import { readContents } from "../../vault/contents.ts";
import { readDecisionLog } from "../../vault/decision-log.ts";
import { listFiles } from "../../vault/files.ts";
import type { Unsettled } from "../../vault/history.ts";
import { readNoteText } from "../../vault/note-text.ts";
import { withOwnScripts } from "../../vault/own-scripts.ts";
import type { Writer } from "../../vault/writer.ts";
import { type Difference, differencesSince, placeOf } from "./differences.ts";
import { draftAmongSkills, draftEdited, draftMoved } from "./drafts.ts";
import { settleReverts } from "./reverts.ts";
import type { Settling } from "./settling.ts";
import { skillAmongDrafts, skillEdited, skillLost, skillMoved } from "./skills.ts";
import { staleSave } from "./stale-saves.ts";

function readDraft(dir: string, path: string): Draft | undefined {
  return ifReadable(() => parseDraft(path, readNoteText(dir, path)));
}

function consequences({ place, was, now }: Difference, settling: Settling): Commit[] {
  // A deleted draft is archived from git's history, which also knows of those deleted long ago.
  if (!now) return was?.kind === "skill" && !was.archived ? skillLost(was, settling) : [];
  const isMoved = placeOf(now) !== place;
  if (now.kind === "draft") {
    if (was?.kind === "draft") return isMoved ? draftMoved(was, now, settling) : draftEdited(was, now, settling);
    return was && !now.archived ? skillAmongDrafts(was, now, settling) : [];
  }
  if (was?.kind === "draft") {
    // With its evidence beside it, it was promoted elsewhere and copied here whole.
    const draft = now.archived || now.ours ? undefined : readDraft(settling.dir, now.path);
    return draft ? draftAmongSkills(draft, was.path, settling) : [];
  }
  if (was && isMoved) return skillMoved(was, now, settling);
  return now.archived ? [] : skillEdited(was, now, settling);
}

/** Notes that were dropped into `skills/` with no folder of their own. */
function looseDrafts(differences: Difference[], { vault, withheld }: Writer, settling: Settling): Commit[] {
  return listFiles(vault.dir, "skills")
    .filter((path) => /^skills\/[^/]+\.md$/.test(path) && !withheld.some((fault) => fault.path === path))
    .flatMap((path) => readDraft(vault.dir, path) ?? [])
    .flatMap((draft) => draftAmongSkills(draft, differences.find(({ was }) => was?.id === draft.id)?.place, settling));
}

export async function settleByHand(writer: Writer, unsettled: Unsettled): Promise<void> {
  const { vault, commit } = writer;
  const { dir } = vault;
  const contents = withOwnScripts(vault, await readContents(vault));
  const [places, now, approved]: [Settling["places"], number, string[]] = [freePlaces(contents), Date.now(), []];
  const commits = [settleReverts(dir, unsettled, contents, places)];
  if (unsettled.base) {
    const settling: Settling = {
      dir,
      base: unsettled.base,
      contents,
      places,
      now,
      approved,
      withheld: writer.withheld,
    };
    const differences = differencesSince(dir, unsettled.base, unsettled.removed, contents);
    const log = differences.some(({ was, now }) => now && was?.origin !== now.origin)
      ? await readDecisionLog(vault)
      : [];
    commits.push(
      ...differences.flatMap((difference, index) => {
        const own = { ...settling, now: now + index };
        return staleSave(difference, log, own) ?? consequences(difference, own);
      }),
      ...looseDrafts(differences, writer, settling),
    );
  }
  commit(commits);
  if (approved.length === 0) return;
  const situation = await readSituation(vault);
  const drafts = situation.contents.drafts.filter(({ path }) => approved.includes(path));
  commit(commitsFor(planApproval(drafts, situation), situation));
}
