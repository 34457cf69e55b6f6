import { addresses } from "./addresses.ts";
import { stripControl } from "./control.ts";
import { credentials, joinSpans, searchable } from "./credentials.ts";
import type { Span } from "./span.ts";

/** A replacement can uncover a match beside it, so passes repeat. Only crafted text needs more than three. */
const MOST_PASSES = 8;

function replaceSpans(text: string, spans: Span[]): string {
  let result = "";
  let position = 0;
  for (const { kind, start, end } of joinSpans(spans)) {
    result += `${text.slice(position, start)}<redacted:${kind}>`;
    position = end;
  }
  return result + text.slice(position);
}

/** Replaces credentials, e-mail addresses and internal hosts by `<redacted:kind>`, and strips control characters. */
export function redact(text: string): string {
  let result = stripControl(text);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const searched = searchable(result);
    // Credentials go first, or `password@host.com` in a URL would read as an address.
    const found = credentials(searched);
    const spans = found.length > 0 ? found : addresses(searched);
    if (spans.length === 0) return result;
    result = replaceSpans(result, spans);
  }
  return "<redacted:secret>";
}
