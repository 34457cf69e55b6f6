import { filesChangedBy } from "../guards/edits.ts";

export function writesFiles(command: string): boolean {
  return filesChangedBy({ kind: "shell", command }).length > 0;
}
