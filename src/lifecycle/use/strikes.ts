// How often each trap of a handbook struck in each session of one month.
import type { Lesson } from "../../../vault-schema/contents.ts";
import type { LedgerEntry, LedgerStep } from "../../../vault-schema/episode.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { fixesForCommand, fixesForOutput, fixesOf } from "../../procedure/index.ts";
import type { Failure } from "../../procedure/match-error.ts";
import { stepOf } from "../../steps/index.ts";

export interface Trap {
  failures: Failure[];
  /** The commands, or MCP tools, that are refused. */
  refused: string[];
}

export interface SessionStrikes {
  session: string;
  started: string;
  /** One count for each trap, in their order. */
  strikes: number[];
}

/** What a draft, skill or line warns of: the errors that it is for, and those among its pitfalls. */
export function trapOf(lesson: Lesson): Trap {
  const { trigger, fixes, isRecovery } = fixesOf(lesson);
  // What a mined workflow quotes is a request or a file's name. A person who names a command beside it means an error.
  const isForError = isRecovery || (lesson.origin !== "mined" && trigger.commands.length > 0);
  const errors = isForError ? trigger.errors : [];
  const own = errors.map((error) => ({ error, commands: trigger.commands }));
  const pitfalls = fixes.flatMap(({ pitfall, error, commands }) => (pitfall ? { error, commands } : []));
  const refused = lesson.pattern.flatMap((part) => /^refused (.+)/.exec(part)?.[1] ?? []);
  return { failures: [...own, ...pitfalls], refused };
}

/** A command may be refused only with an option. */
function isRunOf(name: string, line: string): boolean {
  const words = line.split(/[\s=]/);
  const hasOptions = name.split(" ").every((word) => !word.startsWith("-") || words.includes(word));
  return hasOptions && fixesForCommand([{ error: "", commands: [name] }], line).length > 0;
}

export function isStrike({ kind, text, outcome, errors = [] }: LedgerStep, { failures, refused }: Trap): boolean {
  if (outcome === "refused")
    return refused.some((name) => (kind === "mcp" ? name === stepOf({ kind, text }).key : isRunOf(name, text)));
  const shown = fixesForOutput(failures, errors.join("\n"));
  return (kind === "shell" ? fixesForCommand(shown, text) : shown).length > 0;
}

export function countStrikes(entries: LedgerEntry[], traps: Trap[]): SessionStrikes[] {
  return [...groupBy(entries, ({ session }) => session)].map(([session, own]) => {
    const steps = own.flatMap(({ turns }) => turns.flatMap((turn) => turn.steps));
    // What the person typed into the shell is no mistake of the agent's.
    const stopped = steps.filter(
      ({ outcome, by }) => (outcome === "failed" || outcome === "refused") && by !== "person",
    );
    const [started = ""] = own.map((entry) => entry.started).sort();
    return { session, started, strikes: traps.map((trap) => stopped.filter((step) => isStrike(step, trap)).length) };
  });
}
