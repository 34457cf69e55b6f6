import { unique } from "../../../vault-schema/tally.ts";
import { leadingGoal } from "../../steps/intents.ts";
import { plainText, series } from "../../text/series.ts";
import { capitalize } from "../../text/wording.ts";
import type { Intent } from "../../tools/intents.ts";
import type { ProcedureStep } from "../pattern.ts";

const MAX_GISTS = 4;
const MAX_LENGTH = 56;

/** Steps that together have a name. Each is matched against the keys, in order, one on a line. */
const ROUTINES: [keys: RegExp, title: string][] = [
  [/^gh pr create\n[\s\S]*^gh pr merge/m, "Open and merge a pull request"],
  [/^jj bookmark (?:set|move)\n[\s\S]*^jj bookmark delete/m, "Land a bookmark and delete it"],
  [
    /(?:makemigrations|alembic revision|gen\.migration|migrations add|make:migration|generate migration|migrate (?:add|new|create))\n[\s\S]*(?:migrate(?: run| up)?|alembic upgrade|database update)\n/,
    "Create and apply a migration",
  ],
  [/^(?:kubectl (?:get|describe)\n)+kubectl logs\n(?:kubectl (?:get|describe|logs)\n)*$/, "Find out why a pod fails"],
  [/^gh api .*pulls\/N\/(?:comments|reviews)\n[\s\S]*(?:test|lint|commit)/m, "Address review comments"],
  [/^simctl install\n[\s\S]*^simctl launch/m, "Run the app in the simulator"],
  [/^(?:adb install|gradlew install\w+)\n[\s\S]*^adb shell/m, "Run the app on a device"],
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
    if (tool && toolOf(gists[index - 1])) return gist.slice("run ".length);
    const verb = object && gist.slice(0, -object.length);
    const sharesVerb =
      verb && gists[index - 1]?.startsWith(`${verb} the `) && index === gists.length - 1 && gists.length === 2;
    if (sharesVerb) return object.trim();
    return object && object === objectOf(gists[index + 1]) ? gist.slice(0, -object.length) : gist;
  });
  return capitalize(plainText(series(shortened)));
}

/** One word does not tell `test:ci` from `test`, or one way to deploy from another. */
function withMeans(title: string, means: string | undefined): string {
  const saysMore = means && !/^(?:git\b|(?:ba)?sh$)/.test(means) && means.replace(/\..*/, "") !== title.toLowerCase();
  return title.includes(" ") || !saysMore ? title : `${title} with ${means}`;
}

/** What the steps are for: the goal that one of them has, or else what the most telling of them do. */
export function titleOf(parts: { step: ProcedureStep; intent: Intent }[]): string {
  const intents = parts.map(({ intent }) => intent);
  const keys = parts.map(({ step }) => `${step.key}\n`).join("");
  const goal = leadingGoal(intents);
  const routine = ROUTINES.find(([pattern, title]) => (!goal || title.includes(" and merge ")) && pattern.test(keys));
  if (routine) return routine[1];
  if (goal) return withMeans(goal, parts.find(({ intent }) => intent.goal === goal)?.step.key.split(" ", 1)[0]);

  const telling = unique(intents.toSorted((a, b) => b.specificity - a.specificity).flatMap(({ gist }) => gist ?? []));
  const inOrder = unique(intents.flatMap(({ gist }) => gist ?? []));
  for (let limit = Math.min(MAX_GISTS, telling.length); limit > 0; limit--) {
    const title = joinGists(inOrder.filter((gist) => telling.indexOf(gist) < limit));
    if (title.length <= MAX_LENGTH || limit === 1)
      return withMeans(title, parts.find(({ intent }) => intent.gist)?.step.name);
  }
  return intents.at(-1)?.label || "Follow the routine";
}

/** Such a title says what is run and not what for, so the person's own words make a better one. */
export function onlyNamesCommands(title: string, parts: { intent: Intent }[]): boolean {
  const isList =
    title.includes(", ") && parts.filter(({ intent }) => !intent.check && intent.specificity > 0).length > 2;
  return isList || /\brun (?!the |an? )/i.test(title);
}
