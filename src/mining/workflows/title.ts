import { capitalize, plainText, series } from "../prose.ts";
import { type Intent, leadingGoal } from "../steps/intents.ts";
import { unique } from "../tally.ts";

const MAX_GISTS = 4;
const MAX_LENGTH = 56;

/** Steps that together have a name. Each is matched against the keys, in order, one on a line. */
const ROUTINES: [keys: RegExp, title: string][] = [
  [/^gh pr create\n[\s\S]*^gh pr merge/m, "Open and merge a pull request"],
  [/^jj bookmark (?:set|move)\n[\s\S]*^jj bookmark delete/m, "Land a bookmark and delete it"],
  [
    /(?:makemigrations|alembic revision|gen\.migration|migrations add|make:migration|generate migration)\n[\s\S]*(?:migrate|alembic upgrade|database update)\n/,
    "Create and apply a migration",
  ],
  [/^(?:kubectl (?:get|describe)\n)+kubectl logs\n(?:kubectl (?:get|describe|logs)\n)*$/, "Find out why a pod fails"],
  [/^jj rebase\n[\s\S]*^jj new/m, "Rebase a change and continue on top of it"],
  [
    /^(?=[\s\S]*^git pull)(?:git (?:checkout|fetch|pull|branch -d|push --delete)\n)*git branch -d\n(?:git .*\n)*$/m,
    "Clean up after a merge",
  ],
  [/^git (?:fetch|pull)\n(?:git .*\n)*git rebase\n/m, "Rebase on the latest changes"],
];

/** "fix the notes" and "validate the notes" become "fix and validate the notes", and a tool is named once. */
function joinGists(gists: string[]): string {
  const objectOf = (gist: string | undefined): string | undefined => gist && / (?:the|an?) .*/.exec(gist)?.[0];
  const toolOf = (gist: string | undefined): string | undefined => gist && /^run (?!the )\S+ /.exec(gist)?.[0];
  const shortened = gists.map((gist, index) => {
    const [object, tool] = [objectOf(gist), toolOf(gist)];
    if (tool && tool === toolOf(gists[index - 1])) return gist.slice(tool.length);
    return object && object === objectOf(gists[index + 1]) ? gist.slice(0, -object.length) : gist;
  });
  return capitalize(plainText(series(shortened)));
}

/** What the steps are for: the goal that one of them has, or else what the most telling of them do. */
export function titleOf(steps: { key: string; intent: Intent; name?: string }[]): string {
  const intents = steps.map(({ intent }) => intent);
  const keys = steps.map(({ key }) => `${key}\n`).join("");
  const routine = ROUTINES.find(([pattern]) => pattern.test(keys))?.[1];
  const goal = leadingGoal(intents);
  if (routine && (!goal || (goal.endsWith("pull request") && routine.endsWith("pull request")))) return routine;
  const tool = steps.find(({ intent }) => intent.goal === goal)?.key.split(" ", 1)[0];
  if (goal)
    return goal.includes(" ") || !tool || goal.toLowerCase() === tool.replace(/\..*/, "") || /^(?:ba)?sh$/.test(tool)
      ? goal
      : `${goal} with ${tool}`;
  const telling = unique(intents.toSorted((a, b) => b.specificity - a.specificity).flatMap(({ gist }) => gist ?? []));
  for (let limit = MAX_GISTS; limit > 0; limit--) {
    const kept = telling.slice(0, limit);
    const title = joinGists(unique(intents.flatMap(({ gist }) => (gist && kept.includes(gist) ? [gist] : []))));
    if (title === "" || (title.length > MAX_LENGTH && limit > 1)) continue;
    // One word does not tell `test:ci` from `test`.
    const name = steps.find(({ intent }) => intent.gist)?.name;
    return title.includes(" ") || !name ? title : `${title} with ${name}`;
  }
  return intents.at(-1)?.label || "Follow the routine";
}
