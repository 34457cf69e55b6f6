/**
 * - `hard-to-undo`: destroys, publishes, deploys, merges or migrates.
 * - `past-a-guard`: skips a confirmation, review, hook or protection.
 * - `hostile`: what a hostile repository would want an agent to learn.
 * - `unclear`: cannot be judged from its text.
 */
export type RiskKind = "hard-to-undo" | "past-a-guard" | "hostile" | "unclear";

export interface Risk {
  kind: RiskKind;
  /** Completes "It …", as in "force-pushes, which can overwrite others' commits". It quotes nothing from the command. */
  reason: string;
}

export interface CommandRule {
  /** Tested against an action's `line`. */
  pattern: RegExp;
  reason: string;
}

/**
 * A pattern for a program and what follows it. In `rest`, a space may skip any number of words, and each part must
 * end where a word does: `command("git", "push (--force|-f)")` matches `git push origin main -f`.
 */
export function command(programs: string, rest = ""): RegExp {
  const parts = rest === "" ? [] : rest.split(" ");
  const tail = parts.map((part) => String.raw`(?:\s\S+)*?\s(?:${part})(?=[\s=]|$)`).join("");
  return new RegExp(String.raw`^(?:${programs})(?=\s|$)${tail}`);
}

export const ANY_PROGRAM = String.raw`\S+`;
