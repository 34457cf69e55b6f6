// The patch format of `apply_patch`, which Codex and OpenCode share.
import type { Tool } from "../events.ts";

const FILE_LINE = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;

export function patchTool(patch: string): Tool {
  const files = [...patch.matchAll(FILE_LINE)];
  const paths = files.map(([, , path = ""]) => path.trim());
  return { kind: files.every(([, action]) => action === "Add File") ? "write" : "edit", paths };
}
