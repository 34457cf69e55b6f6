import { combinePatterns, findingOf, mineProject } from "../../src/mining/index.ts";
import { serialize } from "../../vault-schema/markdown.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";

/** Something else to work on each day. */
export const NAMES = ["cart", "tax", "stock", "email", "price", "basket", "wallet", "parcel", "refund", "coupon"];

const KINDS = /^(edit|write|mcp|skill) (.*)/s;

function stepOf(line) {
  const [, kind, text] = KINDS.exec(line) ?? [];
  if (kind) return { kind, text, outcome: "ok" };
  const [, said, description] = /^(.*) ## (.*)$/s.exec(line) ?? [];
  if (said) return { ...stepOf(said), description };
  const [, folder, rest] = /^(?:\[(\S+)\] )?(.*)/s.exec(line);
  const [command, ...errors] = rest.split(" => ");
  if (errors[0] === "refused") return { kind: "shell", text: command, outcome: "refused", refusedBy: errors[1] };
  return errors.length > 0
    ? { kind: "shell", text: command, outcome: "failed", errors, folder }
    : { kind: "shell", text: command, outcome: "ok", folder };
}

/**
 * One session as a ledger entry. A line is `> prompt`, `edit PATH`, `write PATH`, `mcp SERVER/TOOL`, or a command,
 * with `[folder] ` before it and ` => error` or ` => refused [=> hook]` and ` ## description` after it.
 * An object stands for itself as a turn.
 */
export function session(day, lines, { under, ...fields } = {}) {
  const turns = [];
  for (const line of lines.filter(Boolean)) {
    if (typeof line === "object") turns.push({ steps: [], ...line });
    else if (line.startsWith("> ")) turns.push({ prompt: line.slice(2), steps: [] });
    else {
      if (turns.length === 0) turns.push({ prompt: `Task ${day}`, steps: [] });
      turns.at(-1).steps.push({ ...stepOf(line), under });
    }
  }
  const { project = "shop" } = fields;
  const id = shortHash(`${project} ${day} ${JSON.stringify(lines)}`);
  const started = new Date(Date.UTC(2026, 10, 1) + day * 86_400_000).toISOString();
  const place = { project, path: `ledger/${project}/${id}.md`, folder: `~/${project}`, remotes: [], branch: "main" };
  const facts = { id, host: "claude-code", session: id, started, ended: started, events: 9, finished: true };
  return { ...place, ...facts, title: turns[0].prompt, turns, answer: "", highlights: [], ...fields };
}

/** One session a day. */
export function sessions(count, linesOf, fields = {}) {
  return Array.from({ length: count }, (_, day) => session(day, linesOf(day), fields));
}

/** What is mined, apart from the handbook's commands. */
export function mine(entries, known = []) {
  return mineAll(entries, known).filter(({ handbook }) => handbook !== "commands");
}

/** The findings, each with its text and the commands of its Procedure. */
export function mineAll(entries, known = []) {
  const projects = [...new Set(entries.map(({ project }) => project))];
  const own = (name) => entries.filter(({ project }) => project === name);
  const cached = JSON.parse(JSON.stringify(projects.map((name) => mineProject(own(name), known))));
  return combinePatterns(cached.flat())
    .map(findingOf)
    .map((finding) => {
      const text = serialize(finding.body);
      const section = (title) => text.split(`## ${title}\n\n`)[1]?.split(/^## /m)[0].trim() ?? "";
      const steps = section("Procedure")
        .split("\n")
        .filter((line) => /^\d+\. /.test(line));
      const commands = steps.map((line) => [...line.matchAll(/`([^`]+)`/g)].at(-1)?.[1]).filter(Boolean);
      return { ...finding, text, section, commands, evidenceText: serialize(finding.evidence) };
    });
}

/** The text of each line that is mined for the handbook. */
export function handbookLines(entries, known) {
  return mineAll(entries, known)
    .filter(({ handbook }) => handbook)
    .map(({ section }) => section("Handbook line"));
}

/** The handbook's lines after so many days of this work. */
export function linesAfter(count, work) {
  return handbookLines(sessions(count, work));
}

/** Those of them that tell a trap. */
export function trapsAfter(count, work) {
  return linesAfter(count, work).filter((line) => line.includes("fails with"));
}

/** The commands of each workflow that is mined. */
export function commandsOf(entries) {
  return mine(entries).flatMap(({ commands }) => (commands.length > 0 ? [commands] : []));
}
