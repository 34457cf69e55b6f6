import type { Classification, SimpleCommand } from "../../steps/index.ts";

/** What is remembered of a command until its call's result arrives. It may reach the disk, so its text is redacted. */
export interface PlannedCommand
  extends Pick<SimpleCommand, "joined" | "masked" | "background" | "within">,
    Pick<Classification, "kind" | "check"> {
  /** The program, then its subcommands. */
  path: string[];
  /** Empty for a command that only looks around. */
  text: string;
  /** Its output was cut short, searched for signs of failure, searched for something else, or fed to a script. */
  filter?: "cut" | "failures" | "other" | "script";
  /** An exit code other than 0 may be its own, but 0 does not show that it passed. */
  mayFailUnseen?: boolean;
  /** The fixed start of what an `echo` prints, by which the output can be divided between the commands. */
  marker?: string;
  /** The `echo` goes on to print the exit code of the command before it, or of that command's last filter. */
  prints?: "status" | "pipe-status";
}

/** The last command, with those that `&&` joins to it. */
export function lastChainOf(commands: PlannedCommand[]): PlannedCommand[] {
  const start = commands.findLastIndex(({ joined }) => joined !== "&&");
  return commands.slice(Math.max(start, 0));
}
