// What a public export will hold, and on a terminal the person's say in it.

import { shellQuote } from "../../agents/own-command.ts";
import { type Candidate, type Publication, publishedIn } from "../../sharing/publish/publish.ts";
import { counted } from "../../text/wording.ts";
import { confirm, readKey } from "../ask.ts";
import { print, styled } from "../terminal.ts";
import { printDoubts } from "./outgoing.ts";

export function printPublication(publication: Publication): void {
  const published = publishedIn(publication);
  if (published.size > 0) print(styled("bold", "Goes out"));
  for (const [{ saved }, { skill, files }] of published) {
    print(`  ${saved.name}`, styled("dim", skill.name === saved.name ? "" : ` as ${skill.name}`));
    print(`    ${skill.description}`);
    if (files.length > 0) print(styled("dim", `    With ${files.map(({ path }) => path).join(", ")}`));
  }
  const others = publication.candidates.filter((candidate) => !published.has(candidate));
  if (others.length + publication.refused.length > 0) print(styled("bold", "Left out"));
  for (const { saved, cleaned, state } of others) {
    const why = state === "held" ? "until you confirm it" : "as you chose";
    print(`  ${saved.name}, ${why}`, styled("dim", ` (--include ${shellQuote(saved.name)})`));
    printDoubts(cleaned.doubts, "    ");
  }
  for (const { name, reason } of publication.refused) print(`  ${name}: ${reason}`);
}

async function askAbout(candidate: Candidate): Promise<void> {
  const { saved, cleaned, state } = candidate;
  print("\n", styled("bold", saved.name), `\n${cleaned.text.trimEnd().replace(/^(?=.)/gm, "  ")}`);
  printDoubts(cleaned.doubts, "");
  if (await confirm(`Publish ${saved.name}?`, {})) candidate.state = "published";
  else if (state === "published") candidate.state = "excluded";
}

/** Tells whether to go ahead. The candidates' states are then as the person chose. */
export async function askAboutPublication(publication: Publication): Promise<boolean> {
  for (;;) {
    const count = counted(publishedIn(publication).size, "skill");
    const key = await readKey(["y", "c", "n", "\r"], `\nPublish ${count}? [y]es, [c]hoose one by one, [N]o `);
    if (key !== "c") return key === "y";
    for (const candidate of publication.candidates) await askAbout(candidate);
    print("");
    printPublication(publication);
  }
}
