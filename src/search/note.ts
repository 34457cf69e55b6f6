import { fold } from "./words.ts";

export const KINDS = ["ledger", "draft", "skill"] as const;
export type Kind = (typeof KINDS)[number];

/** What filters look at. */
export interface Facts {
  path: string;
  kind: Kind;
  /** Empty when it applies everywhere. */
  projects: string[];
  /** When an episode began, a draft was last seen, or a skill was promoted. Empty when a note does not say. */
  at: string;
  /** When an episode ended. */
  ended?: string;
  archived?: true;
}

export interface SearchNote extends Facts {
  title: string;
  /** Of a draft or skill. */
  name?: string;
  /** Plain text, the most telling lines first. */
  text: string;
}

/** A note as a search scans it. */
export interface IndexedNote extends Facts {
  heading: string;
  /** The heading's words, then the text's. */
  words: string;
}

export function indexNote({ title, name = "", text, ...facts }: SearchNote): IndexedNote {
  const heading = fold(`${title} ${name}`);
  return { ...facts, heading: `${heading} `, words: `${heading}${fold(text)} ` };
}
