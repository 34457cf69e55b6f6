// Steps that record work as done, or send it to others. When to take one is for the person to say.
import { classify } from "./classify.ts";
import { effectsOf } from "./effects.ts";
import { parseShell } from "./shell/parse.ts";
import { everyCommand, type SimpleCommand } from "./shell/simple-command.ts";

const RECORDING_VERB = /(?:^|[:-])(?:commit|push|submit|land|close|reopen|done|finish|complete|transition)$/;
const WRITES_HISTORY = /^(?:git|jj|hg|sl) (?:tag|merge|describe|ci)$/;
const CHANGES_A_TICKET =
  /\b(?:issue|ticket|story|card|pr|mr)s? (?:create|new|add|edit|update|move|resolve|assign|comment)\b|--stat(?:us|e)[ =](?:closed?|done|resolved|completed?)\b/i;

/** A tool that no table knows is judged by its verb, which stands among its first words. */
function records(command: SimpleCommand): boolean {
  const { kind, path, argv, subcommands } = classify(command);
  if (kind !== "action") return false;
  const verbs = [...subcommands, ...argv.slice(1, 3)].filter((word) => /^[a-z][a-z:-]*$/.test(word));
  return (
    verbs.some((word) => RECORDING_VERB.test(word) && !word.startsWith("pre-")) ||
    WRITES_HISTORY.test(path) ||
    CHANGES_A_TICKET.test(argv.join(" "))
  );
}

/** It commits, pushes, opens a pull request, closes a ticket or the like. */
export function handsOverWork(commandText: string): boolean {
  return effectsOf(commandText).sends.length > 0 || everyCommand(parseShell(commandText).commands).some(records);
}
