// A host has one status line, so ours carries the person's own command as its last word, and runs it first.

import { join } from "node:path";
import type { Addition } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { add, remove, replaceString, valueAt } from "../../hosts/json-text.ts";
import { posixQuoted } from "../../text/shell-words.ts";
import { findInChain, withoutOurs } from "./chained.ts";
import { windowsLine } from "./command-line.ts";
import type { Target } from "./target.ts";

const SCRIPT = "status-line.worker.js";
const COMMAND = ["statusLine", "command"];
/** A forge goes on while the session is idle, and nothing else would redraw the line. */
const REFRESH_SECONDS = 5;

/** Windows PowerShell drops the double quotes in an argument, so there the person's command is encoded. */
function carrying(theirs: string): string {
  if (process.platform !== "win32") return `--after ${posixQuoted(theirs)}`;
  return `--after-base64 '${Buffer.from(theirs).toString("base64")}'`;
}

/** The line without our command. Empty if that was all of it. */
function theirsIn(command: string): string {
  const chain = findInChain(command, SCRIPT);
  if (!chain) return command;
  const [option, isEncoded, carried] = /^ --after(-base64)? '((?:[^']|'\\'')*)'/.exec(chain.after) ?? [];
  if (option === undefined || carried === undefined) return withoutOurs(chain);
  const theirs = isEncoded ? Buffer.from(carried, "base64").toString() : carried.replaceAll("'\\''", "'");
  const after = chain.after.slice(option.length);
  return chain.before + after === "" ? theirs : `${chain.before}(${theirs})${after}`;
}

/** For the user only: in a project's file it would hide the line that the person has everywhere else. */
export function statusLineAdditions({ connection: { host, folder, root }, program, settings }: Target): Addition[] {
  const { statusLineFile } = wiringOf(host);
  if (!statusLineFile || root) return [];
  const path = join(folder, statusLineFile);
  const script = join(program.folder, "dist", SCRIPT);
  const ours =
    process.platform === "win32"
      ? windowsLine([program.node, script, "--vault", program.vault])
      : `${posixQuoted(program.node)} ${posixQuoted(script)} --vault ${posixQuoted(program.vault)}`;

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
    const line = chain ? chain.before + ours + chain.after : `${ours} ${carrying(command)}`;
    return replaceString({ path, text }, COMMAND, line);
  }
  return [{ file: path, add: settings.hosts.statusline ? wire : unwire, remove: unwire }];
}
