// How often a person let the curator's decisions stand.
import type { Decision } from "../../vault-schema/contents.ts";
import { isAfter } from "../../vault-schema/time.ts";

export interface Agreement {
  /** What the curator promoted, added to a handbook, merged, archived or proposed. */
  decisions: number;
  /** Those of them that the person undid, or decided the other way. */
  overruled: number;
}

const OVERRULES: Record<string, string[]> = {
  promote: ["archive"],
  add: ["retire"],
  archive: ["restore"],
  merge: ["restore"],
  propose: ["archive"],
  cold: ["hot"],
};

/** `reverted` is the number of the curator's decisions whose notes a revert has taken away. */
export function agreementOf(decisions: Decision[], reverted: number): Agreement {
  const own = decisions.filter(({ by, action }) => by === "curator" && isJudgedAction(action));
  const persons = decisions.filter(({ by }) => by === "person");
  const overruled = own.filter(({ id, action, at }) =>
    persons.some((later) => later.id === id && OVERRULES[action]?.includes(later.action) && !isAfter(at, later.at)),
  );
  return { decisions: own.length + reverted, overruled: overruled.length + reverted };
}

export function isJudgedAction(action: string): boolean {
  return Object.hasOwn(OVERRULES, action);
}
