// Holds a message's figures against what the session has shown.
import { stripControl } from "../../redact/control.ts";
import { classify } from "../../shell/classify.ts";
import { everyCommand } from "../../shell/command.ts";
import { parseShell } from "../../shell/parse.ts";
import { changesCode } from "../edits.ts";
import type { Session } from "../seen/index.ts";
import { type Seen, type ToolCall, textIn } from "../seen/seen.ts";
import { isWorkedOut } from "./arithmetic.ts";
import { finderOf, passedIn } from "./evidence.ts";
import { type Figure, figuresIn } from "./figures.ts";
import { GATE_MARK } from "./mark.ts";

export interface Doubt {
  figure: Figure;
  /** `reported`: only another agent said it. `stale`: only a test run before the last edit to the code. */
  cause: "unseen" | "reported" | "stale";
}

/** A message's own text comes back in what these print. */
const PUBLISHES =
  /\bgit\b[^\n|;&]{0,200}\bcommit\b|\bgh (?:pr|issue|release) (?:create|comment|edit|review)\b|\becho\b/;

/** A total of tests may be that of a few neighbouring runs, one for each package. */
const RUNS_ADDED_UP = 3;
/** Beyond these, a match must be about the same thing. */
const RECENT_OUTPUTS = 25;
/** An image is spoken of for a few turns. */
const TURNS_AFTER_IMAGE = 2;

function runsTests({ tool }: ToolCall): boolean {
  if (tool.kind !== "shell") return false;
  return everyCommand(parseShell(tool.command).commands).some((command) => classify(command).check === "test");
}

function withoutColours(text: string): string {
  return text.includes("\x1b") ? stripControl(text) : text;
}

/** A number that the agent put into code, or ran a command with, is a fact of the session. One in its prose is not. */
function evidenceIn({ kind, text, call }: Seen): string {
  if (kind === "prompt" || kind === "given" || kind === "output")
    return text.slice(0, 300).includes(GATE_MARK) ? "" : withoutColours(text);
  if (kind !== "call" || !call) return "";
  if (call.tool.kind === "shell") return PUBLISHES.test(call.tool.command) ? "" : call.tool.command;
  return call.tool.kind === "mcp" || changesCode(call.tool) ? textIn(call.input) : "";
}

function unsupported(figures: Figure[], seen: Seen[], trustsSubagents: boolean): Doubt[] {
  const open = new Map<Figure, Doubt["cause"]>(figures.map((figure) => [figure, "unseen"]));
  const find = finderOf(figures);
  for (const { kind, text } of seen) {
    if (kind === "report") for (const figure of find({ text })) open.set(figure, "reported");
  }
  const reported = new Set(figures.filter((figure) => open.get(figure) === "reported"));
  const lastEdit = figures.some(({ isTestResult }) => isTestResult)
    ? seen.findLastIndex(({ kind, call }) => kind === "call" && call && changesCode(call.tool))
    : -1;
  const countsTests = figures.some(({ isAboutTests }) => isAboutTests);
  let outputs = 0;
  let totals: number[] = [];
  for (let index = seen.length - 1; index >= 0 && open.size > 0; index--) {
    const one = seen[index] as Seen;
    const text = evidenceIn(one);
    if (one.kind === "output" && !one.bySubagent) outputs++;
    const subject =
      outputs > RECENT_OUTPUTS && one.call ? (): string => textIn(one.call?.input).slice(0, 500) : undefined;
    const passed = countsTests && one.call?.tool.kind === "shell" ? passedIn(text) : 0;
    if (passed > 0) totals = [0, ...totals.slice(0, RUNS_ADDED_UP - 1)].map((later) => later + passed);
    const added = passed > 0 ? figures.filter(({ value, isAboutTests }) => isAboutTests && totals.includes(value)) : [];
    for (const figure of [...find({ text, isTyped: one.kind === "prompt", subject }), ...added]) {
      // The agent knows of its subagent's output only through the report.
      if (!open.has(figure) || (one.bySubagent && !trustsSubagents && !reported.has(figure))) continue;
      if (figure.isTestResult && one.kind === "call") continue;
      if (figure.isTestResult && index < lastEdit && one.call && runsTests(one.call)) open.set(figure, "stale");
      else open.delete(figure);
    }
  }
  return [...open].map(([figure, cause]) => ({ figure, cause }));
}

/** Whether a figure may come from something that the transcript does not hold. */
function mayBeHidden({ isTestResult }: Figure, seen: Seen[]): boolean {
  const isUnreadable = !seen.some(({ kind }) => kind === "prompt" || kind === "call");
  if (isUnreadable || seen.some(({ kind }) => kind === "elsewhere")) return true;
  const image = seen.findLastIndex(({ kind }) => kind === "hidden");
  return (
    !isTestResult && image >= 0 && seen.slice(image).filter(({ kind }) => kind === "prompt").length < TURNS_AFTER_IMAGE
  );
}

/** One doubt for each value. The session is read only if the message has a figure. A commit may be a subagent's. */
export function checkMessage(message: string, read: () => Session, { isCommit = false } = {}): Doubt[] {
  const figures = figuresIn(message);
  if (figures.length === 0) return [];
  const session = read();
  let doubts = unsupported(figures, session.seen, isCommit);
  if (doubts.some(({ cause }) => isCommit || cause !== "unseen")) {
    const [all, left] = [session.withSubagents(), doubts.map(({ figure }) => figure)];
    if (all !== session.seen) doubts = unsupported(left, all, isCommit);
  }
  const doubted = new Set(doubts.map(({ figure }) => figure.value));
  return doubts
    .filter(({ figure, cause }) => cause !== "unseen" || !mayBeHidden(figure, session.seen))
    .filter(({ figure, cause }) => cause === "stale" || !isWorkedOut(figure, message, figures, doubted))
    .filter(({ figure }, index, all) => all.findIndex((one) => one.figure.value === figure.value) === index);
}
