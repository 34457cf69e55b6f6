import type { ListItem, RootContent } from "mdast";
import { fence, heading, list, type Phrase, paragraph, section, serialize } from "../../vault-schema/markdown.ts";
import { slugify } from "../../vault-schema/names.ts";
import { disarm, inertProse, withCode } from "../mining/draft/inert.ts";
import { standingRuleIn } from "../text/clauses.ts";
import { titleFrom } from "../text/title.ts";
import { capitalize, shorten } from "../text/wording.ts";
import { type Clause, type Description, readDescription } from "./description.ts";
import { type Gap, gapsIn } from "./gaps.ts";

const LONGEST_TITLE = 60;
const LONGEST_NAME = 48;
const LONGEST_TRIGGER = 300;
const ASKED_FOR = /^when (?:asked (?:for|to)|told) ["“']?(?:(?:an?|the) )?([^"”]+?)["”']?$/i;

export interface DescribedDraft {
  /** Empty if the description has no letters. */
  name: string;
  description: string;
  category: "repeated-workflow" | "domain-pattern";
  handbook?: "rules";
  body: string;
  gaps: Gap[];
}

/** The skill is read by an agent, to whom "I" would be itself. */
function triggerPhrase(trigger: string): string {
  return trigger
    .replace(
      /^(?:when(?:ever)?|if|(?:every|each|any) time) (?:I|someone|the user) (ask|say)s?\b(?: you\b)?/i,
      (_, verb: string) => (verb.toLowerCase() === "ask" ? "when asked" : "when told"),
    )
    .replace(/^when told ([^"“'`]+)$/, 'when told "$1"')
    .replace(/^\w/, (first) => first.toLowerCase());
}

/** Spells `@scope/name` and `$1` so that no host acts on them, and a command that holds them still works. */
function phrases(text: string): Phrase[] {
  return withCode(text).map((part) =>
    typeof part === "string"
      ? part.replace(/(?<=^|\s)@[\w.~/]\S*/g, "'$&'").replace(/\$(\d|ARGUMENTS)/g, "$${$1}")
      : part,
  );
}

function item({ text, blocks }: Clause): ListItem["children"] {
  // A command typed with no backticks must keep its case, and gain no full stop.
  return [paragraph(...phrases(text)), ...blocks.map(({ lang, value }) => fence(lang, value))];
}

function titleOf({ topic, steps, failures }: Description, trigger: string | undefined): string {
  const subject = topic ?? ASKED_FOR.exec(trigger ?? "")?.[1] ?? steps[0]?.text ?? trigger ?? failures[0]?.text ?? "";
  return capitalize(shorten(subject.replaceAll("`", "").replace(/[.:!]+$/, ""), LONGEST_TITLE));
}

function questions(gaps: Gap[]): RootContent[] {
  const lines = gaps.map(({ question, guess }) => paragraph(guess ? `${question} Guess: ${guess}.` : question));
  return section("Open questions", list(lines));
}

function generatedBody(parts: Description, title: string, trigger: string | undefined): RootContent[] {
  return [
    heading(1, title),
    // A title is cut short, and holds no code.
    ...(parts.topic && capitalize(parts.topic) !== title ? [paragraph(...phrases(parts.topic))] : []),
    ...(trigger ? section("When to use", paragraph("Use ", ...phrases(trigger), ".")) : []),
    ...section("Procedure", list(parts.steps.map(item), { ordered: true })),
    ...section("Pitfalls", list(parts.failures.map(item))),
  ];
}

function nameFrom(title: string): string {
  return slugify(title.replace(/<redacted:[\w-]+>|\b(?:a|an|the|our|my)\b/gi, " "), LONGEST_NAME);
}

/** A rule holds at all times and has no steps, so there is nothing to ask. */
function ruleDraft(rule: string): DescribedDraft {
  const title = titleFrom(rule.replaceAll("`", ""));
  const body = [heading(1, title), ...section("Handbook line", paragraph(...phrases(rule)))];
  return {
    name: nameFrom(title),
    description: inertProse(`${rule.replaceAll("`", "")} Use in all work that this bears on.`),
    category: "domain-pattern",
    handbook: "rules",
    body: serialize(disarm(body)),
    gaps: [],
  };
}

/** `text` is redacted already. One that has headings of its own is laid out already, and stays as it is. */
export function describedDraft(text: string): DescribedDraft {
  const rule = standingRuleIn(text);
  if (rule) return ruleDraft(rule);
  const parts = readDescription(text);
  const gaps = gapsIn(text, parts);
  const trigger = parts.trigger && triggerPhrase(parts.trigger);
  const title = titleOf(parts, trigger);
  const own = parts.hasSections ? `${text.trim()}\n\n` : "";
  const generated = [...(own ? [] : generatedBody(parts, title, trigger)), ...questions(gaps)];
  const when = trigger ? shorten(trigger.replaceAll("`", ""), LONGEST_TRIGGER) : "when asked for this";
  return {
    name: nameFrom(title),
    description: inertProse(`${title}. Use ${when}.`),
    category: parts.steps.length > 1 ? "repeated-workflow" : "domain-pattern",
    body: own + serialize(disarm(generated)),
    gaps,
  };
}
