import type { Contents, Guide } from "../../../vault-schema/contents.ts";
import { stem } from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { faultText, UserError } from "../../../vault-schema/user-error.ts";
import { unknownName } from "./unknown-name.ts";

/** The first of `among` that goes by this name, id or path. `what` names them in the error, such as "draft". */
export function findGuide<T extends Guide>(name: string, among: T[], what: string, { unreadable }: Contents): T {
  const slug = slugify(name);
  const found =
    among.find(({ path, id }) => name === id || name === path || name.endsWith(`/${path}`)) ??
    among.find((guide) => guide.name === slug) ??
    among.find(({ path }) => stem(path) === name.replace(/\.md$/, ""));
  if (found) return found;
  const fault = unreadable.find(({ path }) => path === name || stem(path) === name || path.includes(`/${name}/`));
  throw fault
    ? new UserError(faultText(fault))
    : unknownName(
        what,
        name,
        among.map((guide) => guide.name),
      );
}
