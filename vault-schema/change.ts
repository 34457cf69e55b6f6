import type { Decider } from "./draft-fields.ts";

/** One change to the vault. `move` and `remove` take a file or a whole folder. */
export type Change =
  | { kind: "write"; path: string; content: string | Uint8Array; mode?: "executable" | "symlink" }
  | { kind: "move"; path: string; to: string }
  | { kind: "remove"; path: string };

/** What marks a commit as a decision. */
export interface DecisionMark {
  by: Decider;
  /** Of the draft or skill. */
  id: string;
  /** The files whose edit by hand, in the commits before, this decision records. Undoing it undoes that too. */
  editedPaths: string[];
}

export interface CommitMessage {
  /** The action of a decision, or one of the other kinds that docs/vault.md lists, such as `scan`. */
  kind: string;
  /** For a decision, the name of its draft or skill. */
  summary: string;
  /** For a decision, its reason. */
  body?: string;
  decision?: DecisionMark;
}

/** Plans are lists of these. */
export interface Commit extends CommitMessage {
  changes: Change[];
}

export function write(path: string, content: string | Uint8Array, mode?: "executable" | "symlink"): Change {
  return { kind: "write", path, content, ...(mode && { mode }) };
}

export function move(path: string, to: string): Change {
  return { kind: "move", path, to };
}

export function remove(path: string): Change {
  return { kind: "remove", path };
}
