// An agent edits a text from which the person's asides were taken, so they are put back into its version.
import { diffArrays } from "diff";
import { type Aside, forAgents, frontMatterLength, type Stretch, stretchesOf, withoutAsides } from "./asides.ts";

/** A link whose sentence was rewritten has no place to go back to, and is kept in a comment. */
function onOwnLines(asides: Aside[]): string {
  const isClosed = ({ kind, written }: Aside): boolean => kind === "comment" && /^%%[\s\S]*%%$/.test(written);
  return asides
    .map((aside) => (isClosed(aside) ? `${aside.written}\n` : `%% ${aside.written.replaceAll("%%", "").trim()} %%\n`))
    .join("");
}

function lineOf(text: string): string {
  return text.replace(/\r?\n$/, "");
}

/** `strays` are the asides of rewritten fields, since a line of their own would break the front matter. */
function inPlace(stretches: Stretch[], edited: string, body: number): { text: string; strays: Aside[] } {
  const [waiting, lines] = [[...stretches], edited.split(/(?<=\n)/)];
  const shown = stretches.flatMap((stretch) => (stretch.shown === "" ? [] : lineOf(stretch.shown)));
  const strays: Aside[] = [];
  let text = "";
  function add(more: string): void {
    text += more === "" || text === "" || text.endsWith("\n") ? more : `\n${more}`;
  }
  function take(): Stretch | undefined {
    while (waiting[0]?.shown === "") add(waiting.shift()?.saved ?? "");
    return waiting.shift();
  }
  for (const { added, removed, value } of diffArrays(shown, lines.map(lineOf))) {
    for (const _ of value) {
      const stretch = added ? undefined : take();
      const line = removed ? "" : (lines.shift() ?? "");
      const { asides = [], saved = "" } = stretch ?? {};
      if (asides.length === 0 || !removed) add(asides.length === 0 ? line : saved);
      else if (asides.some(({ start }) => start < body)) strays.push(...asides);
      else add(onOwnLines(asides));
    }
  }
  take();
  return { text, strays };
}

/** `edited` with every aside of `saved`: in its place where that still exists, and else at the end. */
export function withAsidesOf(saved: string, edited: string): string {
  const stretches = stretchesOf(saved, forAgents);
  const missing = stretches.flatMap(({ asides }) => asides).filter(({ written }) => !edited.includes(written));
  if (missing.length === 0) return edited;
  const atEnd = (text: string, asides: Aside[]): string =>
    asides.length === 0 ? text : `${text.trimEnd()}\n\n${onOwnLines(asides)}`;
  const lacking = stretches.map((stretch) =>
    stretch.asides.some((aside) => missing.includes(aside)) ? stretch : { ...stretch, saved: "", asides: [] },
  );
  const { text, strays } = inPlace(lacking, edited, frontMatterLength(saved));
  // A place may now lie in a code block, where a comment is none, or after a comment that is never closed.
  const asGiven = (version: string): string => withoutAsides(version).replaceAll("\r", "").trimEnd();
  return asGiven(text) === asGiven(edited) ? atEnd(text, strays) : atEnd(edited, missing);
}
