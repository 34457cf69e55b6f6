// The lines that the person has written into a project's instruction file. They leave the handbook, so a host that
// does not read that file is told them from here.
import type { HandbookSection } from "../../vault-schema/finding.ts";
import { hasState, type Located, readJson, statePath, writeJson } from "../vault/machine-state.ts";

export interface MovedLine {
  section: HandbookSection;
  text: string;
}

export function movedPath(vault: Located): string {
  return statePath(vault, "moved-lines.json");
}

export function readMoved(vault: Located): MovedLine[] {
  return readJson<MovedLine[]>(movedPath(vault)) ?? [];
}

export function rememberMoved(vault: Located, lines: MovedLine[]): void {
  const others = readMoved(vault).filter(({ text }) => !lines.some((line) => line.text === text));
  if (hasState(vault)) writeJson(movedPath(vault), [...others, ...lines]);
}
