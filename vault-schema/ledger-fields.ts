// A ledger entry's front matter. It is read line by line, because a YAML parser would take most of a scan's time.
import type { Episode } from "./episode.ts";
import { writeFrontMatter } from "./front-matter.ts";
import { NoteError } from "./user-error.ts";

export type EpisodeFields = Omit<Episode, "title" | "turns" | "answer" | "highlights">;

const FIELD = /^(\w+) *:(?: +(.*))?$/s;
const ITEM = /^\s*- +(.*)$/s;

export function writeEpisodeFields(episode: Episode): string {
  const { id, host, session, subagent, headless, fragment, started, ended, events, reading, finished } = episode;
  const { folder, repository, remotes, firstCommit, anyCase, branch } = episode;
  return writeFrontMatter({
    ...{ id, host, session, subagent, headless, fragment, started, ended, events, reading, finished },
    ...{ folder, any_case: anyCase, repository, remotes, first_commit: firstCommit, branch },
  });
}

/** Editors that rewrite front matter choose their own quotes. */
function unquote(value: string): string {
  if (value.startsWith('"')) return String(JSON.parse(value));
  return value.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}

function readValues(path: string, lines: string[]): Map<string, string[]> {
  const values = new Map<string, string[]>();
  let open: string[] = [];
  for (const [index, line] of lines.entries()) {
    const field = FIELD.exec(line);
    if (field) open = [];
    if (field?.[1]) values.set(field[1].toLowerCase(), open);
    const value = field ? field[2] : ITEM.exec(line)?.[1];
    try {
      if (value !== undefined && value !== "[]") open.push(unquote(value));
    } catch {
      throw new NoteError(path, index + 2, "this quoted value cannot be read; keep it on one line");
    }
  }
  return values;
}

/** Takes the lines between the two `---`. Fields that a person added are passed over. */
export function readEpisodeFields(path: string, lines: string[]): EpisodeFields {
  const values = readValues(path, lines);
  function required(key: string, isValid: (value: string) => boolean = () => true): string {
    const value = values.get(key)?.[0];
    if (value !== undefined && isValid(value)) return value;
    const line = lines.findIndex((text) => text.startsWith(`${key}:`)) + 2;
    throw new NoteError(path, line, `\`${key}\` is missing or not valid; restore the entry from git`);
  }
  const isTime = (value: string): boolean => !Number.isNaN(Date.parse(value));
  const fields: EpisodeFields = {
    id: required("id"),
    host: required("host", (value) => /^[a-z][a-z\d-]*$/.test(value)) as Episode["host"],
    session: required("session"),
    started: required("started", isTime),
    ended: required("ended", isTime),
    events: Number(required("events", (value) => /^\d+$/.test(value))),
    finished: required("finished") === "true",
    folder: required("folder"),
    remotes: values.get("remotes") ?? [],
  };
  for (const key of ["subagent", "repository", "branch"] as const) {
    const value = values.get(key)?.[0];
    if (value !== undefined) fields[key] = value;
  }
  for (const key of ["headless", "fragment"] as const) if (values.get(key)?.[0] === "true") fields[key] = true;
  const [firstCommit] = values.get("first_commit") ?? [];
  if (firstCommit !== undefined) fields.firstCommit = firstCommit;
  if (values.get("any_case")?.[0] === "true") fields.anyCase = true;
  const reading = Number(values.get("reading")?.[0]);
  if (reading > 0) fields.reading = reading;
  return fields;
}
