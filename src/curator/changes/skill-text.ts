// A draft's text, divided into the skill that travels and the evidence that stays.
import type { Draft } from "../../../vault-schema/contents.ts";
import { type Decider, draftFields } from "../../../vault-schema/draft-fields.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { asText } from "../../../vault-schema/front-matter.ts";
import { SCRIPT_FILE } from "../../../vault-schema/layout.ts";
import { type Note, parseFrontMatter, parseNote, type Section } from "../../../vault-schema/note.ts";
import { cut, fieldSplices, type Splice, spliced, withSameBody } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { roleOf } from "../../../vault-schema/passages.ts";
import { withStrictYaml } from "../../../vault-schema/strict-yaml.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { coreCommands, instructionsIn, shapesOf } from "../../procedure/index.ts";
import { answered } from "./answers.ts";
import { withoutSectionsOf } from "./sections.ts";

const TOP_LEVEL = ["name", "description", "license", "compatibility", "metadata"];
/** Earned in the vault, so no draft can claim them. */
const EARNED = ["status", "confidence", "trust", "tier", "pinned"];

/** Stands in a skill where its draft had the script. */
export const SCRIPT_POINTER = `The script is \`${SCRIPT_FILE}\` in this skill's folder.`;

export interface SkillText {
  skill: string;
  evidence: string;
  script: string | undefined;
}

export interface Promotion {
  name: string;
  by: Decider;
  now: number;
  /** What a skill that is being revised has earned, and keeps. */
  metadata?: Record<string, string>;
  /** The text of that skill. */
  revised?: string;
}

/**
 * Keys such as `allowed-tools` stay where hosts act on them only in an imported skill, whose review shows them, and
 * in a revision that leaves them as they are.
 */
function topLevelKeys(draft: Draft, note: Note, revised: string | undefined): string[] {
  const before = revised === undefined ? {} : parseFrontMatter(draft.path, revised).data;
  const stays = (key: string): boolean =>
    draft.origin === "imported" || (key in before && asText(before[key]) === asText(note.data[key]));
  return [...TOP_LEVEL, ...[...note.spans.keys()].filter((key) => !(key in draftFields.shape) && stays(key))];
}

/** Keys of a person's own go under `metadata` as well, where they are kept and no host acts on them. */
function metadataOf(draft: Draft, note: Note, topLevel: string[]): Record<string, string | undefined> {
  const own = Object.entries(note.data).filter(([key]) => !topLevel.includes(key) && !(key in draftFields.shape));
  const stated = typeof note.data.metadata === "object" ? Object.entries(note.data.metadata ?? {}) : [];
  const kept = [...stated, ...own].filter(([key]) => !EARNED.includes(key.toLowerCase()));
  const ours = Object.entries({
    status: "active",
    category: draft.category,
    confidence: draft.confidence?.toString(),
    project: draft.projects.join(", "),
    trust: "provisional",
    tier: "hot",
    requires: draft.requires.join(", "),
    platforms: draft.platforms.join(", "),
  });
  return Object.fromEntries(
    [...ours, ...kept.map(([key, value]) => [key, asText(value)]), ...ours].filter(([, value]) => value),
  );
}

/** A mined script must not outlive a person's change to the steps that it runs. */
function scriptFits(draft: Draft): boolean {
  if (draft.origin !== "mined" || !draft.edited.text) return true;
  const inScript = shapesOf(instructionsIn(draft, "script"));
  const described = new Set(
    shapesOf(instructionsIn(draft, "prerequisites", "procedure", "verification")).map(({ shape }) => shape),
  );
  return (
    coreCommands(draft).every(({ shape }) => inScript.some((step) => step.shape === shape)) &&
    inScript.every(({ kind, shape }) => kind === "look" || described.has(shape))
  );
}

interface Division {
  /** What leaves the skill. */
  splices: Splice[];
  staysBehind: Pick<Section, "start" | "end">[];
  script?: string;
}

function divide(draft: Draft, note: Note): Division {
  const division: Division = { splices: [], staysBehind: [] };
  // An imported skill's headings are its author's, whatever they are called.
  if (draft.origin === "imported") return division;
  const evidence = readEvidence(note);
  for (const section of note.sections) {
    const role = roleOf(section.title);
    const block = role === "script" ? section.blocks.find((node) => node.type === "code") : undefined;
    if (section.start === evidence?.start) {
      const hasNotes = note.source.slice(evidence.end, section.end).trim() !== "";
      division.staysBehind.push(evidence);
      division.splices.push(hasNotes ? { start: evidence.start, end: evidence.end, text: "## Notes\n" } : cut(section));
    } else if (role === "effects" || role === "line" || (block && !scriptFits(draft))) {
      division.staysBehind.push(section);
      division.splices.push(cut(section));
    } else if (block && /^(sh|bash)$/.test(block.lang ?? "")) {
      division.script = `${block.value}\n`;
      division.splices.push({ start: startOf(block), end: endOf(block), text: SCRIPT_POINTER });
    }
  }
  return division;
}

export function skillTextOf(given: Draft, { name, by, now, metadata, revised }: Promotion): SkillText {
  const draft = answered({ ...given, text: withStrictYaml(given.text) });
  const isImported = draft.origin === "imported";
  const note = (isImported ? parseFrontMatter : parseNote)(draft.path, draft.text);
  const added = revised === undefined ? note : withoutSectionsOf(parseNote(draft.path, revised), note);
  const { splices, staysBehind, script } = divide(draft, added);
  const topLevel = topLevelKeys(draft, note, revised);
  const others = [...note.spans.keys()].filter((key) => !topLevel.includes(key));
  const fields = fieldSplices(note, {
    ...Object.fromEntries(others.map((key) => [key, undefined])),
    ...(!(isImported && note.data.name === name) && { name }),
    ...(!isImported && { description: draft.description }),
    metadata: { ...metadataOf(draft, note, topLevel), ...metadata },
  });
  const skill = isImported ? withSameBody(note, draft.text, fields) : spliced(note, [...fields, ...splices]);
  const provenance = fieldSplices(note, { id: draft.id, promoted_at: timestamp(now), promoted_by: by });
  const frontMatter = spliced({ source: note.source.slice(0, note.bodyStart) }, provenance);
  // EVIDENCE.md lies one folder deeper than the draft did.
  const sections = staysBehind.map(({ start, end }) =>
    note.source.slice(start, end).trim().replaceAll("](../", "](../../"),
  );
  return {
    skill: splices.length > 0 ? `${skill.trimEnd()}\n` : skill,
    evidence: `${[frontMatter.trimEnd(), `# Evidence for ${name}`, ...sections].join("\n\n")}\n`,
    script,
  };
}
