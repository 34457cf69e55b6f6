import type { Contents } from "../../vault-schema/contents.ts";
import { freeName, slugify } from "../../vault-schema/names.ts";

type Folder = "drafts" | "skills" | "archive";

/** Hands out names under which no file lies yet, also on a disk that ignores case. */
export type Places = (folder: Folder, name: string, project?: string) => string;

/** `reserved` holds further places that count as taken, such as `skills/<name>`. */
export function freePlaces({ drafts, skills, archive, unreadable }: Contents, reserved: string[] = []): Places {
  const paths = [...drafts, ...skills, ...archive, ...unreadable].map(({ path }) => path);
  const taken = new Set([
    ...paths.map((path) =>
      path
        .toLowerCase()
        .split("/", 2)
        .join("/")
        .replace(/\.(md|markdown)$/, ""),
    ),
    ...reserved,
  ]);
  return (folder, name, project) => {
    const isTaken = (candidate: string): boolean => taken.has(`${folder}/${candidate}`);
    const wanted = isTaken(name) && project && !name.startsWith(`${project}-`) ? slugify(`${project}-${name}`) : name;
    const free = freeName(wanted, isTaken);
    taken.add(`${folder}/${free}`);
    return free;
  };
}
