// What plain `git revert` leaves to be done.
import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { RESTORED, reviveDraft, undecided } from "../../curator/changes/archive.ts";
import type { Places } from "../../curator/places.ts";
import { readBlobs } from "../../vault/git.ts";
import type { Unsettled } from "../../vault/history.ts";

export function settleReverts(dir: string, unsettled: Unsettled, contents: Contents, places: Places): Commit {
  const draftIn = (path: string, blob: string | undefined): Draft | undefined =>
    blob ? ifReadable(() => parseDraft(path, String(readBlobs(dir, [blob])[0]))) : undefined;

  // The draft comes back saying `approved` or `rejected`, and the curator would obey it once more.
  const reopened = contents.drafts
    .filter(({ path, status }) => status !== "draft" && draftIn(path, unsettled.returned[path])?.status === status)
    .map(({ path, text }) => write(path, undecided(path, text)));

  // A deleted draft was archived in a commit after its deletion, so reverting that one leaves it nowhere.
  const present = [...contents.drafts, ...contents.skills, ...contents.archive, ...contents.unreadable];
  const revived = Object.entries(unsettled.unarchived).flatMap(([path, blob]): Change[] => {
    const draft = draftIn(path, blob);
    return draft && !present.some(({ id }) => id === draft.id) ? reviveDraft(draft, Date.now(), places, RESTORED) : [];
  });
  return { subject: "settle: reopen what was reverted", changes: [...reopened, ...revived] };
}
