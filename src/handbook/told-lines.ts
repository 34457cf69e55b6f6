// A handbook's lines as others get to see them.
import { forAgents, type Wording, withoutAsides } from "../text/asides.ts";
import { type Handbook, type HandbookLine, unwrapped } from "./read.ts";

const withoutComments: Wording = (aside) => (aside.kind === "html" ? "" : forAgents(aside));

export function publicText(line: string): string {
  return unwrapped(withoutAsides(line, withoutComments));
}

/** The person's comments and wiki links are left out, and with them any line inside a comment of several lines. */
export function publicLines({ skill, lines }: Handbook): HandbookLine[] {
  const visible = unwrapped(withoutAsides(skill.text, withoutComments));
  return lines.flatMap((line) => {
    // A comment that opens in the line may close in a later one.
    const readings = [line.text, line.text.replace(/(?:%%|<!--).*/, "")].map(publicText);
    const text = readings.find((reading) => visible.includes(reading));
    return text ? { ...line, text } : [];
  });
}
