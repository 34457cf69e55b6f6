import type { Marked } from "../../src/search/excerpt.ts";
import type { Hit } from "../../src/search/search.ts";
import { factsOf, summaryOf } from "../../src/search/wording.ts";
import { noteAddress, toUrl } from "../../src/site/addresses.ts";
import { capitalize } from "../../src/text/wording.ts";
import { element } from "./dom.ts";
import type { Answer } from "./search-worker.ts";

function marked(pieces: Marked): (Node | string)[] {
  return pieces.map((piece, index) => (index % 2 === 1 ? element("mark", {}, piece) : piece));
}

export function resultFor(hit: Hit, index: number, root: URL): HTMLAnchorElement {
  return element(
    "a",
    { role: "option", id: `result-${index}`, tabindex: "-1", href: root.href + toUrl(noteAddress(hit.path)) },
    element("span", { class: "title" }, ...marked(hit.markedTitle)),
    element("span", { class: "why" }, ...marked(hit.excerpt)),
    element("span", { class: "meta" }, factsOf(hit).join(" · ")),
  );
}

export function statusFor({ results, failure, isLoading }: Answer): string {
  if (failure) return `${capitalize(failure)}.`;
  if (!results) return "Type words, a flag or a part of a path. You can add a time, such as “last tuesday”.";
  return isLoading ? `Loading the notes. So far: ${results.total}.` : summaryOf(results);
}
