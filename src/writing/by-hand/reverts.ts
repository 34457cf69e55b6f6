// What plain `git revert` leaves to be done.
import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Contents } from "../../../vault-schema/contents.ts";
import { RESTORED, reviveDraft, undecided } from "../../curator/changes/archive.ts";
import type { Places } from "../../curator/places.ts";
import type { Unsettled } from "../../vault/history.ts";
import { draftInBlob } from "./differences.ts";

export function settleReverts(dir: string, unsettled: Unsettled, contents: Contents, places: Places): Commit {
  // The draft comes back saying `approved` or `rejected`, and the curator would obey it once more.
  const reopened = contents.drafts
    .filter(({ path, status }) => {
      const blob = status !== "draft" && unsettled.returned[path];
      return blob && draftInBlob(dir, path, blob)?.status === status;
    })
    .map(({ path, text }) => write(path, undecided(path, text)));

  // A deleted draft was archived in a commit after its deletion, so reverting that one leaves it nowhere.
  const present = [...contents.drafts, ...contents.skills, ...contents.archive, ...contents.unreadable];
  const revived = Object.entries(unsettled.unarchived).flatMap(([path, blob]): Change[] => {
    const draft = draftInBlob(dir, path, blob);
    return draft && !present.some(({ id }) => id === draft.id) ? reviveDraft(draft, Date.now(), places, RESTORED) : [];
  });
  return { kind: "settle", summary: "reopen what was reverted", changes: [...reopened, ...revived] };
}
