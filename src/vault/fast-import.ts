// Commits are made with `git fast-import`: one process for any number of them, with no index, identity or hook involved.
import type { CommitMessage } from "../../vault-schema/change.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { COMMITTER, formatMessage } from "./commit-message.ts";
import { git } from "./git.ts";

export type Stream = (string | Uint8Array)[];

export const MODES = { executable: "100755", symlink: "120000", plain: "100644" };

/** False for a path that leads out of the vault, or that some file system would take for git's own folder. */
export function isVaultPath(path: string): boolean {
  const parts = path.replace(/\p{Cf}/gu, "").split(/[\\/]/);
  return !parts.some((part) => /^(\.{0,2}|(\.git|git~1)[. ]*(:.*)?)$/is.test(part));
}

export function quotePath(path: string): string {
  if (!isVaultPath(path)) throw new UserError(`${JSON.stringify(path)} is not a path inside the vault`);
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

export function data(content: string | Uint8Array): Stream {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}

export function fileCommand(path: string, content: string | Uint8Array, mode = MODES.plain): Stream {
  return [`M ${mode} inline ${quotePath(path)}\n`, ...data(content)];
}

export function parentCommands(parents: string[]): Stream {
  return parents.map((parent, index) => `${index === 0 ? "from" : "merge"} ${parent}\n`);
}

/** A commit of Wellworn's, made now. Without parents, it follows the stream's last commit on that ref. */
export function commitCommand(ref: string, message: CommitMessage, parents: string[], files: Stream): Stream {
  return [
    `commit ${ref}\nmark :1\n`,
    `committer ${COMMITTER.name} <${COMMITTER.email}> ${Math.floor(Date.now() / 1000)} +0000\n`,
    ...data(formatMessage(message)),
    ...parentCommands(parents),
    ...files,
    "\nget-mark :1\n",
  ];
}

/** Returns the ids that the stream asks for with `get-mark`. */
export function fastImport(dir: string, stream: Stream, options: string[] = []): string[] {
  const input = Buffer.concat([...stream, "done\n"].map((part) => Buffer.from(part)));
  const ids = git(dir, ["fast-import", "--quiet", "--done", "--force", ...options], { input });
  return ids.trim().split("\n");
}
