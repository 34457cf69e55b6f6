import type { Guide } from "../../vault-schema/contents.ts";
import type { Passage, Role } from "../../vault-schema/passages.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { assessRisk, assessWrite } from "../shell/index.ts";
import { analysed } from "./analysis.ts";
import { commandsIn, evidentCommands } from "./commands.ts";

export interface GuideRisk {
  /** The command, path or text at fault, as the note has it. */
  source: string;
  reason: string;
}

/** These describe; every other section may tell an agent what to do. */
const DESCRIBING: Role[] = ["effects", "when", "related"];
const CHANGES_A_FILE = /\b(add|append|edit|write|create|change|update|set|put|copy|delete|remove)\b/i;

export function risksIn(passage: Passage): GuideRisk[] {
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
    ...commands.flatMap((source) => assessRisk(source).map(({ reason }) => ({ source, reason }))),
    ...paths.flatMap(({ text }) => assessWrite(text).map(({ reason }) => ({ source: text, reason }))),
    ...onLoad,
  ];
}

/** An imported skill's headings are its author's, so every section counts. Its diagrams are no broken commands. */
function importedRisks(passages: Passage[]): GuideRisk[] {
  const commands = new Set(evidentCommands({ passages }));
  return passages
    .flatMap((passage) => risksIn({ ...passage, role: "other" }))
    .filter(({ source, reason }) => commands.has(source) || !reason.startsWith("does not parse"));
}

/** Each reason once. */
export function risksOf(guide: Pick<Guide, "passages" | "files"> & Partial<Pick<Guide, "origin">>): GuideRisk[] {
  const { passages, files, origin } = guide;
  const inText =
    origin === "imported"
      ? analysed(guide, "imported risks", () => importedRisks(passages))
      : analysed(guide, "risks", () => passages.flatMap(risksIn));
  const risks = files[0] ? [...inText, { source: files[0], reason: "comes with it and was not checked" }] : inText;
  return risks.filter((risk, index) => risks.findIndex(({ reason }) => reason === risk.reason) === index);
}

export function describeRisk({ source, reason }: GuideRisk): string {
  const [line = ""] = source.split("\n");
  return `\`${line.length > 60 ? `${line.slice(0, 59)}…` : line}\` ${reason}`;
}
