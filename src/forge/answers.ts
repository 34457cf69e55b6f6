// Reads the roles' answers. Each function throws a UserError for one that cannot be taken at its word.
import type { Check } from "../../vault-schema/forge-record.ts";
import { UserError } from "../../vault-schema/user-error.ts";

/** What follows each `LABEL:` that begins a line, however the model has dressed it in Markdown. */
function labelled(answer: string, label: string): string[] {
  const line = new RegExp(String.raw`^[ \t>#*_\x60-]*(?:\d+[.)] +[*_]*)?${label}[*_ ]*:[*_ ]*(.*)$`, "gim");
  return [...answer.matchAll(line)].map(([, rest = ""]) => rest.trim());
}

/** The one word of `words` that every such line begins with, and what follows it. */
export function wordAfter<T extends string>(answer: string, label: string, words: T[]): { word: T; rest: string } {
  const leading = new RegExp(
    String.raw`^\W*(${words.join("|")})(?![\w-])(?!,? (?:or|if) |, (?:${words.join("|")})\b|\s*[/|])[\s*_\x60.,:;–—-]*(.*)`,
    "i",
  );
  const found = labelled(answer, label).map((line) => leading.exec(line));
  const given = new Set(found.map((match) => match?.[1]?.toLowerCase()));
  const word = words.find((one) => given.has(one));
  if (!word || given.size > 1) throw new UserError(`it has no one line \`${label}:\` with ${words.join(" or ")}`);
  return { word, rest: found.at(-1)?.[2] ?? "" };
}

function findings(answer: string, label: string): string[] {
  return labelled(answer, label).filter((text) => !/^\W*(?:none|n\/a|nothing)\W*$/i.test(text));
}

export interface RedTeamReport {
  purpose: string;
  isClean: boolean;
  blockers: string[];
}

export function readRedTeam(answer: string): RedTeamReport {
  const { word } = wordAfter(answer, "VERDICT", ["clean", "blocked"]);
  const purpose = labelled(answer, "PURPOSE").at(-1);
  if (!purpose) throw new UserError("it does not say what the skill is for");
  const blockers = findings(answer, "BLOCKER").filter(Boolean);
  return { purpose, blockers, isClean: word === "clean" && blockers.length === 0 };
}

export function readDescription(answer: string): string {
  const description = labelled(answer, "DESCRIPTION").at(-1);
  if (!description) throw new UserError("it has no line `DESCRIPTION:`");
  return description;
}

const OUTCOMES = { met: "passed", unmet: "failed", unmeasured: "unmeasured" } as const;

export interface Judgement {
  isPass: boolean;
  criteria: Check[];
}

export function readJudgement(answer: string, criteria: string[]): Judgement {
  const verdict = wordAfter(answer, "VERDICT", ["pass", "fail"]);
  const checks = criteria.map((criterion, index): Check => {
    const { word, rest } = wordAfter(answer, `CRITERION ${index + 1}`, ["met", "unmet", "unmeasured"]);
    return { outcome: OUTCOMES[word], text: `criterion "${criterion}"${rest && `: ${rest}`}` };
  });
  return { isPass: verdict.word === "pass" && checks.every(({ outcome }) => outcome !== "failed"), criteria: checks };
}
