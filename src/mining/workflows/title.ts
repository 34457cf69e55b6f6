import { capitalize, plainText, series } from "../prose.ts";
import { type Intent, leadingGoal } from "../steps/intents.ts";
import { unique } from "../tally.ts";

const MAX_GISTS = 4;
const MAX_LENGTH = 56;

/** "fix the notes" and "validate the notes" become "fix and validate the notes". */
function joinGists(gists: string[]): string {
  const objectOf = (gist: string | undefined): string | undefined => gist && / the .*/.exec(gist)?.[0];
  const shortened = gists.map((gist, index) => {
    const object = objectOf(gist);
    return object && object === objectOf(gists[index + 1]) ? gist.slice(0, -object.length) : gist;
  });
  return capitalize(plainText(series(shortened)));
}

/** What the steps are for: the goal that one of them has, or else what the most telling of them do. */
export function titleOf(intents: Intent[]): string {
  const goal = leadingGoal(intents);
  if (goal) return goal;
  const telling = intents.filter(({ gist }) => gist).sort((a, b) => b.specificity - a.specificity);
  for (let limit = MAX_GISTS; limit > 0; limit--) {
    const kept = unique(telling.map(({ gist }) => gist)).slice(0, limit);
    const title = joinGists(unique(intents.flatMap(({ gist }) => (gist && kept.includes(gist) ? [gist] : []))));
    if (title !== "" && (title.length <= MAX_LENGTH || limit === 1)) return title;
  }
  return intents.at(-1)?.label ?? "Follow the routine";
}
