// The screen that the first scan and `report` open with.
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import { ownCommand } from "../../agents/own-command.ts";
import type { Answer, Costs, Failure, Habit } from "../../looking/costs/costs.ts";
import { COST_METHOD, failureText, figuresOf, scopeOf, WHEN_COSTS_SHOW } from "../../looking/costs/wording.ts";
import { grouped, shorten, squeezed } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { fitted, padded, wrap } from "../table.ts";
import { print, type Span, styled, textOf } from "../terminal.ts";

/** How many rows of each kind are shown: the first of these that fits the screen, or else the last. */
const MOST_ROWS = [
  { failures: 5, habits: 3 },
  { failures: 4, habits: 2 },
  { failures: 3, habits: 1 },
] as const;
const WIDTH = { least: 60, usual: 80, most: 100 };
const FIGURE_WIDTH = 9;
const PROGRAM = "wellworn";
const TEACH = "To teach a cure: wellworn new 'When `COMMAND` fails with `ERROR`, run `CURE`'";
const UNDER = "    ";

const STYLES = { live: "green", ready: "green", waiting: "yellow" } as const;

interface Layout {
  columns: number;
  /** Every row, each with its entries. */
  all: boolean;
  most?: (typeof MOST_ROWS)[number];
}

interface Row extends Pick<Habit, "text" | "projects" | "answer" | "entries"> {
  figures: string[];
}

/** A text with figures at the right. What does not fit beside them goes on a second line, since an error's end tells most. */
function withFigures(text: string, figures: string[], columns: number): string[] {
  const room = columns - figures.length * FIGURE_WIDTH;
  const [first = ""] = wrap(text, room);
  const head = fitted(first.trim() ? first : text, room);
  const rest = text.slice(head.length).trim();
  const line = padded(head, room) + figures.map((figure) => figure.padStart(FIGURE_WIDTH)).join("");
  return [line, ...(rest ? [`  ${shorten(rest, fitted(rest, room - 3).length)}`] : [])];
}

function heading(text: string, figures: string[], { columns }: Layout): Span[][] {
  return withFigures(text, figures, columns).map((line) => [styled("bold", line)]);
}

function answerLines({ state, words, command }: Answer, where: string, columns: number): Span[][] {
  const style = state in STYLES ? STYLES[state as keyof typeof STYLES] : "dim";
  const said = [UNDER, styled("dim", where && `${where} · `), styled(style, words)];
  if (!command) return [said];
  const typed = styled("cyan", [PROGRAM, ...command].join(" "));
  const whole = [...said, ": ", typed];
  return whole.map(textOf).join("").length <= columns
    ? [whole]
    : [
        [...said, ":"],
        [UNDER, typed],
      ];
}

function rowLines({ text, figures, projects, answer, entries }: Row, costs: Costs, { columns, all }: Layout): Span[][] {
  const isNamed = projects.every((project) => answer.command?.[1]?.startsWith(`${project}-`));
  const ids = all ? wrap(entries.map((path) => ledgerId(path) ?? path).join(" "), columns - UNDER.length) : [];
  return [
    ...withFigures(`  ${squeezed(text)}`, figures, columns).map((line) => [line]),
    ...answerLines(answer, costs.projects.length > 1 && !isNamed ? projects.join(", ") : "", columns),
    ...ids.map((line) => [UNDER, styled("dim", line)]),
  ];
}

function failureRow(failure: Failure): Row {
  return { ...failure, text: failureText(failure), projects: [failure.project], figures: figuresOf(failure) };
}

function failureLines(costs: Costs, layout: Layout): Span[][] {
  const { failures, total } = costs;
  if (failures.length === 0)
    return [[], [styled("bold", "No failure has come back"), ", apart from red tests and the like."]];
  const shown = layout.all ? failures : failures.slice(0, (layout.most ?? MOST_ROWS[0]).failures);
  const sum = `  ${shown.length < failures.length ? `With ${failures.length - shown.length} more` : "In all"}, at least`;
  return [
    [],
    ...heading("Failures that keep coming back", ["sessions", "calls", "minutes"], layout),
    ...shown.flatMap((failure) => rowLines(failureRow(failure), costs, layout)),
    ...(failures.length > 1 ? heading(sum, figuresOf(total), layout) : []),
  ];
}

function habitLines(title: string, habits: Habit[], costs: Costs, layout: Layout): Span[][] {
  if (habits.length === 0) return [];
  const shown = layout.all ? habits : habits.slice(0, (layout.most ?? MOST_ROWS[0]).habits);
  const counting = shown.length < habits.length ? `${title} (${shown.length} of ${habits.length})` : title;
  return [
    [],
    ...heading(counting, ["sessions"], layout),
    ...shown.flatMap((habit) => rowLines({ ...habit, figures: [grouped(habit.sessions)] }, costs, layout)),
  ];
}

export function costsLines(costs: Costs, layout: Layout): Span[][] {
  const { failures, sayings, routines } = costs;
  const prose = (text: string): Span[][] => wrap(text, layout.columns).map((line) => [styled("dim", line)]);
  const head = [[styled("bold", "What keeps costing you")], ...prose(scopeOf(costs))];
  if (failures.length + sayings.length + routines.length === 0) {
    return [...head, [], ["Nothing has come back yet."], ...prose(WHEN_COSTS_SHOW)];
  }
  return [
    ...head,
    ...failureLines(costs, layout),
    ...habitLines("What you keep having to say", sayings, costs, layout),
    ...habitLines("Routines that you repeat", routines, costs, layout),
    ...(failures.length > 0 ? [[], ...prose(COST_METHOD)] : []),
    ...(failures.some(({ answer }) => answer.state === "none") ? prose(TEACH) : []),
  ];
}

/** Nothing for an empty ledger. Returns how many lines the costs took. */
export function printCosts(
  vault: Vault,
  costs: Costs,
  { all = false, height = Number.POSITIVE_INFINITY } = {},
): number {
  if (costs.sessions === 0) return 0;
  const columns = Math.max(WIDTH.least, Math.min(process.stdout.columns || WIDTH.usual, WIDTH.most));
  const screens = MOST_ROWS.map((most) => costsLines(costs, { columns, all, most }));
  const lines = screens.find(({ length }) => length <= height) ?? screens.at(-1) ?? [];
  for (const line of lines) print(...line);
  // A clone's path, or another vault's, would not fit on each row.
  const [own, hasCommand] = [ownCommand(vault), lines.flat().some((span) => textOf(span).startsWith(`${PROGRAM} `))];
  if (hasCommand && own !== PROGRAM) print(styled("dim", `For ${PROGRAM}, type: ${own}`));
  print();
  return lines.length;
}
