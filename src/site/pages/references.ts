// Which drafts and skills speak of each other.
import type { Lesson } from "../../../vault-schema/contents.ts";
import { noteAddress } from "../addresses.ts";
import type { LessonPage } from "../page.ts";
import type { LessonText } from "../prose/lesson.ts";
import { lessonLink } from "../rows.ts";

/** As code, as a wiki link, or in the path of a link. */
function refersTo({ text, id }: Lesson, other: Lesson): boolean {
  const { name, path } = other;
  if (id === other.id || !text.includes(name)) return false;
  return [`\`${name}\``, `[[${name}]]`, `[[${name}|`, path.slice(path.indexOf("/"))].some((form) =>
    text.includes(form),
  );
}

/** The first of a name wins, so a skill comes before a draft. */
export function targetsAmong(lessons: Lesson[], lesson: Lesson): LessonText["targets"] {
  return lessons
    .filter((other) => refersTo(lesson, other))
    .reverse()
    .flatMap(({ name, path }): LessonText["targets"] => [
      [name, noteAddress(path)],
      [path, noteAddress(path)],
    ]);
}

export function references(lessons: Lesson[], lesson: Lesson): LessonPage["facts"] {
  return [
    { label: "Refers to", values: lessons.filter((other) => refersTo(lesson, other)).map(lessonLink) },
    { label: "Referred to by", values: lessons.filter((other) => refersTo(other, lesson)).map(lessonLink) },
  ];
}
