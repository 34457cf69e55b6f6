// A host has one status line, so ours carries the person's own command as its last word, and runs it first.
import { join } from "node:path";
import type { Addition } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { add, remove, replaceString, valueAt } from "../../hosts/json-text.ts";
import { findInChain, withoutOurs } from "./chained.ts";
import type { Target } from "./target.ts";

const SCRIPT = "status-line.worker.js";
const COMMAND = ["statusLine", "command"];
/** A forge goes on while the session is idle, and nothing else would redraw the line. */
const REFRESH_SECONDS = 5;

/** It is run in a POSIX shell on every platform. */
function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** The line without our command. Empty if that was all of it. */
function theirsIn(command: string): string {
  const chain = findInChain(command, SCRIPT);
  if (!chain) return command;
  const [option, carried] = /^ --after '((?:[^']|'\\'')*)'/.exec(chain.after) ?? [];
  if (option === undefined || carried === undefined) return withoutOurs(chain);
  const [theirs, after] = [carried.replaceAll("'\\''", "'"), chain.after.slice(option.length)];
  return chain.before + after === "" ? theirs : `${chain.before}(${theirs})${after}`;
}

/** For the user only: in a project's file it would hide the line that the person has everywhere else. */
export function statusLineAdditions({ connection: { host, folder, root }, program, settings }: Target): Addition[] {
  const { statusLineFile } = wiringOf(host);
  if (!statusLineFile || root) return [];
  const path = join(folder, statusLineFile);
  const words = [program.node, join(program.folder, "dist", SCRIPT), program.vault];
  const [node, script, vault] = words.map((word) =>
    quoted(process.platform === "win32" ? word.replaceAll("\\", "/") : word),
  );
  const ours = `${node} ${script} --vault ${vault}`;

  function unwire(text: string): string {
    const command = valueAt({ path, text }, COMMAND);
    if (typeof command !== "string") return text;
    const theirs = theirsIn(command);
    if (theirs === command) return text;
    return theirs === "" ? remove({ path, text }, ["statusLine"]) : replaceString({ path, text }, COMMAND, theirs);
  }
  function wire(text: string): string {
    const present = valueAt({ path, text }, ["statusLine"]);
    const fresh = { type: "command", command: ours, refreshInterval: REFRESH_SECONDS };
    if (present === undefined) return add({ path, text }, ["statusLine"], fresh);
    const command = valueAt({ path, text }, COMMAND);
    // A line that calls us already does the job.
    if (typeof command !== "string" || /wellworn\S* statusline\b/.test(command)) return text;
    const chain = findInChain(command, SCRIPT);
    const line = chain ? chain.before + ours + chain.after : `${ours} --after ${quoted(command)}`;
    return replaceString({ path, text }, COMMAND, line);
  }
  return [{ file: path, add: settings.hosts.statusline ? wire : unwire, remove: unwire }];
}
