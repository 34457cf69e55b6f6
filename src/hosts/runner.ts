// What the runner needs to know of a host. Folders, time limits and clean-up are the same for all.
import type * as z from "zod";

/**
 * - `none`: it can only answer.
 * - `folder`: it may work in its folder, as far as the host's sandbox lets it unasked. It is offered no skill.
 * - `skills`: it may load a skill, and change nothing.
 */
export type Tools = "none" | "folder" | "skills";

/** Each holds as far as the host has a means for it. */
export interface Limits {
  /** Folders that it must not read. */
  hidden?: string[];
  /** The beginnings of commands that it must not run. */
  refused?: string[];
  maxUsd?: number;
}

export interface Setup extends Limits {
  tools: Tools;
  model: string | undefined;
  /** The working folder. */
  folder: string;
  /** For the host's own files, apart from where the agent works. Removed after the run. */
  settingsFolder: string;
  /** Runs one of the host's own commands that prints JSON. */
  query: <T>(launch: Launch, shape: z.ZodType<T>) => Promise<T>;
  /** The same for one that prints text. */
  printed: (launch: Launch) => Promise<string>;
}

export interface Launch {
  args: string[];
  env?: Record<string, string>;
  /** The host's own command that deletes what it has kept of the run. */
  afterwards?: Launch;
}

export interface CommandRun {
  command: string;
  outcome: "ok" | "failed" | "refused";
  output: string;
}

/** What the host itself reports of a run, whatever the model says of it. */
export interface Observed {
  commands: CommandRun[];
  /** The skills that loaded. */
  loaded: string[];
  /** The skills that the model could choose from, where the host tells. */
  offered?: string[] | undefined;
  costUsd?: number | undefined;
}

export interface RunResult extends Observed {
  /** The closing answer. */
  text?: string | undefined;
  /** The host's own words for what went wrong. */
  error?: string | undefined;
  /** It took all the turns that it was given, which is no failure whatever its exit code. */
  isOutOfTurns?: boolean;
}

/** Every host reads the prompt from standard input and prints one JSON event a line. */
export interface HostRunner {
  /** The command that logs in. */
  login: string;
  /** Where in a working folder it finds skills. */
  skillFolder: string;
  reportsCost: boolean;
  /** Why it can run few commands or none in `folder` mode on this machine, if that is so. */
  whyNoShell?: () => string | undefined;
  launch: (setup: Setup) => Launch | Promise<Launch>;
  readEvents: (events: unknown[]) => RunResult;
  /** For a host that cannot be told to keep no transcript. */
  removeTraces?: (folder: string) => void;
}

export function eventsLike<T>(events: unknown[], shape: z.ZodType<T>): T[] {
  return events.flatMap((event) => shape.safeParse(event).data ?? []);
}

export function modelOption(model: string | undefined): string[] {
  return model ? [`--model=${model}`] : [];
}
