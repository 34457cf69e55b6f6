/** One change to the vault. `move` and `remove` take a file or a whole folder. */
export type Change =
  | { kind: "write"; path: string; content: string | Uint8Array; mode?: "executable" | "symlink" }
  | { kind: "move"; path: string; to: string }
  | { kind: "remove"; path: string };

/** Plans are lists of these. A subject begins with its kind: `scan:`, `edit:`, or the action of a decision. */
export interface Commit {
  subject: string;
  body?: string;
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
