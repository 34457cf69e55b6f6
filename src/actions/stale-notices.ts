// What the last check found on this machine, kept so that a session can name a stale skill once without checking.
import { appliesTo } from "../../vault-schema/contents.ts";
import { hasState, type Located, readJson, statePath, writeJson } from "../vault/machine-state.ts";

export interface StaleSkill {
  name: string;
  projects: string[];
  reasons: string[];
}

type Stored = StaleSkill & { told?: boolean };

function pathOf(vault: Located): string {
  return statePath(vault, "stale.json");
}

export function readStale(vault: Located): Stored[] {
  const stored = readJson<Stored[]>(pathOf(vault));
  return Array.isArray(stored) ? stored : [];
}

/** A skill is news again once it has been mended in between, or lacks something more. */
export function recordStale(vault: Located, stale: StaleSkill[]): void {
  if (!hasState(vault)) return;
  const told = readStale(vault).filter((skill) => skill.told);
  const isOld = ({ name, reasons }: StaleSkill): boolean =>
    told.some((before) => before.name === name && reasons.every((reason) => before.reasons.includes(reason)));
  writeJson(
    pathOf(vault),
    stale.map((skill) => ({ ...skill, told: isOld(skill) })),
  );
}

/** The stale skills of a project that have not been named yet. They count as named from now on. */
export function takeStaleNotices(vault: Located, project: string | undefined): StaleSkill[] {
  const stale = readStale(vault);
  const news = stale.filter((skill) => !skill.told && appliesTo(skill, project));
  if (news.length > 0)
    writeJson(
      pathOf(vault),
      stale.map((skill) => (news.includes(skill) ? { ...skill, told: true } : skill)),
    );
  return news;
}
