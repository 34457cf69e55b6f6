// Codex's tools take no description, but its replies end by saying what comes next: "That passed. I'm pushing the branch."
import { keywordsOf, sentencesOf } from "../../text/keywords.ts";
import { capitalize } from "../../text/wording.ts";

const READ_AT_END = 600;
const LONGEST = 100;

const ANNOUNCES =
  /\b(?:I(?:['’]m| am)(?: now)?(?: going to| (?=\w+ing\b))|I(?:['’]ll| will)(?: now)? |[Ll]et me )|^(?:Now,? |Next,? )?(?=[A-Za-z]{3,}ing )/;
/** What follows these is a reason, or later work. */
const CLAUSE_END = /[,;:] | [—–] |,? (?:and then|then|so|because|since|before|while|but) |[.!:…]*$/;
/** Words of a command that say nothing about its work. */
const VAGUE = new Set(["run", "exec", "script"]);

/** The clause of the last sentence that says what the agent is about to do, if it is short. Redact first. */
export function announcementIn(reply: string): string | undefined {
  const sentence = sentencesOf(reply.trimEnd()).at(-1) ?? "";
  const start = ANNOUNCES.exec(sentence);
  if (!start || sentence.endsWith("?")) return undefined;
  const [clause = ""] = sentence.slice(start.index + start[0].length).split(CLAUSE_END, 1);
  return clause.length <= LONGEST && clause.trim().includes(" ") ? capitalize(clause.trim()) : undefined;
}

/** Spares most replies the redactor. */
export function mayAnnounce(reply: string): boolean {
  return announcementIn(reply.slice(-READ_AT_END)) !== undefined;
}

/** Whether it names the program, subcommand or task of one of these steps, as "Committing the fix" does `git commit`. */
export function isAbout(announcement: string, keys: string[]): boolean {
  const said = [...keywordsOf(announcement)];
  const named = [...keywordsOf(keys.join(" ").replace(/[^\p{L}\p{N}]+/gu, " "))].filter((word) => !VAGUE.has(word));
  // A stem may keep a doubled letter, and a verb may be done again.
  return named.some((word) =>
    said.some((stem) => [word, word + word.slice(-1)].includes(stem.replace(/^re-?(?=\w{4})/, "")) || stem === word),
  );
}
