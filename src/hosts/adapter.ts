// The work that is done with a host: reading its history, wiring it, and running it. A `NAME/adapter.ts` has one.
import type { HookEvent } from "./host.ts";
import type { JsonPath } from "./json-text.ts";
import type { DatabaseReader, LineReader, Reading, WholeReader } from "./reading/reader.ts";
import type { HostRunner } from "./runner.ts";

export interface History {
  /** Where the host keeps it. These folders, or files, need not exist. */
  folders: () => string[];
  /** For a file that holds one session. */
  transcript: LineReader | WholeReader;
  /** For a host that keeps all sessions in one file. */
  database?: DatabaseReader;
  /** It keeps a folder for each project, in which the transcripts of a session's subagents lie too. */
  hasProjectFolders?: boolean;
  /** Its transcripts may have no times. Their work is dated by the file, which a copy or a write would move. */
  lacksTimes?: boolean;
  /** For a host that gives its hooks a session's messages, and no file. */
  readMessages?: (messages: unknown[], reading: Reading) => void;
}

/** The host's folder that is wired, and the project's root if it is a project's. */
export interface WiredFolder {
  folder: string;
  root?: string;
  /** Git's common directory, which the project's worktrees share. */
  repository?: string;
}

/** One thing that `install` puts into a host's file. Both functions throw a NoteError for text that does not parse. */
export interface Addition {
  file: string;
  /** Leaves what is already right as it is, and replaces what an earlier install wrote. */
  add: (text: string) => string;
  remove: (text: string) => string;
  /** For text that holds ours as an earlier version wrote it: what that form lacks. A scan brings it up to date. */
  shortfall?: (text: string) => string | undefined;
}

/** Settings that list hooks in Claude Code's shape. */
export interface HookSettings {
  /** In the host's folder, for the user and for a project. */
  file: string;
  projectFile: string;
  /** How many of its `timeout` units make a second. */
  second: number;
  /** It has Git Bash there, if that is installed. Other hosts always run hooks in PowerShell. */
  hasPosixShellOnWindows?: boolean;
  /** It may run them in cmd there. */
  hasCmdOnWindows?: boolean;
  /** A file with events for its keys. For an event that it has, the host runs none of the hooks in the settings. */
  overridingFile?: (folder: string) => string;
  /** In a linked worktree it loads the main checkout's file, and only if the worktree has the host's folder too. */
  isInMainCheckout?: boolean;
}

/** A setting with which the host passes over our wiring. */
export interface OffSwitch {
  /** Where it may stand. The first that has it decides. */
  files: string[];
  key: string[];
  /** Its value, or an item of its list. */
  value: boolean | string;
  turnsOff: "all hooks" | "our MCP server" | "our plugin";
}

/** A JSON or TOML file, and for JSON the object that holds `mcpServers`. */
export interface ServerPlace {
  file: string;
  under?: JsonPath;
}

/** What a plugin of ours is to run. */
export interface PluginSetup {
  /** Each is a program with its arguments. */
  hook: string[];
  mcp: string[];
  /** Those of the guards that are on. */
  events: HookEvent[];
  /** Our package's folder, and a copy of it for when that has gone. */
  packageFolder: string;
  spareFolder: string | undefined;
}

export interface ListedHook {
  command: string;
  isTrusted: boolean;
}

/** What `install` puts where, and what `doctor` checks. A part that the host lacks is left out. */
export interface HostWiring {
  hooks?: HookSettings;
  /** Where our MCP server goes, and where else an install may have put it, for `uninstall` to look. */
  mcpServer?: (wired: WiredFolder) => ServerPlace & { elsewhere?: ServerPlace[] };
  offSwitches?: (wired: WiredFolder) => OffSwitch[];
  /** For a host that takes code in place of settings. */
  plugin?: (wired: WiredFolder, setup: PluginSetup) => Addition;
  /** The settings in its folder that have a `statusLine`. */
  statusLineFile?: string;
  /** For a host that skips a new or changed hook until the person trusts it. */
  trust?: {
    /** What the person does to trust them. */
    advice: string;
    /** Nothing if the host cannot be asked. */
    listHooks: (wired: WiredFolder) => Promise<ListedHook[] | undefined>;
  };
  /** The room for the list of skills that the model gets, in characters, and the setting that raises it. */
  skillListing?: { budget: () => number; longestEntry: number; setting: string };
  /** The command that removes our package, where the person has added it as the host's plugin. */
  removePlugin?: string;
}

export interface Adapter {
  history: History;
  wiring: HostWiring;
  /** The variable that tells a command in which session it runs. */
  sessionIdVariable?: string;
  /** Variables with which an agent that we start would take itself for part of this host's session. */
  sessionVariables?: RegExp;
  /** For a host that we can start ourselves. Runners need the schema library, which a scan's threads do without. */
  loadRunner?: () => Promise<{ runner: HostRunner }>;
}
