/** A host's name. A vault may hold the work of one that only a later build knows. */
export type HistoryHost = string;

/** `refused`: a person or a hook said no. `unknown`: no result was seen, or the command was never reached. */
export type StepOutcome = "ok" | "failed" | "refused" | "unknown";

export type Refuser = "person" | "hook";

/** A command for which none is named is in the language of a POSIX shell. */
export type WindowsShell = "powershell" | "cmd";

/** What a failure took until its cure had passed, without the time spent waiting for the person. */
export interface Cost {
  /** Tool calls of any kind after the failed one, the cure included. */
  calls: number;
  seconds: number;
}

export interface VersionEdit {
  /** The new number. */
  to: string;
  /** Its file calls it the version. Any other is that of a dependency or the like. */
  isOwn: boolean;
}

export interface LedgerStep {
  kind: "shell" | "edit" | "write" | "mcp" | "skill";
  /** One simple command on one line; a file's path from the project root; `server/tool`; or a skill's name. */
  text: string;
  outcome: StepOutcome;
  /** The agent's own words for the call, on one short line. Only on a call's first step; the chained ones share it. */
  description?: string;
  /** Of an MCP call: every argument's name, with its value if that is short, or else the empty string. */
  args?: Record<string, string>;
  /** Of an edit that changed nothing but version numbers. */
  version?: VersionEdit;
  /** Of a failed step: the output lines that mattered, the most telling first. Of a refused one: the reason given. */
  errors?: string[];
  /** Of a refused step. Absent if a permission rule or a sandbox refused, or the transcript does not tell. */
  refusedBy?: Refuser;
  /** Of a failed step, if it or a corrected form of it passed later in the episode. */
  cost?: Cost;
  /** Where a command ran, if not in the project root. */
  folder?: string;
  /** Absent for the main agent. */
  by?: "person" | "subagent";
  /** The skill or slash command that was directing the agent. */
  under?: string;
  /** It was part of the same tool call as the step before. */
  chained?: true;
}

/** One prompt and the work that followed it. */
export interface Turn {
  /** What was typed, without a front end's wrappers. Empty when work went on with no prompt. */
  prompt: string;
  /** The slash command or skill that the prompt invoked, without its slash. */
  command?: string;
  /** The person's own words asking for something to be remembered; never pasted text. */
  request?: string;
  steps: LedgerStep[];
}

/** A `★` block from one of the agent's replies. */
export interface Highlight {
  kind: "insight" | "skill-candidate";
  text: string;
}

/** One task, as a ledger entry holds it. All of its text is redacted. */
export interface Episode {
  /** Twelve hex digits, from the episode's first event. */
  id: string;
  host: HistoryHost;
  /** A subagent's work carries its parent's session. */
  session: string;
  /** Set when the episode is a subagent's, whose prompts no person typed. */
  subagent?: string;
  /** Started by a program: a script, or a front end that a person drives. */
  headless?: true;
  /** Its transcript begins in the middle of it. It gives way to the whole episode, if that is found. */
  fragment?: true;
  started: string;
  ended: string;
  /** How many transcript events it covers. Of two versions of an episode, the longer one stands. */
  events: number;
  /** Which version of the readers wrote it. Of two that cover the same events, the later reading stands. */
  reading?: number;
  title: string;
  finished: boolean;
  /** The project root, with `~` for home. With `repository` and `remotes` it decides the project. */
  folder: string;
  /** Git's common directory, which all worktrees of a clone share. */
  repository?: string;
  /** As `host/owner/name`, or the path of an origin on disk. */
  remotes: string[];
  /** Of a clone whose origin is a path, which another machine may reach by another one. Twelve hex digits. */
  firstCommit?: string;
  /** The folder lies under a Windows home, so the case of its letters means nothing. `~` alone does not show that. */
  anyCase?: true;
  branch?: string;
  turns: Turn[];
  /** The agent's closing answer, in brief. */
  answer: string;
  highlights: Highlight[];
}

/** An episode at its place in the vault. The project is the name of its folder under `ledger/`. */
export interface LedgerEntry extends Episode {
  project: string;
  path: string;
}

export function ledgerSteps({ turns }: Pick<Episode, "turns">): LedgerStep[] {
  return turns.flatMap(({ steps }) => steps);
}
