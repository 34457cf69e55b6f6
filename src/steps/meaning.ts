// What a name says that it does: the words of a subcommand, a script, a task or an MCP tool.

import { CHANGE_SERVICE, DELETE, DROP_DATA, type Harm, MIGRATE } from "../tools/harms.ts";
import { hasRole } from "../tools/index.ts";
import {
  ASKING_VERBS,
  BUILD_THINGS,
  BUILDING_VERBS,
  CHANGING_VERBS,
  CHECKING_VERBS,
  HARMFUL_VERBS,
  OUTSIDE_THINGS,
  REPORTS,
  THINGS,
} from "../tools/vocabulary.ts";

export type Meaning = { does: "reads" | "checks" | "builds" | "changes" | "unknown" } | { does: "harm"; harm: Harm };

/** Of two deeds in one name, the graver counts. */
const GRAVITY: Meaning["does"][] = ["harm", "changes", "unknown", "builds", "checks", "reads"];

export function harmOfVerb(word: string): Harm | undefined {
  return HARMFUL_VERBS.find(([, verbs]) => verbs.has(word))?.[0];
}

export function isVerb(word: string): boolean {
  const lists = [ASKING_VERBS, CHECKING_VERBS, BUILDING_VERBS, CHANGING_VERBS];
  return lists.some((verbs) => verbs.has(word)) || harmOfVerb(word) !== undefined;
}

/** Whether the name is about the deed at `index` and does not do it: `release:notes`, `migrate status`, `delete-dist`. */
function isOnlyAbout(words: string[], index: number, harm: Harm): boolean {
  const [word = "", next = ""] = words.slice(index);
  // `deploy:test` and `deploy:preview` name where it goes.
  const asks = REPORTS.has(next) || /^(?:check|lint|validate|verify)$/.test(next);
  if (ASKING_VERBS.has(next) || (asks && next !== "preview" && harm !== DELETE && index + 2 === words.length))
    return true;
  if (harm === MIGRATE && words.some((other) => /^(?:add|create|make|new|gen|generate)$/.test(other))) return true;
  if ((harm === DELETE || word === "reset") && BUILD_THINGS.has(next)) return true;
  const builds = (other: string): boolean => BUILDING_VERBS.has(other) && !/^(?:docs?|dev|new|package)$/.test(other);
  return THINGS.has(word) && (words.slice(0, index).some(builds) || builds(next));
}

function meaningOfDeed(words: string[]): Meaning {
  const first = words.find(isVerb) ?? "";
  const goesOnToChange = /^(?:search|find)$/.test(first) && CHANGING_VERBS.has(words[words.indexOf(first) + 1] ?? "");
  if (ASKING_VERBS.has(first) && !goesOnToChange) return { does: "reads" };
  if (CHECKING_VERBS.has(first)) return { does: "checks" };
  for (const [index, word] of words.entries()) {
    const harm = harmOfVerb(word);
    if (harm && !isOnlyAbout(words, index, harm)) return { does: "harm", harm };
  }
  if (/^(?:load|import)$/.test(first) && words.some((word) => /^(?:fixtures?|data|dump|schema)$/.test(word)))
    return { does: "harm", harm: DROP_DATA };
  const isGenerator = BUILDING_VERBS.has(first) || words.some((word) => /^migrations?$/.test(word));
  const verb = words.findLast((word) => CHANGING_VERBS.has(word));
  const isAskedAbout = words.slice(words.indexOf(verb ?? "") + 1).some((word) => ASKING_VERBS.has(word));
  if (verb !== undefined && !isAskedAbout) {
    const object = words.find((word) => OUTSIDE_THINGS.has(word) || hasRole(word, "service"));
    if (object === undefined || isGenerator) return { does: BUILDING_VERBS.has(first) ? "builds" : "changes" };
    return { does: "harm", harm: /^(?:db|database|ecto)$/.test(object) ? DROP_DATA : CHANGE_SERVICE };
  }
  if (words.some((word) => BUILDING_VERBS.has(word))) return { does: "builds" };
  if (words.some((word) => CHECKING_VERBS.has(word))) return { does: "checks" };
  return { does: words.some((word) => ASKING_VERBS.has(word) || REPORTS.has(word)) ? "reads" : "unknown" };
}

/** `words` are in lower case. "and" joins two deeds, as in `test-and-deploy`. */
export function meaningOf(words: string[]): Meaning {
  const deeds = words.join(" ").split(/ (?:and|then|or) /);
  const meanings = deeds.map((deed) => meaningOfDeed(deed.split(" ")));
  return meanings.reduce((a, b) => (GRAVITY.indexOf(b.does) < GRAVITY.indexOf(a.does) ? b : a));
}
