// What the runner needs to know of a host. Folders, time limits and clean-up are the same for all.
import type * as z from "zod";

/** `none`: it can only answer. `folder`: it may work in its folder, as far as the host's own checks let it unasked. */
export type Tools = "none" | "folder";

export interface Setup {
  tools: Tools;
  model: string | undefined;
  /** The working folder. */
  folder: string;
  /** For the host's own files, apart from where the agent works. Removed after the run. */
  aside: string;
  /** Runs one of the host's own commands that prints JSON. */
  query: <T>(launch: Launch, shape: z.ZodType<T>) => Promise<T>;
}

export interface Launch {
  args: string[];
  env?: Record<string, string>;
}

export interface Outcome {
  /** The closing answer. */
  text?: string | undefined;
  /** The host's own words for what went wrong. */
  error?: string | undefined;
}

/** Every host reads the prompt from standard input and prints one JSON event a line. */
export interface HostRunner {
  program: string;
  /** The command that logs in. */
  login: string;
  launch: (setup: Setup) => Launch | Promise<Launch>;
  outcome: (events: unknown[]) => Outcome;
  /** For a host that cannot be told to keep no transcript. */
  removeTraces?: (folder: string) => void;
}

export function eventsLike<T>(events: unknown[], shape: z.ZodType<T>): T[] {
  return events.flatMap((event) => shape.safeParse(event).data ?? []);
}

export function modelOption(model: string | undefined): string[] {
  return model ? [`--model=${model}`] : [];
}
