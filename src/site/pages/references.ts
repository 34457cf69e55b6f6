// Which drafts and skills speak of each other.
import type { Guide } from "../../../vault-schema/contents.ts";
import { noteAddress } from "../addresses.ts";
import type { GuidePage } from "../page.ts";
import type { GuideText } from "../prose/guide.ts";
import { guideLink } from "../rows.ts";

/** As code, as a wiki link, or in the path of a link. */
function refersTo({ text, id }: Guide, other: Guide): boolean {
  const { name, path } = other;
  if (id === other.id || !text.includes(name)) return false;
  return [`\`${name}\``, `[[${name}]]`, `[[${name}|`, path.slice(path.indexOf("/"))].some((form) =>
    text.includes(form),
  );
}

/** The first of a name wins, so a skill comes before a draft. */
export function targetsAmong(guides: Guide[], guide: Guide): GuideText["targets"] {
  return guides
    .filter((other) => refersTo(guide, other))
    .reverse()
    .flatMap(({ name, path }): GuideText["targets"] => [
      [name, noteAddress(path)],
      [path, noteAddress(path)],
    ]);
}

export function references(guides: Guide[], guide: Guide): GuidePage["facts"] {
  return [
    { label: "Refers to", values: guides.filter((other) => refersTo(guide, other)).map(guideLink) },
    { label: "Referred to by", values: guides.filter((other) => refersTo(other, guide)).map(guideLink) },
  ];
}
