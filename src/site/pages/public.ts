// The site for others to see. It is made from skills that were cleaned for it, and reads nothing of the vault.
import { posix } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { isText } from "../../sharing/bundle/clean.ts";
import type { Published } from "../../sharing/publish/publish.ts";
import { hashOfFiles, type PackedFile } from "../../sharing/skill-package.ts";
import type { Vault } from "../../vault/vault.ts";
import { HOME, noteAddress } from "../addresses.ts";
import type { Page, Section } from "../page.ts";
import { expandLesson, type LessonText } from "../prose/lesson.ts";
import { type Routes, routeOf } from "../route.ts";
import { lessonRow, plain } from "../rows.ts";
import { references, targetsAmong } from "./references.ts";
import { searchRoutes } from "./search-files.ts";

/** Neither a browser nor a web server runs these. */
const INERT = /\.(?:sh|bash|txt|json|ya?ml|toml|csv|sql|png|jpe?g|gif|webp|pdf|zip)$/i;

/** Hosts hide a name that begins with a dot, and servers obey one such as `.htaccess`. */
function fileAddress({ folder }: Skill, file: PackedFile): string {
  const ending = INERT.test(file.path) ? "" : isText(file) ? ".txt" : ".bin";
  return `${folder}/${file.path.replace(/(?<=^|\/)\./g, "dot-")}${ending}`;
}

function filesSection({ skill, files }: Published): Section[] {
  const prose = files.flatMap((file): Section["prose"] => [
    { tag: "h3", children: [{ address: fileAddress(skill, file), children: [file.path] }] },
    ...(isText(file)
      ? [{ block: String(file.bytes).trimEnd(), lang: posix.extname(file.path).slice(1), risks: [] }]
      : []),
  ]);
  return files.length > 0 ? [{ id: "files", title: "Files", role: "other", prose }] : [];
}

function skillPage(skills: Skill[], published: Published): Page {
  const { skill, files } = published;
  const { name, title, description, category, requires } = skill;
  const own: LessonText["targets"] = files.map((file) => [`${skill.folder}/${file.path}`, fileAddress(skill, file)]);
  const expanded = expandLesson({
    lesson: skill,
    evidence: undefined,
    targets: [...targetsAmong(skills, skill), ...own],
  });
  return {
    ...{ type: "lesson", kind: "skill", name, title, description, isArchived: false, commands: [], history: [] },
    ...{ notice: undefined, revision: undefined, confidence: undefined, file: undefined, usage: undefined },
    badges: ["trusted", ...(category ? [category] : [])],
    facts: [{ label: "Needs", values: plain(requires.join(", ")) }, ...references(skills, skill)],
    ...expanded,
    sections: [...expanded.sections, ...filesSection(published)],
  };
}

export function publicRoutes(vault: Vault, published: Published[]): Routes {
  const skills = published.map(({ skill }) => skill);
  const rows = skills.map((skill) => ({ ...lessonRow(skill), badges: [], uses: undefined }));
  const pages = published.flatMap(
    (one): Routes => [
      [noteAddress(one.skill.path), routeOf(() => skillPage(skills, one))],
      ...one.files.map((file): Routes[number] => [
        fileAddress(one.skill, file),
        { version: () => hashOfFiles([file]), load: () => file.bytes },
      ]),
    ],
  );
  return [
    [HOME, routeOf(() => ({ type: "skills", title: "Skills", skills: rows, unreadable: [] }))],
    ...pages,
    ...searchRoutes(vault, { lessons: skills, shards: [], projects: [], lastSeen: new Map() }),
  ];
}
