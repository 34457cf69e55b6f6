// Agents put `echo "--- tests"` between their commands, which tells whose output is whose.

import type { PlannedCommand } from "./planned.ts";
import type { OutputLine } from "./signs.ts";

/** Commands with no marker between them, and what they printed. */
export interface Section {
  commands: PlannedCommand[];
  lines: OutputLine[];
  /** The `echo` that ended it, and the rest of the line that it printed. */
  end?: { echo: PlannedCommand; printed: string };
}

export function splitIntoSections(commands: PlannedCommand[], lines: OutputLine[]): Section[] {
  const sections: Section[] = [];
  let open: PlannedCommand[] = [];
  let from = 0;
  for (const command of commands) {
    const { marker, prints } = command;
    const isPrinted = ({ raw }: OutputLine, index: number): boolean =>
      index >= from &&
      marker !== undefined &&
      (prints ? raw.startsWith(marker) && /^\W{0,2}\d+\W*$/.test(raw.slice(marker.length)) : raw === marker);
    const at = marker === undefined || command.within ? -1 : lines.findIndex(isPrinted);
    if (at < 0) {
      open.push(command);
      continue;
    }
    const printed = lines[at]?.raw.slice(marker?.length) ?? "";
    sections.push({ commands: open, lines: lines.slice(from, at), end: { echo: command, printed } });
    open = [];
    from = at + 1;
  }
  return [...sections, { commands: open, lines: lines.slice(from) }];
}
