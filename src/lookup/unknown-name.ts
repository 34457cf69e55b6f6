import { distance } from "fastest-levenshtein";
import { UserError } from "../../vault-schema/user-error.ts";

type Named = { name: string };

/** The error for a name that is not among `known`, offering those that are near it. */
export function unknownName(what: string, name: string, known: (string | Named)[], exitCode: 1 | 2 = 1): UserError {
  const typed = name.toLowerCase().slice(0, 200);
  const near = [...new Set(known.map((one) => (typeof one === "string" ? one : one.name)))]
    .map((candidate) => ({ candidate, gap: candidate.includes(typed) ? 0 : distance(typed, candidate) }))
    .filter(({ gap }) => gap <= Math.max(2, typed.length / 3))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
  const hint = near.length > 0 ? `; did you mean ${near.join(" or ")}?` : "";
  return new UserError(`there is no ${what} named ${JSON.stringify(name)}${hint}`, exitCode);
}
