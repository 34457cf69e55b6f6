// After `git worktree add <worktree>` or `git clone URL <path>`, the work goes on in the folder that the step made.
import { posix } from "node:path";
import { share } from "../../../vault-schema/tally.ts";
import { blanksOf } from "../templates/template.ts";
import type { Part } from "./part.ts";

/** The placeholder of an earlier step that names the folder in which this one ran. */
export function madeFolder({ slot }: Part, earlier: Part[]): string | undefined {
  for (const other of earlier) {
    for (const { name, values, prose } of blanksOf(other.template)) {
      if (prose || !/^(?:worktree|path|temp-path|folder|directory)$/.test(name)) continue;
      const ranThere = share([...slot], ([run, { step }]) => {
        const made = other.slot.get(run);
        const value = made && (values.get(made) ?? made.step.text);
        return !!value && !!step.folder && value.includes(posix.basename(step.folder));
      });
      if (ranThere >= 0.5) return `<${name}>`;
    }
  }
  return undefined;
}
