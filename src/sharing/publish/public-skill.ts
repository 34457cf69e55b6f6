// A skill for strangers: cleaned as for a team, and then without what tells whose it is.
import { posix } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { SKILL_FILE, skillFolder } from "../../../vault-schema/layout.ts";
import { nameForHosts, slugify } from "../../../vault-schema/names.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { cut, spliced } from "../../../vault-schema/note-edit.ts";
import { roleOf } from "../../../vault-schema/passages.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { cleanSkill, isText } from "../bundle/clean.ts";
import type { Provenance } from "../bundle/scrub.ts";
import type { PackedFile } from "../skill-package.ts";
import type { Identities } from "./identities.ts";
import { type Prompt, withoutPrompts } from "./prompts.ts";

export interface PublicSkill {
  /** As it is published, unless another skill has taken it. */
  name: string;
  title: string;
  /** Its SKILL.md, which still names other skills as the vault does. */
  text: string;
  files: PackedFile[];
  doubts: string[];
}

export interface Background {
  provenance: Provenance;
  identities: Identities;
  prompts: Prompt[];
}

type Shown = Pick<Skill, "description" | "category" | "requires">;

function skillText({ description, category, requires }: Shown, body: string): string {
  const metadata = { ...(category && { category }), ...(requires.length > 0 && { requires: requires.join(", ") }) };
  return writeFrontMatter({ name: "skill", description, ...(Object.keys(metadata).length > 0 && { metadata }) }) + body;
}

function isNamedIn(text: string, path: string): boolean {
  return text
    .split(posix.basename(path))
    .some(
      (before, index, parts) =>
        index < parts.length - 1 && !/[\w.-]$/.test(before) && !/^\.?[\w-]/.test(parts[index + 1] ?? ""),
    );
}

/** SKILL.md, the files that it names, and those that they name. Only cleaned text counts, and so no comment. */
function cleanedWithFiles(skill: Skill, files: PackedFile[], provenance: Provenance): ReturnType<typeof cleanSkill> {
  const note = parseNote(skill.path, skill.text);
  const body = spliced(note, note.sections.filter(({ title }) => roleOf(title) === "evidence").map(cut));
  const text = skillText(skill, body.slice(note.bodyStart));
  for (let named: PackedFile[] = []; ; ) {
    const cleaned = cleanSkill({ name: skill.name, text, files }, provenance, named);
    const texts = cleaned.files.filter(isText).map(({ bytes }) => bytes.toString());
    const more = files.filter((file) => !named.includes(file) && texts.some((one) => isNamedIn(one, file.path)));
    if (more.length === 0) return cleaned;
    named = [...named, ...more];
  }
}

/** Mining begins a name with its project and says where in the description, however common a word that is. */
function withoutOwnProject({ projects, name }: Skill, description: string): Pick<Skill, "name" | "description"> {
  const [, where = ""] = /^.* in (.+?)(?= \(|\. Use )/.exec(description) ?? [];
  const isOwn = where.split(/, | and /).every((part) => projects.includes(part));
  const prefix = projects
    .flatMap((project) => [slugify(project), slugify(project, 24)])
    .find((slug) => name.startsWith(`${slug}-`));
  return {
    name: prefix ? name.slice(prefix.length + 1) : name,
    description: isOwn
      ? description.replace(` in ${where} (`, " (").replace(` in ${where}. Use `, ". Use ")
      : description,
  };
}

/** Throws a UserError for a skill that must not be published at all. */
export function publicSkill(saved: Skill, files: PackedFile[], background: Background): PublicSkill {
  const { hide, hideInName, doubtsAbout } = background.identities;
  const cleaned = cleanedWithFiles(saved, files, background.provenance);
  const [first, ...others] = cleaned.files;
  const { origin, projects, pattern } = saved;
  const skill = { ...parseSkill(saved.folder, { skill: String(first?.bytes) }), origin, projects, pattern };
  const reworded = withoutPrompts(skill, background.prompts);
  const own = withoutOwnProject(skill, reworded.description);
  const name = nameForHosts(slugify(hideInName(reworded.title ? hide(reworded.title) : own.name))) || "skill";

  // A file's new name must be the one by which the texts call it.
  const renamed = others.flatMap(({ path }) => [path, posix.basename(path)]);
  const hidden = (text: string): string =>
    hide(renamed.reduce((result, path) => result.replaceAll(path, hideInName(path)), text));
  const shown = {
    description: hidden(own.description),
    category: skill.category && hide(skill.category),
    requires: skill.requires.map(hide),
  };
  const text = skillText(shown, hidden(reworded.body));
  const published = others.map((file) => ({
    ...file,
    path: hideInName(file.path),
    bytes: isText(file) ? Buffer.from(hidden(file.bytes.toString())) : file.bytes,
  }));
  const doubts = [
    ...cleaned.doubts,
    ...reworded.doubts,
    ...[name, text, ...published.flatMap((file) => [file.path, isText(file) ? file.bytes.toString() : ""])].flatMap(
      doubtsAbout,
    ),
    ...others.flatMap((file) => (isText(file) ? [] : `${file.path} is no text, and cannot be cleaned`)),
  ];
  const { title } = parseSkill(skillFolder(name), { skill: text });
  return { name, title, text, files: published, doubts: unique(doubts) };
}

/** `names` has the public name of each skill and draft of the vault, or nothing where it is not published. */
export function withPublicReferences(text: string, names: Map<string, string | undefined>): string {
  const isWithheld = (name: string): boolean => names.has(name) && names.get(name) === undefined;
  return text
    .replace(/^[-*+] `([^`\n]+)`.*\n?/gm, (line, name, at) =>
      isWithheld(name) &&
      roleOf(
        text
          .slice(0, at)
          .match(/(?<=^## ).*/gm)
          ?.at(-1) ?? "",
      ) === "related"
        ? ""
        : line,
    )
    .replace(
      new RegExp(String.raw`(?<=\`)[^\`\s]+-[^\`\s]+(?=\`)|[^\s/]+(?=/${SKILL_FILE})|(?<=drafts/)[^\s/]+(?=\.md)`, "g"),
      (name) => (names.has(name) ? (names.get(name) ?? "<skill>") : name),
    );
}
