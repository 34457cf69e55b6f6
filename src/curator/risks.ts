import type { Guide, GuideRisk } from "../../vault-schema/contents.ts";
import type { Passage, Role } from "../../vault-schema/passages.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { assessWrite, type LocatedRisk, locateRisks } from "../steps/index.ts";
import { analysed } from "./analysis.ts";
import { commandsIn } from "./commands.ts";
import { manualJudge } from "./manual-risks.ts";
import { blockRisks, mcpRisks, purposeRisks, wordRisks } from "./step-risks.ts";

export type { GuideRisk };

/** These describe; every other section may tell an agent what to do. */
const DESCRIBING: Role[] = ["effects", "when", "related"];
const CHANGES_A_FILE = /\b(add|append|edit|write|create|change|update|set|put|copy|delete|remove)\b/i;
/** A decorator or a person's handle. A host pulls it in only if a file has that very name. */
const HANDLE = /^@\w[\w-]*(?:\(.*|[.,:;!?)"']*)$/;
const CITED = 60;

/** `judge` gives the risks of a command or a block. */
function risksBy(judge: (source: string) => LocatedRisk[], passage: Passage): GuideRisk[] {
  // Effects stays behind in the vault, and a script becomes a file that no host interprets.
  const isLoaded = passage.role !== "effects" && passage.role !== "script";
  const onLoad = (isLoaded ? loadTimeFeatures(passage.markdown) : []).map(({ text, effect }) => ({
    source: text,
    reason: `${effect} while the skill loads`,
  }));
  if (DESCRIBING.includes(passage.role)) return onLoad;
  const commands = commandsIn(passage);
  const paths = CHANGES_A_FILE.test(passage.prose)
    ? passage.code.filter(({ text }) => !/\s/.test(text) && !commands.includes(text))
    : [];
  return [
    ...commands.flatMap((source) =>
      judge(source).map(({ reason, line }) =>
        source.length > CITED || source.includes("\n") ? { source, reason, line } : { source, reason },
      ),
    ),
    ...paths.flatMap(({ text }) => assessWrite(text).map(({ reason }) => ({ source: text, reason }))),
    ...mcpRisks(passage),
    ...blockRisks(passage),
    ...wordRisks(passage),
    ...onLoad,
  ];
}

export function risksIn(passage: Passage): GuideRisk[] {
  return risksBy(locateRisks, passage);
}

/** An imported skill's headings are its author's, so every section counts. */
function importedRisks(passages: Passage[]): GuideRisk[] {
  const judge = manualJudge(passages);
  return passages
    .flatMap((passage) => risksBy(judge, { ...passage, role: "other" }))
    .filter(({ source }) => !HANDLE.test(source));
}

type Judged = Pick<Guide, "passages"> & Partial<Pick<Guide, "origin" | "title" | "description" | "recipeRisks">>;

/** The risks of its text, each as often as it stands there. */
export function risksInText(guide: Judged): GuideRisk[] {
  const { passages, origin, recipeRisks = [] } = guide;
  if (origin === "imported") return analysed(guide, "imported risks", () => importedRisks(passages));
  const ofSteps = [...analysed(guide, "risks", () => passages.flatMap(risksIn)), ...recipeRisks];
  return ofSteps.length > 0 ? ofSteps : purposeRisks(guide);
}

/** Each reason once. */
export function risksOf(guide: Judged & Pick<Guide, "files">): GuideRisk[] {
  const [{ files }, inText] = [guide, risksInText(guide)];
  const risks = files[0] ? [...inText, { source: files[0], reason: "comes with it and was not checked" }] : inText;
  return risks.filter((risk, index) => risks.findIndex(({ reason }) => reason === risk.reason) === index);
}

export function describeRisk({ source, reason, line = source }: GuideRisk): string {
  return `\`${line.length > CITED ? `${line.slice(0, CITED - 1)}…` : line}\` ${reason}`;
}
