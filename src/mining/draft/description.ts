// The name and description are all that an agent sees before it picks a skill, and some hosts show the name alone.
import { slugify } from "../../../vault-schema/names.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { plainText, series } from "../../text/series.ts";
import type { Pattern } from "../pattern.ts";
import { inertProse } from "./inert.ts";

const LONGEST_PREFIX = 24;
const LONGEST_NAME = 56;
const FILLER = /\b(?:a|an|the|and|or|is|are|was|its|it|from|with|of|on|in|to|for|your)\b/gi;
const COMMANDS_NAMED = 4;

export function nameOf({ title, projects, id }: Pattern): string {
  const prefix = projects.length === 1 ? slugify(projects[0] ?? "", LONGEST_PREFIX) : "";
  const what = slugify(title.replace(FILLER, " ")).replace(`run-${prefix}-`, "") || `note-${id.slice(0, 6)}`;
  return slugify(`${prefix} ${what}`, LONGEST_NAME);
}

/** The commands that set this procedure apart from what an agent would do anyway. */
function tellingCommands({ steps, category }: Pattern): string[] {
  const usual = steps.filter(
    ({ name = "", partial }) => (!partial || partial.taken > partial.of / 2) && /^[\w./: -]{1,48}$/.test(name),
  );
  const telling = usual.toSorted((a, b) => b.specificity - a.specificity).slice(0, COMMANDS_NAMED);
  const keys = usual
    .filter((step) => telling.includes(step) && (step.specificity > 0 || usual.length <= 3))
    .flatMap(({ name }) => name ?? []);
  return category === "repeated-workflow" ? unique(keys) : [];
}

export function descriptionOf(pattern: Pattern): string {
  const { title, summary = title, projects, trigger, category } = pattern;
  const where = projects.length <= 3 ? plainText(series(projects)) : `${projects.length} projects`;
  const commands = tellingCommands(pattern);
  const how =
    commands.length > 0 && !title.endsWith(commands[0] ?? "") && !title.startsWith(`Run ${commands[0]}`)
      ? ` (${commands.join(", ")})`
      : "";
  // A recovery's trigger ends with its error, which a description has no code to show in.
  const error = category === "error-recovery" ? plainText(trigger.slice(-1)).replaceAll('"', "'") : "";
  const when = error
    ? `${plainText(trigger.slice(0, -1))}${title.includes(`"${error}"`) ? "this error" : `"${error}"`}`
    : plainText(trigger);
  return inertProse(`${summary} in ${where}${how}. Use ${when}.`.replaceAll("`", ""));
}
