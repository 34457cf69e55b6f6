// The plain facts about a host. Every hook and command loads them, so a `NAME/host.ts` imports no parser or library.
import type { Settings } from "../../vault-schema/settings.ts";

/** The folder, in the home folder or a project's root, whose `skills/` several hosts read. */
export const SHARED_FOLDER = ".agents";

export type HookEvent =
  | "session-start"
  | "subagent-start"
  | "stop"
  | "shell-failure"
  | "prompt"
  | "before-shell"
  | "after-edit"
  | "session-end";

/** How a host's hooks differ from Claude Code's, whose input and output the others have taken over. */
export interface HookDialect {
  /** Its name for each event, and the tools for which it is to fire. An event that it lacks is not wired. */
  events: Partial<Record<HookEvent, { name: string; matcher?: string }>>;
  /** The output that refuses a tool call or the end of a turn. */
  refusal?: (reason: string) => object;
  /** The output that gives the model some context, if it is not under `hookSpecificOutput`. */
  context?: (text: string) => object;
  /** Its input, with the fields that the others have. */
  plainInput?: (input: Record<string, unknown>) => Record<string, unknown>;
  /** It also runs the hooks in another host's settings. Those stay silent, so that nothing is told twice. */
  borrowsHooks?: boolean;
  /** The end of a turn does not pass on the agent's last message. */
  withholdsReply?: boolean;
  /** A hook can make it list its skills again. */
  reloadsSkills?: boolean;
}

export interface Host {
  title: string;
  /** Its name on the PATH. */
  program: string;
  /** The command that takes up one of its sessions again. */
  resume?: (session: string) => string;
  /** Its own folder, for the user and from a project's root. */
  folder: () => string;
  projectFolder: string;
  /** Where we link the user's skills for it, if not only in the shared folder. It may begin with `~`. */
  userSkills?: (folder: string, settings: Settings) => string;
  /** The folder of a project in whose `skills/` we link, if it reads any. */
  projectSkillsIn?: string;
  /** The files that it reads in a project's root: those of the first of `choices` of which any is there. */
  instructionFiles?: {
    choices: string[][];
    /** It also reads what such a file names as `@path`. */
    followsImports?: boolean;
    /** It drops what comes after so many bytes. */
    mostBytes?: number;
  };
  mcpServers?: {
    /** The settings that list them, for the user and from a project's root. */
    userFiles: (folder: string) => string[];
    projectFiles: string[];
    /** Those that come with a plugin, an account or the host itself, and stand in no settings. */
    unlisted?: RegExp;
  };
  /** A host without hooks gets links, and nothing else. */
  hooks?: HookDialect;
  /** Whether a hook's input is plainly this host's. `named` is the host for which the hook was wired, if any. */
  isCaller?: (input: Record<string, unknown>, named: string | undefined) => boolean;
}
